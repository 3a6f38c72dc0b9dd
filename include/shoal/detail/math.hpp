// Real math that works in constant expressions and is the hardware instruction at run time.
#pragma once

#include <Kokkos_MathematicalFunctions.hpp>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>
#include <shoal/detail/compiler.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Variables, because device code cannot call the functions of numeric_limits.
template <class T>
inline constexpr T largest_finite = std::numeric_limits<T>::max();
template <class T>
inline constexpr T smallest_normal = std::numeric_limits<T>::min();
template <class T>
inline constexpr T ulp = std::numeric_limits<T>::epsilon();
template <class T>
inline constexpr int max_exponent = std::numeric_limits<T>::max_exponent;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, std::int32_t, std::int64_t>;
template <class T>
inline constexpr BitsOf<T> all_but_sign = std::numeric_limits<BitsOf<T>>::max();
template <class T>
inline constexpr BitsOf<T> infinity_bits = __builtin_bit_cast(BitsOf<T>, largest_finite<T>) + 1;

// From bits, because Clang warns of the named ones under -ffast-math.
template <class T>
inline constexpr T infinity = __builtin_bit_cast(T, infinity_bits<T>);
template <class T>
inline constexpr T not_a_number =
    __builtin_bit_cast(T, BitsOf<T>(infinity_bits<T> | infinity_bits<T> >> 1));

template <class T>
inline constexpr T log_of_two = std::numbers::ln2_v<T>;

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

// Whether the bits of |x| are less than these, under any compiler flags.
template <std::floating_point T>
  requires(sizeof(T) <= 8)
SHOAL_INLINE bool has_bits_below(T x, BitsOf<T> limit) {
  return (hidden_bit_cast<BitsOf<T>>(x) & all_but_sign<T>) < limit;
}

template <std::floating_point T>
SHOAL_INLINE constexpr T abs(T x) {
  // The comparison is kept from run time, where it costs more than clearing the sign bit.
  if (in_constant_expression()) return x <= 0 ? T(0) - x : x;
  return Kokkos::fabs(x);
}

// a b + c, fused wherever the hardware can. Left to itself, a compiler fuses differently in each
// copy of a loop, and a result would depend on the team or on the matrix's neighbours.
template <std::floating_point T>
SHOAL_INLINE constexpr T multiply_add(T a, T b, T c) {
  if constexpr (has_fused_multiply_add) {
    if (!in_constant_expression()) return Kokkos::fma(a, b, c);
  }
  return a * b + c;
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

// Of a positive, finite x, by the series for artanh.
template <std::floating_point T>
SHOAL_INLINE constexpr T longhand_log(T x) {
  int halvings = 0;
  for (; x > T(1.5); x /= 2) ++halvings;
  for (; x < T(0.75); x *= 2) --halvings;
  const T t = (x - 1) / (x + 1);
  T sum = 0;
  for (int odd = 27; odd > 0; odd -= 2) sum = sum * t * t + 1 / T(odd);
  return 2 * t * sum + T(halvings) * log_of_two<T>;
}

template <std::floating_point T>
SHOAL_INLINE constexpr T log(T x) {
  if (in_constant_expression()) return x == 0 ? -infinity<T> : longhand_log(x);
  return Kokkos::log(x);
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

__device__ __forceinline__ float newton_inverse_sqrt(float x) {
  float r;
  asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(r) : "f"(x));
  return __fmaf_rn(0.5F * r, __fmaf_rn(-x * r, r, 1), r);
}

__device__ __forceinline__ double newton_inverse_sqrt(double x) {
  double r;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(r) : "d"(x));
  const double error = __fma_rn(-x * r, r, 1);
  return __fma_rn(r * error, __fma_rn(error, 0.375, 0.5), r);
}
#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
