// Householder reflectors in LAPACK's form: H = I - tau v v^H, where v begins with a 1 that is not
// stored.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/execution/reflect.hpp>

namespace shoal::detail {

template <class Vector, class Rows>
SHOAL_INLINE constexpr Reflector<Vector, Rows> reflector(const typename Vector::Element& tau,
                                                         const Vector& v, int head, Rows tail) {
  return {tau, v, head, tail};
}

template <class Vector, class Rows>
SHOAL_INLINE constexpr auto adjoint_of(const Reflector<Vector, Rows>& H) {
  return reflector(conjugate(H.tau), H.v, H.head, H.tail);
}

// C H is the transpose of (the transpose of H) times (the transpose of C).
template <class Vector, class Rows>
SHOAL_INLINE constexpr auto transpose_of(const Reflector<Vector, Rows>& H) {
  return reflector(H.tau, conjugate_if<true>(H.v), H.head, H.tail);
}

// Finds the H for which H^H x is real at `head` and zero in the tail. That real number replaces
// x(head), and v replaces the tail.
template <class Executor, class Vector, class Rows>
SHOAL_INLINE constexpr auto make_reflector(const Executor& exec, const Vector& x, int head,
                                           Rows tail) {
  using T = typename Vector::Element;
  using Real = RealOf<T>;
  T alpha = x(head);
  Real tail_sum(0);
  for_each(tail, [&](int i) { tail_sum = plus_square(tail_sum, x(i)); });

  Scaling<Real> scaling{Real(1), Real(1)};
  if (any(!is_safe_sum(plus_square(tail_sum, alpha)))) [[unlikely]] {
    scaling = scaling_for_sum(plus_square(tail_sum, alpha));
    alpha = scaled(alpha, scaling.factor);
    tail_sum = Real(0);
    for_each(tail, [&](int i) { tail_sum = plus_square(tail_sum, scaled(x(i), scaling.factor)); });
  }

  // A user's scalar that is zero may carry a derivative, which only a true reflection clears.
  const auto is_identity =
      is_zero(tail_sum) && is_zero(IsUserScalar<T> ? real_part(alpha) : imaginary_part(alpha));
  const auto [length, inverse_length] =
      root_and_inverse(select(is_identity, Real(1), plus_square(tail_sum, alpha)));
  // Beta has the other sign than alpha, so that their difference does not cancel.
  const auto is_negative = real_part(alpha) < Real(0);
  const Real beta = select(is_negative, length, -length);
  const T difference = with_real_part(alpha, real_part(alpha) - beta);
  const T tau = scaled(difference, select(is_negative, -inverse_length, inverse_length));
  const T inverse = reciprocal(difference);

  exec.sync();
  exec.assign(x(head), T(select(is_identity, real_part(alpha), beta) * scaling.inverse));
  exec.for_all(tail, [&](int i) {
    x(i) = select(is_identity, as_element<T>(0), product(scaled(x(i), scaling.factor), inverse));
  });
  return reflector(select(is_identity, as_element<T>(0), tau), x, head, tail);
}

// Reflector k of a product that is stored below A's diagonal, or below its subdiagonal.
template <class Matrix, class Taus>
SHOAL_INLINE constexpr auto stored_reflector(const Matrix& A, const Taus& tau, int k,
                                             int below = 0) {
  return reflector(tau(k), column(A, k), k + below, A.rows().after(k + below));
}

// Q becomes the first columns of H(0) H(1) ... Going backward leaves the leading columns alone.
template <class Executor, class Matrix, class Taus, class Steps, class Result>
SHOAL_INLINE constexpr void form_product(const Executor& exec, const Matrix& A, const Taus& tau,
                                         Steps steps, const Result& Q, int below = 0) {
  make_identity(exec, Q);
  for_each<Direction::backward>(steps, [&](int k) {
    reflect(exec, stored_reflector(A, tau, k, below), Q, Q.cols().from(k + below));
  });
}

// One step toward Hessenberg form: A = H^H A H, in the given rows of A H.
template <class Executor, class Matrix, class Rows>
SHOAL_INLINE constexpr auto reduce_column(const Executor& exec, const Matrix& A, int k, Rows rows) {
  auto H = make_reflector(exec, column(A, k), k + 1, A.rows().after(k + 1));
  reflect(exec, adjoint_of(H), A, A.cols().after(k));
  reflect(exec, transpose_of(H), transpose(A), rows);
  return H;
}

}  // namespace shoal::detail
