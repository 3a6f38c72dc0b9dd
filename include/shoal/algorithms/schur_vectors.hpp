// Eigenvectors from a Schur form. Those of a real matrix are in LAPACK's real format: the two
// columns of a conjugate pair hold the real and the imaginary part of its first vector.
#pragma once

#include <shoal/algorithms/balanced_schur.hpp>
#include <shoal/detail/loose_complex.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Matrix>
struct StoredVector {
  using T = typename Matrix::Element;
  using Element = std::conditional_t<Complex<T>, T, LooseComplex<RealOf<T>>>;

  Matrix X;
  int column;
  bool is_pair;

  SHOAL_INLINE constexpr Range<> rows() const { return X.rows(); }

  SHOAL_INLINE constexpr Element operator()(int i, int = 0) const {
    if constexpr (Complex<T>) return X(i, column);
    else return Element(X(i, column), is_pair ? X(i, column + 1) : 0);
  }

  SHOAL_INLINE constexpr void set(int i, const Element& x) const {
    if constexpr (Complex<T>) {
      X(i, column) = x;
    } else {
      X(i, column) = x.real();
      if (is_pair) X(i, column + 1) = x.imag();
    }
  }
};

template <class Matrix>
SHOAL_INLINE constexpr StoredVector<Matrix> stored_vector(const Matrix& X, int column,
                                                          bool is_pair) {
  return {X, column, is_pair};
}

// Calls visit(value, vector) for each value that is not the second of a pair.
template <class Values, class Matrix, class Visit>
SHOAL_INLINE constexpr void for_each_vector(const Values& w, const Matrix& X, const Visit& visit) {
  for (int k = 0; k < w.rows().end; ++k) {
    auto x = stored_vector(X, k, !Complex<typename Matrix::Element> && w(k).imag() != 0);
    visit(as_element<typename decltype(x)::Element>(w(k)), x);
    if (x.is_pair) ++k;
  }
}

// As in LAPACK: of unit length, with the largest entry real.
template <class Vector>
SHOAL_OUT_OF_LINE constexpr void normalize(const Vector& v) {
  const int largest = Serial{}.heaviest_row(v.rows(), [&](int i) { return modulus(v(i)); });
  const auto phase = conjugate(polar_form(v(largest)).phase);
  const auto length = one_if_zero(column_two_norm(v, v.rows(), 0));
  for_each(v.rows(), [&](int i) { v.set(i, quotient(product(v(i), phase), length)); });
  v.set(largest, typename Vector::Element(v(largest).real()));
}

template <class Values, class Matrix>
SHOAL_INLINE constexpr void normalize_vectors(const Values& w, const Matrix& X) {
  for_each_vector(w, X, [](const auto&, const auto& x) { normalize(x); });
}

