// Everything that depends on the compiler, each with its reason.
#pragma once

#include <Kokkos_Macros.hpp>

// An algorithm is a stack of small functions, and its operands stay in registers only if all of
// them are inlined.
#define SHOAL_INLINE KOKKOS_FORCEINLINE_FUNCTION

#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define SHOAL_HAS_GPU
#endif

// Defined only in the pass that compiles for the GPU.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define SHOAL_GPU_PASS
#endif

// Host compilers leave large lambdas out of line, and a lambda cannot be marked portably.
#if defined(SHOAL_GPU_PASS)
#define SHOAL_FLATTEN
#else
#define SHOAL_FLATTEN __attribute__((flatten))
#endif

// nvcc's front end rejects GCC's spelling, and GCC warns about nvcc's.
#if defined(SHOAL_GPU_PASS) || (defined(__clang__) && !defined(__NVCC__))
#define SHOAL_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define SHOAL_UNROLL
#else
#define SHOAL_UNROLL _Pragma("GCC unroll 64")
#endif

#if defined(SHOAL_GPU_PASS)
#define SHOAL_NO_UNROLL _Pragma("unroll 1")
#else
#define SHOAL_NO_UNROLL
#endif

// Device code may bind a reference only to a constant that lives on the device.
#if defined(__CUDA_ARCH__)
#define SHOAL_CONSTANT __device__ constexpr
#else
#define SHOAL_CONSTANT inline constexpr
#endif

namespace shoal::detail {

#if defined(SHOAL_GPU_PASS)
inline constexpr bool compiling_for_gpu = true;
#else
inline constexpr bool compiling_for_gpu = false;
#endif

// std::is_constant_evaluated is a host function to nvcc.
SHOAL_INLINE constexpr bool in_constant_expression() { return __builtin_is_constant_evaluated(); }

// Hides a value from nvcc's optimizer, at the cost of no instruction.
template <class Integer>
SHOAL_INLINE constexpr Integer opaque(Integer value) {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
  if (!in_constant_expression()) {
    if constexpr (sizeof(Integer) == 4) asm("" : "+r"(value));
    else asm("" : "+l"(value));
  }
#endif
  return value;
}

// nvcc is reported to miscompile run-time-size solvers for sm_100 and later when a literal size
// propagates into their loops.
SHOAL_INLINE constexpr int run_time_size(int size) {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 1000
  return opaque(size);
#else
  return size;
#endif
}

}  // namespace shoal::detail
