// Eigenvalues and right eigenvectors from the Schur form, for one thread. Both are complex.
#pragma once

#include <shoal/algorithms/schur.hpp>

namespace shoal::detail {

template <class Matrix>
SHOAL_INLINE constexpr bool begins_pair(const Matrix& H, int k) {
  return k >= 0 && k + 1 < H.rows().end && !is_zero(H(k + 1, k));
}

// The first of a pair has the positive imaginary part.
template <class C, class Matrix>
SHOAL_INLINE constexpr C schur_value(const Matrix& H, int k) {
  const int first = begins_pair(H, k - 1) ? k - 1 : k;
  if (!begins_pair(H, first)) return as_element<C>(H(k, k));
  const BlockValues<typename Matrix::Element> values(H, first);
  return C(real_part(plus(H(first + 1, first + 1), values.near)),
           k == first ? values.spread : -values.spread);
}

// The eigenvector x of H for the value at k, by back substitution. Returns how many entries it has.
template <class Matrix, class Vector>
SHOAL_INLINE constexpr int schur_vector(const Matrix& H, int k, const Vector& x) {
  using C = typename Vector::Element;
  using Real = RealOf<C>;
  const C value = schur_value<C>(H, k);
  const auto shifted = [&](int i, int j) {
    return minus(as_element<C>(H(i, j)), i == j ? value : C{});
  };
  // A repeated eigenvalue is moved by as much as rounding might have moved it.
  const Real least = max(ulp<Real> * magnitude(value), power_of_two<Real, -max_exponent<Real> / 2>);
  const auto divided = [&](const C& a, const C& b) {
    return quotient(a, magnitude(b) < least ? C(least) : b);
  };

  const int length = k + (begins_pair(H, k) ? 2 : 1);
  x(k) = C(1);
  if (begins_pair(H, k)) {
    const BlockValues<typename Matrix::Element> values(H, k);
    x(k) = C(real_part(values.near), values.spread);
    x(k + 1) = as_element<C>(H(k + 1, k));
  }
  const auto remainder = [&](int i, int solved) {
    C sum{};
    for (int j = solved; j < length; ++j) sum = minus_product(sum, shifted(i, j), x(j));
    return sum;
  };
  // Each step can grow x by the reciprocal of `least`.
  const auto keep_in_range = [&](int solved) {
    Real largest = 0;
    for (int j = solved; j < length; ++j) largest = max(magnitude(x(j)), largest);
    if (is_moderate(largest)) return;
    for (int j = solved; j < length; ++j) x(j) = quotient(x(j), largest);
  };

  for (int i = k - 1; i >= 0; --i) {
    keep_in_range(i + 1);
    if (!begins_pair(H, i - 1)) {
      x(i) = divided(remainder(i, i + 1), shifted(i, i));
      continue;
    }
    const Rotation<C> rotation = givens(shifted(i - 1, i - 1), shifted(i, i - 1));
    C beside[] = {shifted(i - 1, i), shifted(i, i)};
    C sums[] = {remainder(i - 1, i + 1), remainder(i, i + 1)};
    rotate_pair(rotation.c, rotation.s, beside[0], beside[1]);
    rotate_pair(rotation.c, rotation.s, sums[0], sums[1]);
    x(i) = divided(sums[1], beside[1]);
    x(i - 1) = divided(minus_product(sums[0], beside[0], x(i)), rotation.r);
    --i;
  }
  keep_in_range(0);
  return length;
}

// As in LAPACK: of unit length, with the largest entry real.
template <class Vector>
SHOAL_INLINE constexpr void normalize(const Vector& v) {
  const int largest = Serial{}.heaviest_row(v.rows(), [&](int i) { return modulus(v(i)); });
  const auto phase = conjugate(polar_form(v(largest)).phase);
  const auto length = column_two_norm(v, v.rows(), 0);
  for_each(v.rows(), [&](int i) { v(i) = quotient(product(v(i), phase), length); });
  v(largest) = typename Vector::Element(v(largest).real());
}

// Replaces the Schur vectors in V, from the last, because each needs those before it.
template <class Matrix, class Vectors, class Scratch>
SHOAL_INLINE constexpr void eigenvectors_from_schur(const Matrix& H, const Vectors& V,
                                                    const Scratch& x) {
  using C = typename Vectors::Element;
  for (int k = H.rows().end - 1; k >= 0; --k) {
    if (begins_pair(H, k - 1)) continue;
    const int length = schur_vector(H, k, x);
    for_each(V.rows(), [&](int i) {
      C sum{};
      for (int j = 0; j < length; ++j) sum = plus_product(sum, V(i, j), x(j));
      V(i, k) = sum;
    });
    normalize(column(V, k));
    if (begins_pair(H, k)) for_each(V.rows(), [&](int i) { V(i, k + 1) = conjugate(V(i, k)); });
  }
}

// For a real H. In reverse order its transpose is a Schur form too, and that order conjugates each
// pair, as left vectors need.
template <class Matrix, class Vectors, class Scratch>
SHOAL_INLINE constexpr void left_eigenvectors_from_schur(const Matrix& H, const Vectors& V,
                                                         const Scratch& x) {
  eigenvectors_from_schur(reversed(transpose(H)), transpose(upside_down(transpose(V))), x);
}

// A is overwritten. V may have no columns, and holds the Schur vectors during on_schur_form().
// Until the end, w is work space.
template <class Matrix, class Values, class Vectors, class OnSchurForm>
SHOAL_INLINE constexpr int solve_general_eigen(const Matrix& A, const Values& w, const Vectors& V,
                                               const OnSchurForm& on_schur_form) {
  using T = typename Matrix::Element;
  using C = typename Values::Element;
  const auto input = moderate(Serial{}, A);
  // Undoing the balance can magnify the error in a vector until no digit of it is right.
  if constexpr (has_columns<Vectors>) make_identity(Serial{}, V);
  else balance(A);

  const auto Z = [&] {
    if constexpr (Complex<T>) return V;
    else return real_parts(V);
  }();
  const bool has_converged = SchurForm(A, Z).reduce();
  const int status = !input.is_finite ? input_not_finite : has_converged ? 0 : not_converged;
  on_schur_form();
  if (has_columns<Vectors> && status == 0) eigenvectors_from_schur(A, V, w);
  for_each(w.rows(), [&](int k) { w(k) = scaled(schur_value<C>(A, k), input.undo); });
  poison_if_failed(Serial{}, w, status);
  poison_if_failed(Serial{}, V, status);
  return status;
}

}  // namespace shoal::detail
