// Eigenvectors for given values, from the Schur form of a matrix that has not been balanced. Their
// residual is as small as the values allow, however badly the matrix is scaled.
#pragma once

#include <shoal/algorithms/probe.hpp>
#include <shoal/algorithms/schur_vectors.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// For one thread and for matrices that have no strides.
template <class Target, class Source>
SHOAL_INLINE constexpr void copy_entries(const Target& Y, const Source& X) {
  for_each(Y.rows(), [&](int i) { for_each(Y.cols(), [&](int j) { Y(i, j) = X(i, j); }); });
}

template <class Matrix>
SHOAL_INLINE constexpr void start_as_identity(const Matrix& Z) {
  using T = typename Matrix::Element;
  for_each(Z.rows(), [&](int i) {
    for_each(Z.cols(), [&](int j) { Z(i, j) = as_element<T>(i == j ? 1 : 0); });
  });
}

// A unitary matrix in half the space: the tangents of the rotations that make it diagonal, each in
// the place of the entry that it clears.
template <class Matrix>
struct StoredRotations {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;

  Matrix tangents;

  // Z is left diagonal, unless the tangents lie in it.
  template <class Unitary>
  SHOAL_INLINE constexpr void take_from(const Unitary& Z) const {
    for_each(Z.cols(), [&](int j) {
      for_each<Direction::backward>(Z.rows().after(j), [&](int i) {
        const Rotation<T> exact = givens(Z(i - 1, j), Z(i, j));
        const T tangent = quotient(exact.s, max(exact.c, ulp<Real> * ulp<Real>));
        rotate_rows(with_tangent(tangent), Z, i - 1, Z.cols().from(j));
        tangents(i, j) = tangent;
      });
    });
  }

  template <class Vector>
  SHOAL_INLINE constexpr void multiply(const Vector& x) const {
    using C = typename Vector::Element;
    for_each<Direction::backward>(x.rows(), [&](int j) {
      for_each(x.rows().after(j), [&](int i) {
        const Rotation<T> rotation = with_tangent(tangents(i, j));
        C pair[] = {x(i - 1), x(i)};
        rotate_pair(rotation.c, negated(rotation.s), pair[0], pair[1]);
        x.set(i - 1, pair[0]);
        x.set(i, pair[1]);
      });
    });
  }

 private:
  SHOAL_INLINE static constexpr Rotation<T> with_tangent(const T& tangent) {
    return givens(as_element<T>(1), conjugate(tangent));
  }
};

// A step with the adjoint comes first, because it is the smallest singular vector of H - shift that
// has the least residual.
template <class Matrix, class Vector, class C = typename Vector::Element>
SHOAL_INLINE constexpr void iterate_inversely(const Matrix& H, const C& shift, const Vector& x) {
  const int n = H.rows().end;
  for_each(x.rows(), [&](int i) { x.set(i, C(probe<RealOf<C>>(i, x.column))); });
  solve_shifted(reversed(transpose(H)), shift, x, n, n, {});
  normalize(x);
  for (int i = 0; 2 * i < n; ++i) {
    const C early = x(i);
    const C late = x(n - 1 - i);
    x.set(i, conjugate(late));
    x.set(n - 1 - i, conjugate(early));
  }
  solve_shifted(H, shift, x, n, n, {});
}

// Finds the vectors in X for which is_wanted(vector). A is moderate, in the given unit, and is
// overwritten like Z. The tangents lie below a diagonal: Z's, or that of a complex A, and then X
// may be Z. Returns false at the limit of iterations.
template <class Matrix, class Real, class Values, class Vectors, class IsWanted>
SHOAL_OUT_OF_LINE constexpr bool vectors_by_inverse_iteration(const Matrix& A, Real unit,
                                                              const Values& w, const Vectors& X,
                                                              const Vectors& Z,
                                                              const IsWanted& is_wanted) {
  using T = typename Matrix::Element;
  start_as_identity(Z);
  const Range<> block = isolate_eigenvalues(A, Z);
  grade_downward(A, block, Z);
  if (!SchurForm(A, block, Z).reduce()) return false;

  const auto rotations = [&] {
    if constexpr (Complex<T>) return StoredRotations<Matrix>{A};
    else return StoredRotations<Vectors>{Z};
  }();
  rotations.take_from(Z);
  for_each(A.rows(), [&](int i) {
    for_each(A.cols().from(begins_pair(A, i - 1) ? i - 1 : i), [&](int j) {
      if (i != j)
        A(i, j) = product(product(polar_form(Z(i, i)).phase, A(i, j)),
                          conjugate(polar_form(Z(j, j)).phase));
    });
  });

  for_each_vector(w, X, [&](const auto& value, const auto& x) {
    if (!is_wanted(x)) return;
    iterate_inversely(A, quotient(value, unit), x);
    rotations.multiply(x);
    normalize(x);
  });
  return true;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
