// The CUDA and HIP primitives that Kokkos does not expose.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/math.hpp>

#if defined(SHOAL_HAS_WARPS)

#if defined(KOKKOS_ENABLE_CUDA)
#include <cuda_pipeline_primitives.h>
#endif

#define SHOAL_DEVICE __device__ __forceinline__

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::warp {

// Which lanes of a warp take part. HIP's lanes run in lockstep and need no mask.
using LaneMask = unsigned;
inline constexpr LaneMask all_lanes = ~0U;

// Kokkos lays a team out with the vector lanes along x and the threads along y.
SHOAL_DEVICE int vector_length() { return static_cast<int>(blockDim.x); }
SHOAL_DEVICE int rank_in_block() {
  return static_cast<int>(threadIdx.y * blockDim.x + threadIdx.x);
}

// This lane's group, when the warp is cut into groups of a power of two.
SHOAL_DEVICE LaneMask group_lanes(int width) {
  return width >= 32 ? all_lanes : ((1U << width) - 1) << (rank_in_block() & 31 & -width);
}

#if defined(KOKKOS_ENABLE_CUDA)

// This lane's number in its warp. The compiler knows nothing of it and reads it anew at each call,
// so what follows from it is not hoisted out of the caller's loops to sit in registers.
SHOAL_DEVICE int fresh_lane() {
  int lane;
  asm volatile("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

// False, which the compiler cannot know.
SHOAL_DEVICE bool never() {
  int threads;
  asm volatile("mov.u32 %0, %%ntid.x;" : "=r"(threads));
  return threads == 0;
}

SHOAL_DEVICE void sync(LaneMask lanes = all_lanes) { __syncwarp(lanes); }

template <class T>
SHOAL_DEVICE T from_lane(T value, int lane, int width, LaneMask lanes = all_lanes) {
  return __shfl_sync(lanes, value, lane, width);
}

template <class T>
SHOAL_DEVICE T from_partner(T value, int distance, LaneMask lanes = all_lanes) {
  return __shfl_xor_sync(lanes, value, distance);
}

SHOAL_DEVICE bool any_lane(bool condition) { return __any_sync(all_lanes, condition) != 0; }

SHOAL_DEVICE bool is_converged() { return __activemask() == all_lanes; }

// The number that from_lane takes for the one lane of the group that meets the condition.
SHOAL_DEVICE int only_lane_with(bool condition, int width) {
  return 31 - __clz(__ballot_sync(all_lanes, condition) & group_lanes(width));
}

SHOAL_DEVICE bool is_thread_private(const void* address) { return __isLocal(address) != 0; }

// A complex number that is only promised the alignment of a part usually has that of the whole.
template <class T>
SHOAL_DEVICE bool moves_whole(const T& global) {
  return alignof(T) == sizeof(T) || reinterpret_cast<std::uintptr_t>(&global) % sizeof(T) == 0;
}

// Global to shared memory, in the background until finish_copies.
template <class T>
SHOAL_DEVICE void start_copy(T& to, const T& from) {
  if (moves_whole(from)) {
    __pipeline_memcpy_async(&to, &from, sizeof(T));
  } else {
    for (int byte = 0; byte < int{sizeof(T)}; byte += alignof(T)) {
      __pipeline_memcpy_async(reinterpret_cast<char*>(&to) + byte,
                              reinterpret_cast<const char*>(&from) + byte, alignof(T));
    }
  }
}

template <class T>
SHOAL_DEVICE void copy_back(T& global, const T& shared) {
  if constexpr (alignof(T) < sizeof(T)) {
    using Whole = std::conditional_t<sizeof(T) == 8, float2, double2>;
    if (moves_whole(global)) {
      // One wide store. Only nvcc has a function for it.
#if defined(__NVCC__)
      __stwb(reinterpret_cast<Whole*>(&global), reinterpret_cast<const Whole&>(shared));
#else
      __builtin_memcpy(__builtin_assume_aligned(&global, sizeof(Whole)),
                       __builtin_assume_aligned(&shared, sizeof(Whole)), sizeof(Whole));
#endif
      return;
    }
  }
  global = shared;
}

SHOAL_DEVICE void finish_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
}

#else

SHOAL_DEVICE int fresh_lane() { return static_cast<int>(__lane_id()); }

SHOAL_DEVICE bool never() { return false; }

SHOAL_DEVICE void sync(LaneMask = all_lanes) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

template <class T>
SHOAL_DEVICE T from_lane(T value, int lane, int width, LaneMask = all_lanes) {
  return __shfl(value, lane, width);
}

template <class T>
SHOAL_DEVICE T from_partner(T value, int distance, LaneMask = all_lanes) {
  return __shfl_xor(value, distance);
}

SHOAL_DEVICE bool any_lane(bool condition) { return __any(condition) != 0; }

// Lanes that are not here take no part in anything.
SHOAL_DEVICE bool is_converged() { return true; }

SHOAL_DEVICE int only_lane_with(bool condition, int width) {
  return __ffsll(__ballot(condition) >> (__lane_id() & -width)) - 1;
}

SHOAL_DEVICE bool is_thread_private([[maybe_unused]] const void* address) {
#if defined(SHOAL_GPU_PASS)
  return __builtin_amdgcn_is_private(address);
#else
  return false;
#endif
}

template <class T>
SHOAL_DEVICE void start_copy(T& to, const T& from) {
  to = from;
}

template <class T>
SHOAL_DEVICE void copy_back(T& global, const T& shared) {
  global = shared;
}

SHOAL_DEVICE void finish_copies() {}

#endif

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
inline constexpr bool has_tensor_cores = true;
#else
inline constexpr bool has_tensor_cores = false;
#endif

// The warp adds the product of a 16 x 4 and a 4 x 8 matrix. With g = lane / 4 and t = lane % 4, a
// lane has x(g, t) and x(g + 8, t), y(t, g), and columns 2 t and 2 t + 1 of the sum's two such
// rows.
SHOAL_DEVICE void add_product([[maybe_unused]] double* upper, [[maybe_unused]] double* lower,
                              [[maybe_unused]] const double* x, [[maybe_unused]] double y) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
  asm volatile(
      "mma.sync.aligned.m16n8k4.row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
      "{%0, %1, %2, %3};"
      : "+d"(upper[0]), "+d"(upper[1]), "+d"(lower[0]), "+d"(lower[1])
      : "d"(x[0]), "d"(x[1]), "d"(y));
#endif
}

// The largest value among the lanes of this lane's group that are multiples of `spacing` away.
SHOAL_DEVICE unsigned group_max(unsigned value, int width, LaneMask lanes, int spacing = 1) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  // The instruction has one result for the warp, so smaller groups would take turns.
  if (width == 32 && spacing == 1) return __reduce_max_sync(all_lanes, value);
#endif
  for (int distance = width / 2; distance >= spacing; distance /= 2) {
    value = max(value, from_partner(value, distance, lanes));
  }
  return value;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::warp

#endif
