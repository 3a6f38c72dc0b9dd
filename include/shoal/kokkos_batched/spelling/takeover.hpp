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

// The parts of KokkosBlas that go with the batched routines.
#if !defined(SHOAL_HAS_KOKKOS_KERNELS)
namespace KokkosBlas {
// NOLINTBEGIN(misc-unused-using-decls)
using shoal::kokkos_batched::Algo;
using shoal::kokkos_batched::Mode;
using shoal::kokkos_batched::SerialGemv;
using shoal::kokkos_batched::SerialScale;
using shoal::kokkos_batched::SerialSet;
using shoal::kokkos_batched::TeamGemv;
using shoal::kokkos_batched::TeamScale;
using shoal::kokkos_batched::TeamSet;
using shoal::kokkos_batched::TeamVectorGemv;
using shoal::kokkos_batched::TeamVectorScale;
using shoal::kokkos_batched::TeamVectorSet;
using shoal::kokkos_batched::Trans;
// NOLINTEND(misc-unused-using-decls)

namespace Impl {
template <class>
using SerialGemvInternal = shoal::detail::drop_in::SerialFunctor<shoal::detail::drop_in::GemvAt>;
template <class>
using TeamGemvInternal =
    shoal::detail::drop_in::Functor<shoal::detail::drop_in::GemvAt, Mode::Team>;
template <class>
using TeamVectorGemvInternal =
    shoal::detail::drop_in::Functor<shoal::detail::drop_in::GemvAt, Mode::TeamVector>;
}  // namespace Impl
}  // namespace KokkosBlas
#endif
