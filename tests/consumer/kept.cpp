// A program that keeps Kokkos Kernels behind Shoal, and leans on what its headers bring in.
#include <KokkosBatched_Gemv_Decl.hpp>
#include <KokkosKernels_ArithTraits.hpp>
// These lead to Kokkos Kernels' own batched routines.
#include <KokkosBlas.hpp>
#include <KokkosBlas3_gemm.hpp>

#if !defined(SHOAL_HAS_KOKKOS_KERNELS) || KOKKOSKERNELS_VERSION_MINOR != 5
#error "Kokkos Kernels 4.5 should be the one that supplies KokkosBlas"
#endif

using Member = Kokkos::TeamPolicy<>::member_type;

void multiply(const Member& member, Kokkos::View<double**> A, Kokkos::View<double*> x,
              Kokkos::View<double*> y) {
  using Plain = KokkosBatched::Trans::NoTranspose;
  using Algorithm = KokkosBatched::Algo::Gemv::Unblocked;
  const double one = KokkosKernels::ArithTraits<double>::one();
  KokkosBlas::SerialSet::invoke(one, x);
  KokkosBlas::TeamVectorGemv<Member, Plain, Algorithm>::invoke(member, one, A, x, 0.0, y);
  KokkosBatched::TeamVectorGemv<Member, Plain, Algorithm>::invoke(member, one, A, x, one, y);
  KokkosBlas::gemv("N", one, A, x, one, y);
}
