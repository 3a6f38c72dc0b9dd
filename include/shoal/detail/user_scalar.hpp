// How Shoal sees a user's own real type, such as a number that carries derivatives.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/traits.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Each operation is evaluated at once, so no algorithm holds an expression template.
template <class T>
struct __attribute__((may_alias)) Boxed {
  T value;

  // A scalar's own default need not be zero.
  SHOAL_INLINE Boxed() : Boxed(0) {}
  SHOAL_INLINE explicit Boxed(const T& x) : value(x) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  SHOAL_INLINE Boxed(Number x)  // NOLINT(*-explicit-*): numbers mix with scalars
      : value(static_cast<typename scalar_traits<T>::real_type>(x)) {}

  SHOAL_INLINE operator const T&() const { return value; }  // NOLINT(*-explicit-*)

  // For a row number that was kept in work space. A scalar need not offer more than comparisons.
  SHOAL_INLINE explicit operator int() const {
    int count = 0;
    while (Boxed(count) < *this) ++count;
    return count;
  }

  // NOLINTBEGIN(*-macro-parentheses)
#define SHOAL_BOXED_OPERATOR(op)                                          \
  friend SHOAL_CALLED Boxed operator op(const Boxed& a, const Boxed& b) { \
    return Boxed(T(a.value op b.value));                                  \
  }                                                                       \
  SHOAL_INLINE Boxed& operator op## = (const Boxed& b) { return *this = *this op b; }
  // NOLINTEND(*-macro-parentheses)
  SHOAL_BOXED_OPERATOR(+)
  SHOAL_BOXED_OPERATOR(-)
  SHOAL_BOXED_OPERATOR(*)
  SHOAL_BOXED_OPERATOR(/)
#undef SHOAL_BOXED_OPERATOR

  friend SHOAL_CALLED Boxed operator-(const Boxed& a) { return Boxed(T(-a.value)); }
  friend SHOAL_CALLED Boxed multiply_add(const Boxed& a, const Boxed& b, const Boxed& c) {
    return Boxed(T(a.value * b.value + c.value));
  }
  friend SHOAL_CALLED Boxed sqrt(const Boxed& a) { return Boxed(T(sqrt(a.value))); }
  friend SHOAL_CALLED Boxed log(const Boxed& a) { return Boxed(T(log(a.value))); }
  friend SHOAL_CALLED Boxed abs(const Boxed& a) { return a < Boxed(0) ? -a : a; }
  friend SHOAL_CALLED Boxed select(bool condition, const Boxed& if_true, const Boxed& if_false) {
    return condition ? if_true : if_false;
  }

  friend SHOAL_INLINE bool operator==(const Boxed& a, const Boxed& b) { return a.value == b.value; }
  friend SHOAL_INLINE bool operator<(const Boxed& a, const Boxed& b) { return a.value < b.value; }
  friend SHOAL_INLINE bool operator<=(const Boxed& a, const Boxed& b) { return a < b || a == b; }
  friend SHOAL_INLINE bool operator>(const Boxed& a, const Boxed& b) { return b < a; }
};

// An alpha or a beta. A scalar that compares equal to zero may still carry a derivative, so only a
// built-in zero lets a routine skip an operand.
template <class T>
struct BoxedNumber {
  Boxed<T> boxed;
  bool is_built_in;

  template <class Number>
  SHOAL_INLINE explicit BoxedNumber(const Number& x)
      : boxed(x), is_built_in(std::is_arithmetic_v<Number>) {}

  SHOAL_INLINE explicit operator Boxed<T>() const { return boxed; }
  friend SHOAL_INLINE bool is_zero(const BoxedNumber& x) {
    return x.is_built_in && x.boxed == Boxed<T>(0);
  }
};

template <class T>
struct ElementTraits<Boxed<T>> {
  using Real = Boxed<T>;
  using Scalar = typename scalar_traits<T>::real_type;
  using Index = int;
  static constexpr bool stays_in_place = true;
};

template <class T>
struct NumberType<Boxed<T>> {
  using Type = BoxedNumber<T>;
};

template <class T>
  requires requires { typename scalar_traits<T>::real_type; }
struct Working<T> {
  using Type = Boxed<T>;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
