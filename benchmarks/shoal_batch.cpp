// Shoal's batch calls on Views with run-time extents, and the copy that stands for the floor.
#include <shoal/shoal.hpp>

#include "problem.hpp"

namespace bench {
namespace {

void enter_batch(const std::string& routine, void (*call)(const Batch&)) {
  enter(shoal_name, routine, "batch", {Layout::right, Layout::column, Layout::left}, call);
}

const bool entered = [] {
  namespace batch = shoal::batch;
  enter_batch("lu", [](const Batch& p) { batch::lu(Exec{}, p.A(), p.piv(), p.info); });
  enter_batch("lu_no_pivot", [](const Batch& p) { batch::lu_no_pivot(Exec{}, p.A(), p.info); });
  enter_batch("cholesky", [](const Batch& p) { batch::cholesky(Exec{}, p.A(), p.info); });
  enter_batch("solve", [](const Batch& p) { batch::solve(Exec{}, p.A(), p.x(), p.info); });
  enter_batch("solve_spd", [](const Batch& p) { batch::solve_spd(Exec{}, p.A(), p.x(), p.info); });

  enter_prepared(floor_name, "copy", "batch", {Layout::right}, [](Batch& p) {
    const Kokkos::View<Element*> target("target", p.matrices.size());
    return [&p, target] { Kokkos::deep_copy(Exec{}, target, p.matrices); };
  });
  return true;
}();

}  // namespace
}  // namespace bench
