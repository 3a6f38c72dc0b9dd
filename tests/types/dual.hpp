// A number with one derivative. Its operators give expressions that refer to their operands, as
// those of Sacado do, so a kept expression or a mixed ?: fails.
#pragma once

#include <Kokkos_Core.hpp>

namespace dual {

template <class Derived>
struct Expression {  // NOLINT(*-crtp-*): as in Sacado
  KOKKOS_FUNCTION double value() const { return static_cast<const Derived&>(*this).own_value(); }
  KOKKOS_FUNCTION double slope() const { return static_cast<const Derived&>(*this).own_slope(); }
};

struct Dual : Expression<Dual> {
  using value_type = double;

  double x = 0;
  double dx = 0;

  Dual() = default;
  // NOLINTBEGIN(*-explicit-*)
  KOKKOS_FUNCTION Dual(double at, double derivative = 0) : x(at), dx(derivative) {}
  template <class E>
  KOKKOS_FUNCTION Dual(const Expression<E>& e) : x(e.value()), dx(e.slope()) {}
  // NOLINTEND(*-explicit-*)

  KOKKOS_FUNCTION double own_value() const { return x; }
  KOKKOS_FUNCTION double own_slope() const { return dx; }
};

template <char Sign, class A, class B>
struct Binary : Expression<Binary<Sign, A, B>> {
  const Expression<A>& a;
  const Expression<B>& b;

  KOKKOS_FUNCTION double own_value() const {
    if (Sign == '+') return a.value() + b.value();
    if (Sign == '-') return a.value() - b.value();
    return Sign == '*' ? a.value() * b.value() : a.value() / b.value();
  }
  KOKKOS_FUNCTION double own_slope() const {
    if (Sign == '+') return a.slope() + b.slope();
    if (Sign == '-') return a.slope() - b.slope();
    return Sign == '*' ? a.slope() * b.value() + a.value() * b.slope()
                       : (a.slope() - own_value() * b.slope()) / b.value();
  }
};

// NOLINTBEGIN(*-macro-parentheses)
#define DUAL_OPERATOR(op)                                                            \
  template <class A, class B>                                                        \
  KOKKOS_FUNCTION auto operator op(const Expression<A>& a, const Expression<B>& b) { \
    return Binary<#op[0], A, B>{{}, a, b};                                           \
  }
// NOLINTEND(*-macro-parentheses)
DUAL_OPERATOR(+)
DUAL_OPERATOR(-)
DUAL_OPERATOR(*)
DUAL_OPERATOR(/)
#undef DUAL_OPERATOR

KOKKOS_INLINE_FUNCTION Dual operator-(const Dual& a) { return {-a.x, -a.dx}; }
KOKKOS_INLINE_FUNCTION bool operator==(const Dual& a, const Dual& b) { return a.x == b.x; }
KOKKOS_INLINE_FUNCTION bool operator<(const Dual& a, const Dual& b) { return a.x < b.x; }
KOKKOS_INLINE_FUNCTION Dual sqrt(const Dual& a) {
  return {Kokkos::sqrt(a.x), a.dx / (2 * Kokkos::sqrt(a.x))};
}

}  // namespace dual
