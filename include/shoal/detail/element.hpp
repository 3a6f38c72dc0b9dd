// The arithmetic that algorithms use, for real and complex elements and for SIMD packs of either.
#pragma once

#include <shoal/detail/element_traits.hpp>
#include <shoal/detail/math.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T>
SHOAL_INLINE constexpr MaskOf<T> everywhere() {
  return RealOf<T>(0) < RealOf<T>(1);
}

template <class T, class Number>
SHOAL_INLINE constexpr T as_element(const Number& x) {
  using Real = RealOf<T>;
  if constexpr (requires { x.imag(); }) {
    static_assert(Complex<T>, "shoal: a complex number does not go with real operands");
    return T(static_cast<Real>(x.real()), static_cast<Real>(x.imag()));
  } else {
    return T(static_cast<Real>(x));
  }
}

// One matrix's part of an entry, a pivot or a status.
template <class Element>
SHOAL_INLINE constexpr auto lane(const Element& x, [[maybe_unused]] int index) {
  if constexpr (requires { x.parts; }) {
    return Kokkos::complex(lane(x.real(), index), lane(x.imag(), index));
  } else if constexpr (requires { x.lanes; }) {
    return x.lanes[index];
  } else {
    return x;
  }
}

template <class T>
SHOAL_INLINE constexpr RealOf<T> imaginary_part([[maybe_unused]] const T& x) {
  if constexpr (Complex<T>) return x.imag();
  else return T(0);
}

template <class T>
SHOAL_INLINE constexpr RealOf<T> real_part(const T& x) {
  if constexpr (Complex<T>) return x.real();
  else return x;
}

template <class T>
SHOAL_INLINE constexpr T with_real_part(const T& x, const RealOf<T>& real) {
  if constexpr (Complex<T>) return T(real, x.imag());
  else return real;
}

template <class T>
SHOAL_INLINE constexpr T conjugate(const T& x) {
  if constexpr (Complex<T>) return T(x.real(), -x.imag());
  else return x;
}

template <class T>
SHOAL_INLINE constexpr T negated(const T& x) {
  if constexpr (Complex<T>) return T(-x.real(), -x.imag());
  else return -x;
}

template <class T>
SHOAL_INLINE constexpr T plus(const T& a, const T& b) {
  if constexpr (Complex<T>) return T(a.real() + b.real(), a.imag() + b.imag());
  else return a + b;
}

template <class T>
SHOAL_INLINE constexpr T minus(const T& a, const T& b) {
  return plus(a, negated(b));
}

template <class T>
SHOAL_INLINE constexpr T nan_element() {
  using Scalar = ScalarOf<T>;
  const RealOf<T> nan(assumes_finite_math && !in_constant_expression()
                          ? hidden_bit_cast<Scalar>(Scalar{not_a_number<Scalar>})
                          : not_a_number<Scalar>);
  if constexpr (Complex<T>) return T(nan, nan);
  else return nan;
}

template <class Mask, Complex T>
SHOAL_INLINE constexpr T select(const Mask& mask, const T& if_true, const T& if_false) {
  return T(select(mask, if_true.real(), if_false.real()),
           select(mask, if_true.imag(), if_false.imag()));
}

// |re| + |im|: the measure by which LAPACK chooses pivots.
template <class T>
SHOAL_INLINE constexpr RealOf<T> magnitude(const T& x) {
  if constexpr (Complex<T>) return abs(x.real()) + abs(x.imag());
  else return abs(x);
}

// Whether only its bits can show that a real is NaN or infinite.
template <class Real>
concept IsAssumedFinite = assumes_finite_math && requires(Real x) { has_bits_below(x, 0); };

// A comparison of x that is false for NaN and infinity, as it stays under any compiler flags.
template <class Mask, class Real>
SHOAL_INLINE constexpr Mask if_finite(const Mask& comparison, [[maybe_unused]] const Real& x) {
  if constexpr (IsAssumedFinite<Real>) {
    if (!in_constant_expression())
      return has_bits_below(x, infinity_bits<ScalarOf<Real>>) && comparison;
  }
  return comparison;
}

template <class T>
SHOAL_INLINE constexpr auto is_zero(const T& x) {
  return if_finite(magnitude(x) == RealOf<T>(0), magnitude(x));
}

template <class T>
SHOAL_INLINE constexpr auto are_equal(const T& a, const T& b) {
  if constexpr (Complex<T>) return a.real() == b.real() && a.imag() == b.imag();
  else return a == b;
}

template <class T>
SHOAL_INLINE constexpr auto is_finite(const T& x) {
  if constexpr (Complex<T>) return is_finite(x.real()) && is_finite(x.imag());
  else return if_finite(abs(x) <= T(largest_finite<ScalarOf<T>>), x);
}

// Whether x is not NaN.
template <class T>
SHOAL_INLINE constexpr auto is_number(const T& x) {
  if constexpr (Complex<T>) {
    return is_number(x.real()) && is_number(x.imag());
  } else {
    if constexpr (IsAssumedFinite<T>) {
      if (!in_constant_expression()) return has_bits_below(x, infinity_bits<ScalarOf<T>> + 1);
    }
    return x == x;  // NOLINT(misc-redundant-expression)
  }
}

// The larger, or NaN if either is.
template <class Real>
SHOAL_INLINE constexpr Real max_or_nan(Real a, Real b) {
  if constexpr (IsAssumedFinite<Real>) a = select(is_number(b), a, b);
  return select(is_number(a), max(a, b), a);
}

// A weight in which NaN counts as heaviest, so that the first step that meets one reports it.
template <class Real>
SHOAL_INLINE constexpr Real heavy_if_nan(const Real& weight) {
  using Scalar = ScalarOf<Real>;
  if constexpr (IsAssumedFinite<Real>)
    return select(is_finite(weight), weight, Real(largest_finite<Scalar>));
  else return min(weight, Real(infinity<Scalar>));
}

template <class T>
SHOAL_INLINE constexpr T scaled(const T& x, const RealOf<T>& factor) {
  if constexpr (Complex<T>) return T(x.real() * factor, x.imag() * factor);
  else return x * factor;
}

// Complex products are spelled out: Kokkos's operators are not constexpr and take no packs.
template <class T>
SHOAL_INLINE constexpr T product(const T& a, const T& b) {
  if constexpr (Complex<T>) {
    return T(multiply_add(-a.imag(), b.imag(), a.real() * b.real()),
             multiply_add(a.imag(), b.real(), a.real() * b.imag()));
  } else {
    return a * b;
  }
}

// 1 if a equals `other`, and else a b.
template <class T>
SHOAL_INLINE constexpr T one_or_product(const T& a, const T& other, const T& b) {
  return select(are_equal(a, other), as_element<T>(1), product(a, b));
}

// c - a b
template <class T>
SHOAL_INLINE constexpr T minus_product(const T& c, const T& a, const T& b) {
  if constexpr (Complex<T>) {
    return T(multiply_add(a.imag(), b.imag(), multiply_add(-a.real(), b.real(), c.real())),
             multiply_add(-a.imag(), b.real(), multiply_add(-a.real(), b.imag(), c.imag())));
  } else {
    return multiply_add(-a, b, c);
  }
}

// c + a b
template <class T>
SHOAL_INLINE constexpr T plus_product(const T& c, const T& a, const T& b) {
  return minus_product(c, negated(a), b);
}

// sum + |x|^2
template <class T>
SHOAL_INLINE constexpr RealOf<T> plus_square(const RealOf<T>& sum, const T& x) {
  if constexpr (Complex<T>) return plus_square(plus_square(sum, x.real()), x.imag());
  else return multiply_add(x, x, sum);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
