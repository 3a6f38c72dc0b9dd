// A batch of random systems, and the timing of one contender on it.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>
#include <reference/ratios.hpp>
#include <shoal/detail/element.hpp>

#include "case.hpp"

#define SHOAL_QUOTE(text) #text
#define SHOAL_NAME_OF(macro) SHOAL_QUOTE(macro)

namespace bench {

using cfloat = Kokkos::complex<float>;
using cdouble = Kokkos::complex<double>;

// A value in (-1, 1) that depends on its position alone, so that layouts hold the same matrices.
template <class T>
KOKKOS_FUNCTION T hashed(std::uint64_t key) {
  if constexpr (std::is_arithmetic_v<T>) {
    key = (key + 1) * 0x9e3779b97f4a7c15;
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
    key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
    return static_cast<T>(static_cast<double>(static_cast<std::int64_t>(key)) * 0x1p-63);
  } else {
    using Part = typename T::value_type;
    return T(hashed<Part>(2 * key), hashed<Part>(2 * key + 1));
  }
}

template <class T>
struct Problem {
  using Strided = Kokkos::LayoutStride;

  std::string routine;
  Layout layout;
  std::int64_t count;
  int n;
  Kokkos::View<T*> matrices;
  Kokkos::View<T*> vectors;
  Kokkos::View<int*> pivots;
  Kokkos::View<int*> info;
  int pivot_base = 0;

  Problem(const Case& the_case, Layout the_layout)
      : routine(the_case.routine),
        layout(the_layout),
        count(the_case.count),
        n(the_case.n),
        matrices("A", count * n * n),
        vectors("x", count * n),
        pivots("piv", count * n),
        info("info", count) {}

  template <class L = Strided>
  Kokkos::View<T***, L> A() const {
    if constexpr (!std::is_same_v<L, Strided>)
      return Kokkos::View<T***, L>(matrices.data(), count, n, n);
    else if (layout == Layout::right) return A<Kokkos::LayoutRight>();
    else if (layout == Layout::left) return A<Kokkos::LayoutLeft>();
    else return Kokkos::View<T***, L>(matrices.data(), Strided(count, n * n, n, 1, n, n));
  }

  template <class L = Strided>
  Kokkos::View<T**, L> x() const {
    return per_row<L>(vectors.data());
  }

  template <class L = Strided>
  Kokkos::View<int**, L> piv() const {
    return per_row<L>(pivots.data());
  }

  // Matrices that need pivoting, or for the other routines Hermitian and diagonally dominant ones.
  void generate(std::uint64_t seed) const {
    const bool general = routine == "lu" || routine == "solve" || routine == "solve_lu";
    const auto a = A();
    const auto b = x();
    const int order = n;
    Kokkos::parallel_for(
        "generate", Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>(0, count * n),
        KOKKOS_LAMBDA(std::int64_t line) {
          const std::int64_t s = line / order;
          const int i = static_cast<int>(line % order);
          const auto draw = [&](int r, int c) {
            return hashed<T>((seed << 40) + (s * order + r) * (order + 1) + c);
          };
          b(s, i) = draw(i, order);
          for (int j = 0; j < order; ++j) {
            T entry = draw(i, j);
            if (!general) {
              T mirror = draw(j, i);
              if constexpr (!std::is_arithmetic_v<T>) mirror = Kokkos::conj(mirror);
              entry += mirror + T(i == j ? 4 * order : 0);
            }
            a(s, i, j) = entry;
          }
        });
    Kokkos::fence();
  }