// Solves with the first rows and columns of H - shift, up to a factor that all `length` entries of
// x get. A repeated eigenvalue is moved by as much as rounding might have moved it: any less, and
// rounding errors would make the vectors of that value parallel.
template <class Matrix, class Vector, class C = typename Vector::Element>
SHOAL_OUT_OF_LINE constexpr void solve_shifted(const Matrix& H, const C& shift, const Vector& x,
                                               int unknowns, int length,
                                               const Noise<RealOf<C>>& noise) {
  using Real = RealOf<C>;
  const auto shifted = [&](int i, int j) {
    return minus(as_element<C>(H(i, j)), i == j ? shift : C{});
  };
  const auto divided = [&](int i, const C& a, const C& b) {
    const Real least =
        max(max(ulp<Real> * magnitude(shift), power_of_two<Real, -max_exponent<Real> / 2>),
            noise.rows.contains(i) ? noise.level : 0);
    if (noise.rows.contains(i) && max(magnitude(a), magnitude(b)) < 4 * noise.level) return C{};
    return quotient(a, magnitude(b) < least ? C(least) : b);
  };
  const auto remainder = [&](int i, int solved) {
    C sum = x(i);
    for (int j = solved; j < unknowns; ++j) sum = minus_product(sum, shifted(i, j), x(j));
    return sum;
  };
  // Each step can grow x by the reciprocal of `least`.
  const auto set_in_range = [&](int i, const C& entry) {
    x.set(i, entry);
    if (magnitude(entry) <= two_to_the<Real, moderate_exponent<Real>>()) return;
    for (int j = 0; j < length; ++j) x.set(j, quotient(x(j), magnitude(entry)));
  };

  for (int i = unknowns - 1; i >= 0; --i) {
    if (!begins_pair(H, i - 1)) {
      set_in_range(i, divided(i, remainder(i, i + 1), shifted(i, i)));
      continue;
    }
    const Rotation<C> rotation = givens(shifted(i - 1, i - 1), shifted(i, i - 1));
    C beside[] = {shifted(i - 1, i), shifted(i, i)};
    C sums[] = {remainder(i - 1, i + 1), remainder(i, i + 1)};
    rotate_pair(rotation.c, rotation.s, beside[0], beside[1]);
    rotate_pair(rotation.c, rotation.s, sums[0], sums[1]);
    x.set(i - 1, sums[0]);
    set_in_range(i, divided(i, sums[1], beside[1]));
    set_in_range(i - 1, divided(i, minus_product(x(i - 1), beside[0], x(i)), rotation.r));
    --i;
  }
}

// Calls visit(x, its length) with each eigenvector of H, from the last. It has taken the place of
// its own columns, which the earlier ones do not need.
template <class Matrix, class Real, class Visit>
SHOAL_INLINE constexpr void for_each_schur_vector(const Matrix& H, const Noise<Real>& noise,
                                                  const Visit& visit) {
  for (int end = H.rows().end; end > 0;) {
    const bool is_pair = begins_pair(H, end - 2);
    const int k = end - (is_pair ? 2 : 1);
    auto x = stored_vector(H, k, is_pair);
    using C = typename decltype(x)::Element;
    const C value = schur_value<C>(H, k);
    C own[] = {C(1), C(0)};
    if (is_pair) {
      const BlockValues<typename Matrix::Element> values(H, k);
      const Real size = magnitude(values.near) + values.spread + magnitude(H(k + 1, k));
      own[0] = quotient(C(real_part(values.near), values.spread), size);
      own[1] = quotient(as_element<C>(H(k + 1, k)), size);
      // A repeated real value that rounding has made a pair has any two vectors.
      if (size + magnitude(H(k, k + 1)) < 4 * noise.level) {
        own[0] = C(1);
        own[1] = C(0, 1);
      }
    }
    for (int i = 0; i < k; ++i) {
      C sum{};
      for (int j = k; j < end; ++j) sum = minus_product(sum, as_element<C>(H(i, j)), own[j - k]);
      x.set(i, sum);
    }
    for (int i = k; i < end; ++i) x.set(i, own[i - k]);
    solve_shifted(H, value, x, k, end, noise);
    visit(x, end);
    end = k;
  }
}

template <class Matrix, class Vector>
SHOAL_INLINE constexpr auto row_times(const Matrix& Z, int i, const Vector& x, int length) {
  using C = typename Vector::Element;
  C sum{};
  for (int j = 0; j < length; ++j) sum = plus_product(sum, as_element<C>(Z(i, j)), x(j));
  return sum;
}

// Z is multiplied by the eigenvectors of H, which is overwritten.
template <class Vectors, class Matrix, class Real>
SHOAL_OUT_OF_LINE constexpr void multiply_by_schur_vectors(const Vectors& Z, const Matrix& H,
                                                           const Noise<Real>& noise) {
  for_each_schur_vector(H, noise, [&](const auto& x, int length) {
    auto v = stored_vector(Z, x.column, x.is_pair);
    for_each(Z.rows(), [&](int i) { v.set(i, row_times(Z, i, x, length)); });
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
