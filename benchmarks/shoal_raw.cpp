// Shoal's batch calls on data that is not in Views, to compare with the level "batch".
#include <complex>
#include <shoal/shoal.hpp>

#include "problem.hpp"

namespace bench {
namespace {

using shoal::row_major;
using shoal::strided_vector;

// `where` turns a buffer and the step between its matrices into a strided_batch or a pointer_batch.
template <class Where>
Timed call_on(Batch& p, const Where& where) {
  const int n = p.n;
  const auto matrices = [&](const auto& buffer) { return row_major(where(buffer, n * n), n, n); };
  const auto A = matrices(p.matrices);
  if (p.routine == "lu") {
    const auto piv = strided_vector(shoal::strided_batch(p.pivots.data(), p.count, n), n);
    p.pivot_base = 1;
    return {[=, &p] { shoal::batch::lu(Exec{}, A, shoal::one_based(piv), p.info); }};
  }
  if (p.routine == "solve") {
    return {[=, &p, x = strided_vector(where(p.vectors, n), n)] {
      shoal::batch::solve(Exec{}, A, x, p.info);
    }};
  }
  return {[=, B = matrices(p.second), C = matrices(p.third)] {
    shoal::batch::gemm(Exec{}, 1, A, B, 0, C);
  }};
}

Timed on_pointers(Batch& p) {
  std::vector<Kokkos::View<std::uintptr_t*>> lists;
  Timed timed = call_on(p, [&](const Kokkos::View<Element*>& buffer, int step) {
    const auto& list = lists.emplace_back("pointers", p.count);
    const auto host = Kokkos::create_mirror_view(list);
    for (std::int64_t s = 0; s < p.count; ++s)
      host(s) = reinterpret_cast<std::uintptr_t>(buffer.data() + s * step);
    Kokkos::deep_copy(list, host);
    return shoal::pointer_batch(reinterpret_cast<Element* const*>(list.data()), p.count);
  });
  timed.after = [lists] {};
  return timed;
}

// Each buffer is copied to one that starts `Shift` reals past an aligned address.
template <int Shift>
Timed on_standard_types(Batch& p) {
  using Standard = std::conditional_t<std::is_arithmetic_v<Element>, Real, std::complex<Real>>;
  using Reals = Kokkos::View<Real*>;
  std::vector<std::pair<Reals, Reals>> copies;
  Timed timed = call_on(p, [&](const Kokkos::View<Element*>& buffer, int step) {
    const std::size_t size = buffer.size() * sizeof(Element) / sizeof(Real);
    const Reals home(reinterpret_cast<Real*>(buffer.data()), size);
    const Reals copy(Reals("shifted", size + Shift),
                     std::pair<std::size_t, std::size_t>(Shift, size + Shift));
    copies.emplace_back(home, copy);
    return shoal::strided_batch(reinterpret_cast<Standard*>(copy.data()), p.count, step);
  });
  timed.before = [copies] {
    for (const auto& [home, copy] : copies) Kokkos::deep_copy(copy, home);
  };
  timed.after = [copies] {
    for (const auto& [home, copy] : copies) Kokkos::deep_copy(home, copy);
  };
  return timed;
}

const bool entered = [] {
  for (const char* routine : {"lu", "solve", "gemm"}) {
    enter_prepared(shoal_name, routine, "batch_pointers", {Layout::right}, on_pointers);
    enter_prepared(shoal_name, routine, "batch_raw", {Layout::right}, on_standard_types<0>);
    enter_prepared(shoal_name, routine, "batch_unaligned", {Layout::right}, on_standard_types<1>);
  }
  return true;
}();

}  // namespace
}  // namespace bench
