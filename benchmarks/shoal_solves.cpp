// Shoal's LU, Cholesky and solves.
#include "shoal.hpp"

namespace bench {

template <>
void factor_for_solve(const Batch& p) {
  if (p.routine == "solve_cholesky") shoal::batch::cholesky(Exec{}, p.A(), p.info);
  if (p.routine != "solve_lu") return;
  shoal::batch::lu(Exec{}, p.A(), p.piv(), p.info);
  const auto pivots = p.pivots;
  const int base = p.pivot_base;
  Kokkos::parallel_for(p.pivots.size(), KOKKOS_LAMBDA(std::size_t k) { pivots(k) += base; });
}

namespace {

template <class Spelled, class Vector>
bool enter_static_vector([[maybe_unused]] const std::string& routine) {
  if constexpr (!on_host) {
    enter_static_kernels<Invoke<Spelled, Vector>, Launch::vector, SHOAL_VECTOR_ORDERS>(
        shoal_name, routine, "vector_static");
  }
  return true;
}

#define SHOAL_ENTER_ALL(name, X, ...)               \
  SHOAL_ENTER(name, X, name, __VA_ARGS__);          \
  SHOAL_ENTER_STATIC(name, X, SHOAL_SERIAL_ORDERS); \
  const bool entered_vector_##name =                \
      enter_static_vector<Spelled_##name, shoal::Vector##X<Member>>(#name)

SHOAL_ENTER_ALL(lu, LU, (v.A(), v.piv()), (v.info));
SHOAL_ENTER_ALL(lu_no_pivot, LUNoPivot, (v.A()), (v.info));
SHOAL_ENTER_ALL(cholesky, Cholesky, (v.A()), (v.info));
SHOAL_ENTER_ALL(solve, Solve, (v.A(), v.x()), (v.info));
SHOAL_ENTER_ALL(solve_lu, SolveLU, (v.A(), v.piv(), v.x()), ());

const bool entered = [] {
  const std::vector layouts = {Layout::right, Layout::column, Layout::left};
  enter(shoal_name, "solve_spd", "batch", layouts,
        [](const Batch& p) { shoal::batch::solve_spd(Exec{}, p.A(), p.x(), p.info); });
  enter(shoal_name, "solve_cholesky", "batch", layouts,
        [](const Batch& p) { shoal::batch::solve_cholesky(Exec{}, p.A(), p.x()); });
  return true;
}();

}  // namespace
}  // namespace bench
