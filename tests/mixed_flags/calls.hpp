// The same calls on the same types, as each of three files compiles them.
#pragma once

#include <Kokkos_Core.hpp>

namespace mixed_flags {

using Batch = Kokkos::View<double***, Kokkos::HostSpace>;
using Statuses = Kokkos::View<int*, Kokkos::HostSpace>;

// Factors the matrices in place, the first by a serial call and the others by a batch call. Returns
// the SIMD width that the file has.
int with_sse2(const Batch& A, const Statuses& info);
int with_avx(const Batch& A, const Statuses& info);
int with_fma(const Batch& A, const Statuses& info);

}  // namespace mixed_flags