  // Matrix s, its vector and its pivots side by side.
  reference::Dense sample(std::int64_t s) const {
    const Kokkos::View<T**> gathered("sample", n, n + 2);
    const auto a = A();
    const auto b = x();
    const auto p = piv();
    const int order = n;
    const int base = pivot_base;
    Kokkos::parallel_for(
        "sample", n, KOKKOS_LAMBDA(int i) {
          for (int j = 0; j < order; ++j) gathered(i, j) = a(s, i, j);
          gathered(i, order) = b(s, i);
          gathered(i, order + 1) = T(p(s, i) - base);
        });
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, gathered);
    reference::Dense result(n, n + 2);
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n + 2; ++j) result(i, j) = reference::to_value(host(i, j));
    }
    return result;
  }

  reference::Real residual(const reference::Dense& before, const reference::Dense& after) const {
    using namespace reference;
    const Dense original = block(before, 0, 0, n, n);
    const Dense factors = block(after, 0, 0, n, n);
    const Precision format = precision_of<T>;
    if (routine == "lu") return lu_ratio(format, original, factors, block(after, 0, n + 1, n, 1));
    if (routine == "lu_no_pivot") return lu_ratio(format, original, factors, {});
    if (routine == "cholesky") return cholesky_ratio(format, original, factors, Triangle::lower);
    return solve_ratio(format, original, block(after, 0, n, n, 1), block(before, 0, n, n, 1));
  }

 private:
  template <class L, class U>
  Kokkos::View<U**, L> per_row(U* data) const {
    if constexpr (!std::is_same_v<L, Strided>) return Kokkos::View<U**, L>(data, count, n);
    else if (layout == Layout::left) return per_row<Kokkos::LayoutLeft>(data);
    else return per_row<Kokkos::LayoutRight>(data);
  }
};

// Only `run` is timed.
struct Timed {
  std::function<void()> run;
  std::function<void()> before = [] {};
  std::function<void()> after = [] {};
};

// Gives the solves from factors their input, and does nothing for the other routines.
template <class T>
void factor_for_solve(const Problem<T>& problem);

// The median of runs on freshly restored input. Small batches rotate through several inputs, so
// that a branch predictor cannot learn their pivots.
template <class T>
Measurement measure(Problem<T>& problem, const Timed& timed) {
  const auto inputs = std::clamp<std::size_t>((1 << 19) / problem.matrices.size(), 1, 16);
  std::vector<Problem<T>> sources;
  for (std::size_t i = 0; i < inputs; ++i) {
    sources.push_back(problem);
    sources.back().matrices = Kokkos::View<T*>("original A", problem.matrices.size());
    sources.back().vectors = Kokkos::View<T*>("original x", problem.vectors.size());
    sources.back().generate(i);
  }

  std::vector<double> seconds;
  const Problem<T>* source = nullptr;
  const Kokkos::Timer total;
  while (seconds.size() < 5 || total.seconds() < (on_host ? 0.03 : 0.01)) {
    source = &sources[seconds.size() % inputs];
    Kokkos::deep_copy(problem.matrices, source->matrices);
    Kokkos::deep_copy(problem.vectors, source->vectors);
    factor_for_solve(problem);
    timed.before();
    Kokkos::fence();
    const Kokkos::Timer timer;
    timed.run();
    if (!on_host) Exec{}.fence();
    seconds.push_back(timer.seconds());
  }
  timed.after();
  std::ranges::sort(seconds);

  double worst = 0;
  for (const std::int64_t s : {std::int64_t{0}, problem.count / 3, problem.count - 1}) {
    const auto ratio = static_cast<double>(problem.residual(source->sample(s), problem.sample(s)));
    worst = std::isnan(worst) || worst > ratio ? worst : ratio;
  }
  return {seconds[seconds.size() / 2] * 1e9 / static_cast<double>(problem.count), worst};
}

// Each file of contenders is compiled once for each element type.
using Element = SHOAL_ELEMENT;
using Real = shoal::detail::RealOf<Element>;
using Batch = Problem<Element>;

// The element type's place in LAPACK's order: s, d, c, z.
constexpr int precision = (sizeof(Real) == 8 ? 1 : 0) + (sizeof(Element) > sizeof(Real) ? 2 : 0);

// `prepare` does what a user would do once, and returns the call to time.
inline void enter_prepared(const std::string& name, const std::string& routine,
                           const std::string& level, const std::vector<Layout>& layouts,
                           const std::function<Timed(Batch&)>& prepare,
                           const std::vector<int>& orders = {}) {
  const auto timing = [prepare](const Case& the_case, Layout layout) {
    Batch problem(the_case, layout);
    return measure(problem, prepare(problem));
  };
  contenders().push_back(
      {name, routine, level, SHOAL_NAME_OF(SHOAL_ELEMENT), layouts, timing, orders});
}

inline void enter(const std::string& name, const std::string& routine, const std::string& level,
                  const std::vector<Layout>& layouts, void (*call)(const Batch&),
                  const std::vector<int>& orders = {}) {
  const auto prepare = [call](Batch& problem) {
    return Timed{[call, &problem] { call(problem); }};
  };
  enter_prepared(name, routine, level, layouts, prepare, orders);
}

}  // namespace bench
