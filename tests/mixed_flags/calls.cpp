#include "calls.hpp"

#include <shoal/cholesky.hpp>

int mixed_flags::SHOAL_CALLS(const Batch& A, const Statuses& info) {
  using Kokkos::ALL;
  using Kokkos::subview;
  const std::pair others{1, A.extent_int(0)};
  info(0) = shoal::SerialCholesky::invoke(subview(A, 0, ALL, ALL));
  shoal::batch::cholesky(Kokkos::DefaultHostExecutionSpace{}, subview(A, others, ALL, ALL),
                         subview(info, others));
  return shoal::simd_width<double>;
}
