#pragma once

#include <shoal/detail/element.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The largest size whose reciprocal is a normal number.
template <class Scalar>
inline constexpr Scalar largest_ordinary = 1 / smallest_normal<Scalar>;

// Whether both x and its reciprocal are normal numbers.
template <class T>
SHOAL_INLINE constexpr auto is_ordinary(const T& x) {
  const auto size = magnitude(x);
  return if_finite(RealOf<T>(smallest_normal<ScalarOf<T>>) <= size &&
                       size < RealOf<T>(largest_ordinary<ScalarOf<T>>),
                   size);
}

// The power of two that makes a finite, nonzero x ordinary.
template <class T>
SHOAL_INLINE constexpr RealOf<T> ordinary_scale(const T& x) {
  using Real = RealOf<T>;
  using Scalar = ScalarOf<T>;
  constexpr int digits = std::numeric_limits<Scalar>::digits;
  const Real scale = select(magnitude(x) < Real(1), Real(power_of_two<Scalar, digits>),
                            Real(power_of_two<Scalar, -4>));
  return select(is_ordinary(x), Real(1), scale);
}

// 1 / x, for an ordinary x.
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
    const Real inverse_square = reciprocal(multiply_add(z.real(), z.real(), z.imag() * z.imag()));
    return scaled(scaled(conjugate(z), inverse_square), scale);
  } else {
#if defined(__CUDA_ARCH__)
    if constexpr (IsBuiltIn<T>) {
      if (!in_constant_expression()) return newton_reciprocal(x);
    }
#endif
    return Real(1) / x;
  }
}

inline constexpr int short_column = 8;

// What an elimination divides a column by. The multiplier of an entry that equals the pivot must be
// exactly 1, or two equal rows would leave a pivot of rounding error. Its product with the inverse
// need not be.
template <class T>
struct Pivot {
  T value;
  T inverse;
  bool is_short = false;  // A CPU divides a short column faster than it compares and multiplies

  SHOAL_INLINE constexpr T multiplier(const T& x) const {
    if constexpr (IsUserScalar<T>) {
      return x / value;
    } else {
      if constexpr (std::floating_point<T> && !compiling_for_gpu) {
        if (is_short) return x / value;
      }
      return one_or_product(x, value, inverse);
    }
  }
};

// For an ordinary x.
template <class T>
SHOAL_INLINE constexpr Pivot<T> as_pivot(const T& x, bool is_short) {
  return {x, reciprocal(x), is_short};
}

// The multiplier of one x, for any finite, nonzero pivot.
template <class T>
SHOAL_INLINE constexpr T scaled_multiplier(const T& x, const T& pivot) {
  const auto scale = ordinary_scale(pivot);
  return as_pivot(scaled(pivot, scale), true).multiplier(scaled(x, scale));
}

// Divides many values by one, at the price of a single division.
template <class T>
class Divisor {
 public:
  Divisor() = default;
  SHOAL_INLINE constexpr explicit Divisor(const T& divisor)
      : scale_(compiling_for_gpu || any(!is_ordinary(divisor)) ? ordinary_scale(divisor)
                                                               : RealOf<T>(1)),
        reciprocal_(reciprocal(scaled(divisor, scale_))) {}

  SHOAL_INLINE constexpr T operator()(const T& x) const {
    return product(reciprocal_, scaled(x, scale_));
  }

 private:
  RealOf<T> scale_;
  T reciprocal_;
};

// x / divisor, for any finite, nonzero divisor. That may be real where x is complex.
template <class T, class Denominator>
SHOAL_INLINE constexpr T quotient(T x, Denominator divisor) {
  if (any(!is_ordinary(divisor))) [[unlikely]] {
    const auto scale = ordinary_scale(divisor);
    x = scaled(x, scale);
    divisor = scaled(divisor, scale);
  }
  if constexpr (std::same_as<T, Denominator>) return product(x, reciprocal(divisor));
  else return scaled(x, reciprocal(divisor));
}

template <class T>
SHOAL_INLINE constexpr T safe_reciprocal(const T& x) {
  return quotient(as_element<T>(1), x);
}

// A zero divisor would stop a constant expression, even where the quotient goes unused.
template <class T>
SHOAL_INLINE constexpr T one_if_zero(const T& x) {
  return select(is_zero(x), as_element<T>(1), x);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
