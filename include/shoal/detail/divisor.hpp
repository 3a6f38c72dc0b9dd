#pragma once

#include <shoal/detail/element.hpp>

namespace shoal::detail {

// 1 / x, for any x of normal size.
template <class T>
SHOAL_INLINE constexpr T reciprocal(const T& x) {
  using Real = RealOf<T>;
  if constexpr (Complex<T>) {
    // An exact scaling keeps the sum of squares in range.
    using Scalar = ScalarOf<T>;
    constexpr int eighth = std::numeric_limits<Scalar>::max_exponent / 8;
    const Real size = magnitude(x);
    Real scale(1);
    scale = select(size < Real(power_of_two<Scalar, -3 * eighth>),
                   Real(power_of_two<Scalar, 5 * eighth>), scale);
    scale = select(size > Real(power_of_two<Scalar, 3 * eighth>),
                   Real(power_of_two<Scalar, -5 * eighth>), scale);
    const T z = scaled(x, scale);
    const Real inverse_square = Real(1) / (z.real() * z.real() + z.imag() * z.imag());
    return scaled(scaled(conjugate(z), inverse_square), scale);
  } else {
    return Real(1) / x;
  }
}

// Whether x is finite and large enough to have a reciprocal.
template <class T>
SHOAL_INLINE constexpr auto is_ordinary(const T& x) {
  const auto size = magnitude(x);
  return RealOf<T>(smallest_normal<ScalarOf<T>>) <= size && is_finite(size);
}

// The reciprocal of a subnormal overflows. Multiplying both sides of the fraction by this avoids
// it.
template <class T>
SHOAL_INLINE constexpr RealOf<T> lift_for(const T& divisor) {
  using Real = RealOf<T>;
  using Scalar = ScalarOf<T>;
  return select(magnitude(divisor) < Real(smallest_normal<Scalar>),
                Real(power_of_two<Scalar, std::numeric_limits<Scalar>::digits>), Real(1));
}

// Divides many values by one, at the price of a single division.
template <class T>
class Divisor {
 public:
  SHOAL_INLINE constexpr explicit Divisor(const T& divisor)
      : lift_(lift_for(divisor)), reciprocal_(reciprocal(scaled(divisor, lift_))) {}

  SHOAL_INLINE constexpr T operator()(const T& x) const {
    return product(scaled(x, lift_), reciprocal_);
  }

 private:
  RealOf<T> lift_;
  T reciprocal_;
};

}  // namespace shoal::detail
