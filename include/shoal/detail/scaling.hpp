// Exact scalings that keep squares and products in range.
#pragma once

#include <shoal/detail/divisor.hpp>

namespace shoal::detail {

template <class Real, int Exponent>
SHOAL_INLINE constexpr Real two_to_the() {
  return Real(power_of_two<ScalarOf<Real>, Exponent>);
}

// Whether a sum of squares has neither overflowed nor lost bits to underflow.
template <class Real>
SHOAL_INLINE constexpr auto is_safe_sum(const Real& sum) {
  using Scalar = ScalarOf<Real>;
  return Real(smallest_normal<Scalar> / ulp<Scalar>) <= sum && sum < Real(largest_ordinary<Scalar>);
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

// A 2-norm with no needless overflow or underflow. sum_squares(scale) adds up the squares of
// scale(term).
template <class Real, class SumSquares>
SHOAL_INLINE constexpr Real root_of_squares(const SumSquares& sum_squares) {
  const Real sum = sum_squares([](const auto& x) { return x; });
  if (!any(!is_safe_sum(sum))) [[likely]]
    return sqrt(sum);
  const Scaling<Real> scaling = scaling_for_sum(sum);
  return sqrt(sum_squares([&](const auto& x) { return scaled(x, scaling.factor); })) *
         scaling.inverse;
}

template <class Real>
SHOAL_INLINE constexpr Real hypotenuse(const Real& a, const Real& b) {
  return root_of_squares<Real>(
      [&](const auto& scale) { return plus_square(scale(a) * scale(a), scale(b)); });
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

}  // namespace shoal::detail
