// What each KokkosBatched_*.hpp includes: Kokkos Kernels' namespaces and macros, for Shoal's
// spelling.
#pragma once

// Programs count on getting these with Kokkos Kernels' headers.
#include <cassert>
#include <cmath>
#include <complex>
#include <iomanip>
#include <iostream>
#include <shoal/kokkos_batched/spelling/macros.hpp>

// Kokkos Kernels' sparse and BLAS headers bring in the real namespace.
#if defined(SHOAL_HAS_KOKKOS_KERNELS)
#define KokkosBatched ShoalKokkosBatched
#endif

namespace KokkosBatched {

using namespace shoal::kokkos_batched;  // NOLINT(*-using-namespace)

// Here, so that a program can specialize it. Shoal does not need it.
template <class T>
struct MagnitudeScalarType {
  using type = shoal::detail::ScalarOf<typename shoal::detail::Working<T>::Type>;
};

}  // namespace KokkosBatched

// Programs get the rest with any of KokkosBatched's headers too.
#if defined(SHOAL_HAS_KOKKOS_KERNELS)
#include <KokkosBlas1_set.hpp>
#include <KokkosBlas2_serial_gemv.hpp>
#include <KokkosBlas2_team_gemv.hpp>
#else
#include <shoal/kokkos_batched/spelling/arith_traits.hpp>
#include <shoal/kokkos_batched/spelling/blas.hpp>

// The version whose interface Shoal offers. NOLINTBEGIN(modernize-macro-to-enum)
#define KOKKOSKERNELS_VERSION 40700
#define KOKKOSKERNELS_VERSION_MAJOR 4
#define KOKKOSKERNELS_VERSION_MINOR 7
#define KOKKOSKERNELS_VERSION_PATCH 0
// NOLINTEND(modernize-macro-to-enum)

namespace KokkosKernels {
using default_scalar = double;
using default_lno_t = int;
using default_size_type = int;
using default_layout = Kokkos::LayoutLeft;
using default_device = Kokkos::DefaultExecutionSpace;
}  // namespace KokkosKernels
#endif
