// Everything that depends on the compiler, each with its reason.
#pragma once

#if defined(_MSC_VER) && !defined(__clang__)
#error "Shoal does not compile with MSVC. Use GCC or Clang."
#elif __cplusplus < 202002L
#error "Shoal needs C++20, and GCC 11, Clang 16 or nvcc 12.2 or later."
#elif defined(__NVCC__) && __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1202
#error "Shoal needs nvcc 12.2 or later."
#elif defined(__clang__) && __clang_major__ < (defined(__apple_build_version__) ? 15 : 16)
#error "Shoal needs Clang 16 or later."
#elif defined(__GNUC__) && !defined(__clang__) && __GNUC__ < 11
#error "Shoal needs GCC 11 or later."
#endif

#include <Kokkos_Abort.hpp>
#include <Kokkos_Macros.hpp>
#include <shoal/detail/instruction_set.hpp>
#include <shoal/version.hpp>

// CUDA and HIP have kernels of their own. Another GPU is reached through Kokkos alone.
#if defined(KOKKOS_ENABLE_CUDA) || defined(KOKKOS_ENABLE_HIP)
#define SHOAL_HAS_WARPS
#endif
#if defined(SHOAL_HAS_WARPS) || defined(KOKKOS_ENABLE_SYCL)
#define SHOAL_HAS_GPU
#endif

// Defined only in the pass that compiles for the GPU.
#if defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)
#define SHOAL_WARP_PASS
#endif
#if defined(SHOAL_WARP_PASS) || defined(__SYCL_DEVICE_ONLY__)
#define SHOAL_GPU_PASS
#endif

// An algorithm is a stack of small functions and lambdas, and its operands stay in registers only
// if all of them are inlined. GCC does that below a flattened function, but stops at a lambda
// inside an always_inline one.
#if defined(__NVCC__) && defined(SHOAL_GPU_PASS)
#define SHOAL_INLINE KOKKOS_FORCEINLINE_FUNCTION
#define SHOAL_FLATTEN
#elif defined(__clang__)
#define SHOAL_INLINE KOKKOS_FORCEINLINE_FUNCTION __attribute__((flatten))
#define SHOAL_FLATTEN __attribute__((flatten))
#else
#define SHOAL_INLINE KOKKOS_INLINE_FUNCTION
#define SHOAL_FLATTEN __attribute__((flatten))
#endif

// nvcc would call a long lambda, and pass it its captures in memory.
#if defined(SHOAL_GPU_PASS)
#define SHOAL_INLINE_LAMBDA __attribute__((always_inline))
#else
#define SHOAL_INLINE_LAMBDA
#endif

// On the host, large loop nests are compiled once and called.
#if defined(SHOAL_GPU_PASS)
#define SHOAL_OUT_OF_LINE SHOAL_INLINE
#else
#define SHOAL_OUT_OF_LINE KOKKOS_FUNCTION __attribute__((noinline, flatten))
#endif

// A user's arithmetic can be long, and flattening would copy it into every step.
#define SHOAL_CALLED KOKKOS_FUNCTION __attribute__((noinline))

// nvcc's front end rejects GCC's spelling, and GCC warns about nvcc's.
#if defined(SHOAL_GPU_PASS) || (defined(__clang__) && !defined(__NVCC__))
#define SHOAL_UNROLL _Pragma("unroll")
#elif defined(__NVCC__)
#define SHOAL_UNROLL
#else
#define SHOAL_UNROLL _Pragma("GCC unroll 64")
#endif

// For short loops, in which a GPU compiler's own unrolling costs more than it saves.
#if defined(SHOAL_GPU_PASS)
#define SHOAL_NO_UNROLL _Pragma("unroll 1")
#define SHOAL_UNROLL_BY_COUNT _Pragma("unroll Count")
#else
#define SHOAL_NO_UNROLL
#define SHOAL_UNROLL_BY_COUNT
#endif

// GCC cannot follow that skipped steps read none of the entries that were not loaded.
#if defined(__GNUC__) && !defined(__clang__)
#define SHOAL_BEGIN_PARTLY_LOADED \
  _Pragma("GCC diagnostic push") _Pragma("GCC diagnostic ignored \"-Wmaybe-uninitialized\"")
#define SHOAL_END_PARTLY_LOADED _Pragma("GCC diagnostic pop")
#else
#define SHOAL_BEGIN_PARTLY_LOADED
#define SHOAL_END_PARTLY_LOADED
#endif

// Device code may bind a reference only to a constant that lives on the device.
#if defined(__CUDA_ARCH__)
#define SHOAL_CONSTANT __device__ constexpr
#else
#define SHOAL_CONSTANT inline constexpr
#endif

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

#if defined(SHOAL_GPU_PASS)
inline constexpr bool compiling_for_gpu = true;
#else
inline constexpr bool compiling_for_gpu = false;
#endif

#if defined(SHOAL_GPU_PASS) || defined(__FMA__) || defined(__AVX512F__) || \
    defined(__ARM_FEATURE_FMA)
inline constexpr bool has_fused_multiply_add = true;
#else
inline constexpr bool has_fused_multiply_add = false;
#endif

// -ffast-math lets the compiler assume that no number is NaN or infinite, and drop the tests.
#if defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__
inline constexpr bool assumes_finite_math = true;
#else
inline constexpr bool assumes_finite_math = false;
#endif

// The same bits, of which the compiler can assume nothing.
template <class To, class From>
SHOAL_INLINE To hidden_bit_cast(const From& x) {
  const volatile To hidden = __builtin_bit_cast(To, x);
  return hidden;
}

// For a lambda that captures by value. It runs on a copy, which GCC need not read again after each
// store.
template <class Body>
SHOAL_OUT_OF_LINE constexpr auto out_of_line(const Body& given) {
  Body body = given;  // NOLINT(*-unnecessary-copy-*)
  return body();
}

// On SYCL, a release build of Kokkos::abort prints its message and returns.
SHOAL_INLINE void stop(const char* message) {
#if defined(__SYCL_DEVICE_ONLY__)
  __assert_fail(message, " ", 0, " ");
#endif
  Kokkos::abort(message);
}

// std::is_constant_evaluated is a host function to nvcc.
SHOAL_INLINE constexpr bool in_constant_expression() { return __builtin_is_constant_evaluated(); }

// Whether to start the common case before the test that it applies, which a GPU would wait for. A
// CPU predicts the test, and can trap on what the common case does with other numbers.
SHOAL_INLINE constexpr bool may_compute_ahead() {
  return compiling_for_gpu && !in_constant_expression();
}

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

// GCC would load neighbouring extents of a View as one vector, which stalls if a subview has just
// stored them one by one.
template <class Integer>
SHOAL_INLINE Integer loaded_alone(Integer value) {
#if defined(__GNUC__) && !defined(__clang__) && !defined(SHOAL_GPU_PASS)
  asm("" : "+r"(value));
#endif
  return value;
}

// Begins a branch that is seldom taken. GCC would otherwise evaluate the tests in it beforehand.
SHOAL_INLINE constexpr void seldom() {
#if !defined(SHOAL_GPU_PASS)
  if (!in_constant_expression()) asm volatile("");
#endif
}

// GCC takes a function that only prefetches for one that does nothing, and drops its calls.
SHOAL_INLINE void prefetch([[maybe_unused]] const void* address) {
#if !defined(SHOAL_GPU_PASS)
  __builtin_prefetch(address);
  asm volatile("");
#endif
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
