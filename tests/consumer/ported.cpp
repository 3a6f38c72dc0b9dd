// A program that was written for Kokkos Kernels.
#include <KokkosBatched_LU_Decl.hpp>

int main() {
  using namespace KokkosBatched;
  double entries[] = {1, 2, 2, 4};
  const Kokkos::View<double**, Kokkos::HostSpace> singular(entries, 2, 2);
  return SerialLU<Algo::LU::Blocked>::invoke(singular) == 2 ? 0 : 1;
}
