// The main job, as a user would first write it.
#include <shoal/shoal.hpp>

#if SHOAL_VERSION < 100
#error "the version is missing"
#endif

int main() {
  const Kokkos::ScopeGuard kokkos;
  double A[1][2][2] = {{{0, 2}, {4, 1}}};
  double x[1][2] = {{6, 11}};
  int info[1] = {-1};
  shoal::batch::solve(Kokkos::DefaultHostExecutionSpace{}, A, x, info);
  Kokkos::fence();
  return info[0] == 0 && x[0][0] == 2 && x[0][1] == 3 ? 0 : 1;
}
