// Exact scalings that keep squares and products in range.
#pragma once

#include <shoal/detail/divisor.hpp>
#include <shoal/detail/simd.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Real, int Exponent>
SHOAL_INLINE constexpr Real two_to_the() {
  return Real(power_of_two<ScalarOf<Real>, Exponent>);
}

// The squares of any number of terms up to 2 to this power have a finite sum.
template <class Real>
inline constexpr int term_exponent = max_exponent<ScalarOf<Real>> / 2 - 20;

// sum + |x|^2 for an x of any size. The sum is then right if it is safe. A CPU can trap on an
// overflow, so unless it has an instruction that does not, x is capped.
template <class T>
SHOAL_INLINE constexpr RealOf<T> plus_unchecked_square(const RealOf<T>& sum, const T& x) {
  if constexpr (compiling_for_gpu) {
    return plus_square(sum, x);
  } else if constexpr (Complex<T>) {
    return plus_unchecked_square(plus_unchecked_square(sum, x.real()), x.imag());
  } else {
#if defined(__AVX512F__) && !defined(SHOAL_GPU_PASS)
    if constexpr (IsPack<T>) {
      return T(simd::plus_quiet_square<ScalarOf<T>>(sum.lanes, x.lanes));
    } else if constexpr (IsBuiltIn<T>) {
      if (!in_constant_expression()) return simd::plus_quiet_square(sum, x);
    }
#endif
    return plus_square(sum, min(two_to_the<T, term_exponent<T>>(), abs(x)));
  }
}

// A partial sum of such squares, capped so that adding up many of them cannot overflow either.
template <class Real>
SHOAL_INLINE constexpr Real addable(const Real& sum) {
  if constexpr (compiling_for_gpu) return sum;
  else return min(two_to_the<Real, 2 * term_exponent<Real>>(), sum);
}

template <class Real>
inline constexpr auto least_safe_sum = smallest_normal<ScalarOf<Real>> / ulp<ScalarOf<Real>>;

// Whether a sum of squares has neither reached the cap nor lost bits to underflow.
template <class Real>
SHOAL_INLINE constexpr auto is_safe_sum(const Real& sum) {
  return Real(least_safe_sum<Real>) <= sum && sum < two_to_the<Real, 2 * term_exponent<Real>>();
}

template <class Real>
struct Scaling {
  Real factor;
  Real inverse;
};

// What to multiply the terms by, for a sum of their squares that is safe or zero.
template <class Real>
SHOAL_INLINE constexpr Scaling<Real> scaling_for_sum(const Real& sum) {
  constexpr int exponent = max_exponent<ScalarOf<Real>> / 16 * 11;
  const Real up = select(is_safe_sum(sum), Real(1), two_to_the<Real, exponent>());
  const Real down = select(is_safe_sum(sum), Real(1), two_to_the<Real, -exponent>());
  return {select(sum < Real(1), up, down), select(sum < Real(1), down, up)};
}

// A 2-norm with no needless overflow or underflow. sum_squares(add) takes each term into its sums
// with sum = add(sum, term).
template <class Real, class SumSquares>
SHOAL_INLINE constexpr Real root_of_squares(const SumSquares& sum_squares) {
  const Real sum = sum_squares(
      [](const auto& so_far, const auto& x) { return plus_unchecked_square(so_far, x); });
  if (!any(!is_safe_sum(sum))) [[likely]]
    return sqrt(sum);
  const Scaling<Real> scaling = scaling_for_sum(sum);
  const auto add_scaled = [&]<class T>(const auto& so_far, const T& x) {
    return plus_square(so_far, scaled(x, RealOf<T>(scaling.factor)));
  };
  return sqrt(sum_squares(add_scaled)) * scaling.inverse;
}

template <class Real>
SHOAL_INLINE constexpr Real hypotenuse(const Real& a, const Real& b) {
  return root_of_squares<Real>([&](const auto& add) { return add(add(Real(0), a), b); });
}

template <class T>
SHOAL_INLINE constexpr RealOf<T> modulus(const T& x) {
  if constexpr (Complex<T>) return hypotenuse(x.real(), x.imag());
  else return abs(x);
}

// The root of a safe sum, and its reciprocal.
template <class Real>
SHOAL_INLINE constexpr Scaling<Real> root_and_inverse(const Real& sum) {
#if defined(__CUDA_ARCH__)
  if constexpr (IsBuiltIn<Real>) {
    if (!in_constant_expression()) {
      const Real inverse = newton_inverse_sqrt(sum);
      const Real root = sum * inverse;
      return {multiply_add(multiply_add(-root, root, sum), Real(0.5) * inverse, root), inverse};
    }
  }
#endif
  const Real root = sqrt(sum);
  return {root, Real(1) / root};
}

// The larger of |re| and |im|, which cannot overflow.
template <class T>
SHOAL_INLINE constexpr RealOf<T> largest_part(const T& x) {
  if constexpr (Complex<T>) return max_or_nan(abs(x.real()), abs(x.imag()));
  else return abs(x);
}

// Sizes within this many binary places of one can be multiplied several times over.
template <class Real>
inline constexpr int moderate_exponent = max_exponent<ScalarOf<Real>> / 16;

template <class Real>
SHOAL_INLINE constexpr auto is_moderate(const Real& size) {
  return if_finite(two_to_the<Real, -moderate_exponent<Real>>() <= size &&
                       size <= two_to_the<Real, moderate_exponent<Real>>(),
                   size);
}

// factor = 2^exponent
template <class Real>
struct PowerOfTwo {
  Real factor{1};
  Real exponent{0};
};

// The power of two that makes a positive size moderate, or nearly so if it is subnormal.
template <class Real, int Step = 8 * moderate_exponent<Real>>
SHOAL_INLINE constexpr PowerOfTwo<Real> moderating_power(const Real& size) {
  if constexpr (Step < moderate_exponent<Real>) {
    return {};
  } else {
    const auto is_large = two_to_the<Real, Step>() < size;
    const auto is_small = size < two_to_the<Real, -Step>();
    const Real factor = select(is_large, two_to_the<Real, -Step>(),
                               select(is_small, two_to_the<Real, Step>(), Real(1)));
    const Real exponent = select(is_large, Real(-Step), select(is_small, Real(Step), Real(0)));
    const PowerOfTwo<Real> rest = moderating_power<Real, Step / 2>(size * factor);
    return {factor * rest.factor, exponent + rest.exponent};
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
