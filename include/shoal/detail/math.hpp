// Real math that works in constant expressions and is the hardware instruction at run time.
#pragma once

#include <Kokkos_MathematicalFunctions.hpp>
#include <concepts>
#include <cstdint>
#include <limits>
#include <shoal/detail/compiler.hpp>

namespace shoal::detail {

// Variables, because device code cannot call the functions of numeric_limits.
template <class T>
inline constexpr T largest_finite = std::numeric_limits<T>::max();
template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();
template <class T>
inline constexpr T infinity = std::numeric_limits<T>::infinity();
template <class T>
inline constexpr T not_a_number = std::numeric_limits<T>::quiet_NaN();

template <std::floating_point T, int Exponent>
inline constexpr T power_of_two = [] {
  T power = 1;
  for (int i = 0; i < Exponent; ++i) power *= 2;
  for (int i = 0; i > Exponent; --i) power /= 2;
  return power;
}();

template <class T>
  requires std::is_arithmetic_v<T>
SHOAL_INLINE constexpr T select(bool condition, T if_true, T if_false) {
  // Row numbers depend on the data, and a CPU would mispredict the branch that GCC makes of ?:.
  if constexpr (std::same_as<T, int> && !compiling_for_gpu) {
    return if_false ^ ((if_true ^ if_false) & -int{condition});
  } else {
    return condition ? if_true : if_false;
  }
}

SHOAL_INLINE constexpr bool any(bool condition) { return condition; }

// These return b if either is NaN, as the CPU's instructions do.
template <class T>
SHOAL_INLINE constexpr T min(T a, T b) {
  return a < b ? a : b;
}

template <class T>
SHOAL_INLINE constexpr T max(T a, T b) {
  return a > b ? a : b;
}

template <std::floating_point T>
SHOAL_INLINE constexpr T abs(T x) {
  // The comparison is kept from run time, where it costs more than clearing the sign bit.
  if (in_constant_expression()) return x <= 0 ? T(0) - x : x;
  return Kokkos::fabs(x);
}

// One bit at a time, so that it rounds exactly as the hardware does.
template <std::floating_point T>
SHOAL_INLINE constexpr T longhand_sqrt(T x) {
  if (x == 0 || x == infinity<T>) return x;
  if (!(x > 0)) return not_a_number<T>;

  T scale = 1;
  for (; x >= 4; x /= 4) scale *= 2;
  for (; x < 1; x *= 4) scale /= 2;

  // In fixed point, with one more bit than T holds: that bit decides the rounding.
  constexpr std::uint64_t one = std::uint64_t{1} << std::numeric_limits<T>::digits;
  auto remainder = static_cast<std::uint64_t>(x * T(one));
  std::uint64_t root = 0;
  for (std::uint64_t bit = one; bit != 0; bit /= 2, remainder *= 2) {
    if (2 * root + bit <= remainder) {
      remainder -= 2 * root + bit;
      root += bit;
    }
  }
  return T(root + (root & 1)) / T(one) * scale;
}

template <std::floating_point T>
SHOAL_INLINE constexpr T sqrt(T x) {
  if (in_constant_expression()) return longhand_sqrt(x);
  return Kokkos::sqrt(x);
}

#if defined(__CUDA_ARCH__)
// CUDA's division branches to a subroutine for extreme operands, and nothing can be scheduled
// across that branch. These are for an x whose reciprocal is normal too.
__device__ __forceinline__ float newton_reciprocal(float x) {
  float r;
  asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return __fmaf_rn(r, __fmaf_rn(-x, r, 1), r);
}

__device__ __forceinline__ double newton_reciprocal(double x) {
  double r;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double error = __fma_rn(-x, r, 1);
  r = __fma_rn(r, __fma_rn(error, error, error), r);
  return __fma_rn(r, __fma_rn(-x, r, 1), r);
}
#endif

}  // namespace shoal::detail
