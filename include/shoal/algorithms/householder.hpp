// Householder reflectors in LAPACK's form: H = I - tau v v^H, where v begins with a 1 that is not
// stored.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/detail/sums.hpp>
#include <shoal/execution/reflect.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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
  if constexpr (!Complex<T> && !IsUserScalar<T>) {
    if (tail.size() == 0) return reflector(T(0), x, head, tail);
  }
  T alpha = x(head);
  const auto sum_tail = [&](const auto& add) {
    return sum_over(tail, [&](auto rows) {
      Real sum(0);
      for_each(rows, [&](int i) { sum = add(sum, x(i)); });
      return rows.size() < tail.size() ? addable(sum) : sum;
    });
  };
  Real tail_sum = sum_tail(
      [](const Real& so_far, const T& entry) { return plus_unchecked_square(so_far, entry); });
  Real sum = plus_unchecked_square(tail_sum, alpha);

  Scaling<Real> scaling{Real(1), Real(1)};
  if (any(!is_safe_sum(sum))) [[unlikely]] {
    scaling = scaling_for_sum(sum);
    alpha = scaled(alpha, scaling.factor);
    tail_sum = sum_tail([&](const Real& so_far, const T& entry) {
      return plus_square(so_far, scaled(entry, scaling.factor));
    });
    sum = plus_square(tail_sum, alpha);
  }

  // A user's scalar that is zero may carry a derivative, which only a true reflection clears.
  const auto is_identity =
      is_zero(tail_sum) && is_zero(IsUserScalar<T> ? real_part(alpha) : imaginary_part(alpha));
  const auto [length, inverse_length] = root_and_inverse(select(is_identity, Real(1), sum));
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
