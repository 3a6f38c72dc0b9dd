// A batch of random systems, and the timing of one contender on it.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <shoal/detail/element.hpp>

#include "case.hpp"
#include "routines.hpp"

#define SHOAL_QUOTE(text) #text
#define SHOAL_NAME_OF(macro) SHOAL_QUOTE(macro)

namespace bench {

using cfloat = Kokkos::complex<float>;
using cdouble = Kokkos::complex<double>;

template <class T>
struct Problem {
  using Strided = Kokkos::LayoutStride;
  using Real = shoal::detail::RealOf<T>;

  std::string routine;
  Routine traits;
  Layout layout;
  std::int64_t count;
  int n;
  int rows = traits.rows(n);
  int cols = traits.cols(n);

  // The inputs
  Kokkos::View<T*> matrices{"A", count * rows * cols};
  Kokkos::View<T*> second{"B", traits.more_matrices > 0 ? matrices.size() : 0};
  Kokkos::View<T*> third{"C", traits.more_matrices > 1 ? matrices.size() : 0};
  Kokkos::View<T*> vectors{"x", count * n};

  int work_length = routine == "least_squares" ? 4 * n : n;
  Kokkos::View<T*> work_space{"y", count * work_length};
  Kokkos::View<int*> pivots{"piv", count * n};
  Kokkos::View<Real*> real_values{"reals", count * n};
  Kokkos::View<Kokkos::complex<Real>*> complex_values{"values",
                                                      routine == "general_eigen" ? count * n : 0};
  Kokkos::View<int*> info{"info", count};
  Kokkos::View<int*> ranks{"ranks", count};
  int pivot_base = 0;

  Problem(const Case& the_case, Layout the_layout)
      : routine(the_case.routine),
        traits(routine_named(routine)),
        layout(the_layout),
        count(the_case.count),
        n(the_case.n) {}

  template <class L = Strided>
  auto A() const {
    return per_matrix<L>(matrices.data());
  }
  template <class L = Strided>
  auto B() const {
    return per_matrix<L>(second.data());
  }
  template <class L = Strided>
  auto C() const {
    return per_matrix<L>(third.data());
  }
  template <class L = Strided>
  auto x() const {
    return per_row<L>(vectors.data(), n);
  }
  template <class L = Strided>
  auto y() const {
    return per_row<L>(work_space.data(), work_length);
  }
  template <class L = Strided>
  auto piv() const {
    return per_row<L>(pivots.data(), n);
  }
  template <class L = Strided>
  auto reals() const {
    return per_row<L>(real_values.data(), n);
  }
  auto values() const { return per_row<Strided>(complex_values.data(), n); }

  auto below() const { return Kokkos::subview(B(), Kokkos::ALL, std::pair{1, n}, 0); }
  auto diagonal() const { return Kokkos::subview(A(), Kokkos::ALL, Kokkos::ALL, 0); }
  auto above() const { return Kokkos::subview(C(), Kokkos::ALL, std::pair{0, n - 1}, 0); }

  std::array<Kokkos::View<T*>*, 4> inputs() { return {&matrices, &second, &third, &vectors}; }

  void generate(std::uint64_t seed) const {
    fill(A(), traits.input, 4 * seed);
    if (second.size() > 0) fill(B(), Input::general, 4 * seed + 1);
    if (third.size() > 0) fill(C(), Input::general, 4 * seed + 2);
    fill(as_columns(x()), Input::general, 4 * seed + 3);
    if (traits.input == Input::tridiagonal) {
      // As cuSPARSE wants them.
      Kokkos::deep_copy(Kokkos::subview(B(), Kokkos::ALL, 0, 0), T(0));
      Kokkos::deep_copy(Kokkos::subview(C(), Kokkos::ALL, n - 1, 0), T(0));
    }
    Kokkos::fence();
  }

  static void fill(const Kokkos::View<T***, Strided>& a, Input input, std::uint64_t seed) {
    const int height = a.extent_int(1);
    const int width = a.extent_int(2);
    Kokkos::parallel_for(
        "generate",
        Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>>(0, a.extent(0) * height),
        KOKKOS_LAMBDA(std::int64_t line) {
          const std::int64_t s = line / height;
          const int i = static_cast<int>(line % height);
          const auto draw = [&](int r, int c) {
            return hashed<T>((seed << 40) + (s * height + r) * width + c);
          };
          for (int j = 0; j < width; ++j) {
            T entry = draw(i, j);
            if (input == Input::hermitian || input == Input::dominant)
              entry += shoal::detail::conjugate(draw(j, i));
            if (input == Input::dominant && i == j) entry += T(4 * width);
            if (input == Input::tridiagonal) entry += T(4);
            if (input == Input::positive_band && i == 0)
              entry = T(shoal::detail::real_part(entry) + 4 * height);
            a(s, i, j) = entry;
          }
        });
  }

