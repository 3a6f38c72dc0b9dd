// Shoal's batch calls on Views with run-time extents.
#include <shoal/shoal.hpp>

#include "problem.hpp"

namespace bench {

namespace batch = shoal::batch;

template <>
void factor_for_solve(const Batch& p) {
  if (p.routine == "solve_cholesky") batch::cholesky(Exec{}, p.A(), p.info);
  if (p.routine != "solve_lu") return;
  batch::lu(Exec{}, p.A(), p.piv(), p.info);
  const auto pivots = p.pivots;
  const int base = p.pivot_base;
  Kokkos::parallel_for(p.pivots.size(), KOKKOS_LAMBDA(std::size_t k) { pivots(k) += base; });
}

namespace {

void enter_batch(const std::string& routine, void (*call)(const Batch&)) {
  enter(shoal_name, routine, "batch", {Layout::right, Layout::column, Layout::left}, call);
}

const bool entered = [] {
  enter_batch("lu", [](const Batch& p) { batch::lu(Exec{}, p.A(), p.piv(), p.info); });
  enter_batch("lu_no_pivot", [](const Batch& p) { batch::lu_no_pivot(Exec{}, p.A(), p.info); });
  enter_batch("cholesky", [](const Batch& p) { batch::cholesky(Exec{}, p.A(), p.info); });
  enter_batch("solve", [](const Batch& p) { batch::solve(Exec{}, p.A(), p.x(), p.info); });
  enter_batch("solve_spd", [](const Batch& p) { batch::solve_spd(Exec{}, p.A(), p.x(), p.info); });
  enter_batch("solve_lu", [](const Batch& p) { batch::solve_lu(Exec{}, p.A(), p.piv(), p.x()); });
  enter_batch("solve_cholesky",
              [](const Batch& p) { batch::solve_cholesky(Exec{}, p.A(), p.x()); });
  return true;
}();

}  // namespace
}  // namespace bench