  Sample sample(std::int64_t s) const {
    const reference::Dense none;
    Sample all{one(A(), s),
               second.size() > 0 ? one(B(), s) : none,
               third.size() > 0 ? one(C(), s) : none,
               one(as_columns(x()), s),
               one(as_columns(y()), s),
               one(as_columns(piv()), s),
               one(as_columns(reals()), s),
               complex_values.size() > 0 ? one(as_columns(values()), s) : none};
    for (auto& p : all.piv.entries) p -= p.real() > 0 ? pivot_base : 0;
    return all;
  }

  template <class U>
  static reference::Dense one(const Kokkos::View<U***, Strided>& all, std::int64_t s) {
    const Kokkos::View<U**> gathered("sample", all.extent(1), all.extent(2));
    Kokkos::parallel_for(
        "sample", all.extent(1), KOKKOS_LAMBDA(int i) {
          for (int j = 0; j < all.extent_int(2); ++j) gathered(i, j) = all(s, i, j);
        });
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, gathered);
    reference::Dense result(all.extent_int(1), all.extent_int(2));
    for (int i = 0; i < result.rows; ++i) {
      for (int j = 0; j < result.cols; ++j) result(i, j) = reference::to_value(host(i, j));
    }
    return result;
  }

 private:
  template <class L, class U>
  Kokkos::View<U***, L> per_matrix(U* data) const {
    if constexpr (!std::is_same_v<L, Strided>)
      return Kokkos::View<U***, L>(data, count, rows, cols);
    else if (layout == Layout::right) return per_matrix<Kokkos::LayoutRight>(data);
    else if (layout == Layout::left) return per_matrix<Kokkos::LayoutLeft>(data);
    else return Kokkos::View<U***, L>(data, Strided(count, rows * cols, rows, 1, cols, rows));
  }

  template <class L, class U>
  Kokkos::View<U**, L> per_row(U* data, int length) const {
    if constexpr (!std::is_same_v<L, Strided>) return Kokkos::View<U**, L>(data, count, length);
    else if (layout == Layout::left) return per_row<Kokkos::LayoutLeft>(data, length);
    else return per_row<Kokkos::LayoutRight>(data, length);
  }

  template <class U>
  static Kokkos::View<U***, Strided> as_columns(const Kokkos::View<U**, Strided>& x) {
    return Kokkos::View<U***, Strided>(
        x.data(), Strided(x.extent(0), x.stride(0), x.extent(1), x.stride(1), 1, 1));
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

// Each run is on freshly restored input. Small batches rotate through several inputs, so that a
// branch predictor cannot learn their pivots.
template <class T>
Measurement measure(Problem<T>& problem, const Timed& timed) {
  const auto inputs = std::clamp<std::size_t>((1 << 19) / problem.matrices.size(), 1, 16);
  std::vector<Problem<T>> sources;
  for (std::size_t i = 0; i < inputs; ++i) {
    sources.push_back(problem);
    for (auto* input : sources.back().inputs())
      *input = Kokkos::View<T*>("original", input->size());
    sources.back().generate(i);
  }

  Problem<T>* source = nullptr;
  const auto restore = [&](std::size_t turn) {
    source = &sources[turn % inputs];
    for (int i = 0; i < 4; ++i) {
      if (source->inputs()[i]->size() > 0)
        Kokkos::deep_copy(*problem.inputs()[i], *source->inputs()[i]);
    }
    factor_for_solve(problem);
    timed.before();
  };
  const double seconds = median_seconds(restore, timed.run);
  timed.after();

  double worst = 0;
  for (const std::int64_t s : {std::int64_t{0}, problem.count / 3, problem.count - 1}) {
    const auto ratio = static_cast<double>(
        problem.traits.residual(reference::precision_of<T>, source->sample(s), problem.sample(s)));
    worst = std::isnan(worst) || worst > ratio ? worst : ratio;
  }
  return {seconds * 1e9 / static_cast<double>(problem.count), worst};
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
