// Eigenvalues and right eigenvectors of any square matrix, for one thread. Both are complex.
//
// The values always come from the balanced matrix. So do the vectors, unless undoing the balance
// spoils their residual: then inverse iteration finds them again.
#pragma once

#include <shoal/algorithms/inverse_iteration.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The real or the imaginary parts of a complex matrix, as room for a real one.
template <class Matrix>
struct HalfOf {
  using Element = RealOf<typename Matrix::Element>;

  Matrix whole;
  bool is_imaginary;

  SHOAL_INLINE constexpr Range<> rows() const { return whole.rows(); }
  SHOAL_INLINE constexpr Range<> cols() const { return whole.cols(); }
  SHOAL_INLINE constexpr Element& operator()(int i, int j) const {
    return is_imaginary ? whole(i, j).imag() : whole(i, j).real();
  }
};

// Room for vectors of A's element type.
template <class Matrix, class Vectors>
SHOAL_INLINE constexpr auto room_in(const Vectors& V) {
  if constexpr (Complex<typename Matrix::Element>) return V;
  else return HalfOf<Vectors>{V, false};
}

// For a finite A, which is overwritten.
template <class Matrix, class Values>
SHOAL_INLINE constexpr bool find_eigenvalues(const Matrix& A, const Values& w) {
  return BalancedSchurForm(A, w, room_in<Matrix>(resized(w, Size{0}, Size{0}))).reduce(w);
}

// Checks each vector against the real A, and finds it again if its residual is not well under
// LAPACK's threshold. A and `spare` are overwritten.
template <class Matrix, class Values, class Vectors>
SHOAL_INLINE constexpr bool mend_real_vectors(const Matrix& A, const Values& w, const Vectors& X,
                                              const Vectors& spare) {
  using Real = typename Matrix::Element;
  constexpr Real mark = 2;  // No entry of a unit vector
  const int n = A.rows().end;
  const Real unit = moderate(Serial{}, A).undo;
  const Real allowed =
      max(Real(8), sqrt(Real(3 * n))) * ulp<Real> * largest_column_sum(Serial{}, A);
  bool is_any_spoiled = false;
  for_each_vector(w, X, [&](const auto& value, const auto& x) {
    if (!is_finite(value)) return;
    Real residual = 0;
    Real length = 0;
    for_each(x.rows(), [&](int i) {
      residual += modulus(minus_product(row_times(A, i, x, n), quotient(value, unit), x(i)));
      length += modulus(x(i));
    });
    if (residual < allowed * length) return;
    is_any_spoiled = true;
    X(0, x.column) = mark;
  });
  const auto is_marked = [&](const auto& x) { return X(0, x.column) == mark; };
  return !is_any_spoiled || vectors_by_inverse_iteration(A, unit, w, X, spare, is_marked);
}

// V has room for the vectors in the real format, and for a copy of A to check them against.
template <class Matrix, class Values, class Vectors>
  requires(!Complex<typename Matrix::Element>)
SHOAL_INLINE constexpr bool find_eigenvectors(const Matrix& A, const Values& w, const Vectors& V) {
  const HalfOf<Vectors> X{V, false};
  const HalfOf<Vectors> spare{V, true};
  copy_entries(spare, A);
  start_as_identity(X);
  BalancedSchurForm form(A, w, X);
  if (!form.reduce(w)) return false;
  multiply_by_schur_vectors(X, A, form.noise());
  normalize_vectors(w, X);
  if (form.may_spoil_vectors()) {
    copy_entries(A, spare);
    if (!mend_real_vectors(A, w, X, spare)) return false;
  }
  for_each_vector(w, X, [&](const auto&, const auto& x) {
    for_each(V.rows(), [&](int i) {
      const auto entry = as_element<typename Vectors::Element>(x(i));
      V(i, x.column) = entry;
      if (x.is_pair) V(i, x.column + 1) = conjugate(entry);
    });
  });
  return true;
}

// Balancing by D leaves a vector D y with a residual of about |D| |balanced A| |y| rounding units.
// This rehearses on a copy B, and follows a random row of D's in place of the vectors.
template <class Matrix>
SHOAL_INLINE constexpr bool is_safe_to_balance(const Matrix& B, const Matrix& row) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  const Real size = largest_part_in(Serial{}, B);
  const Matrix no_values = resized(row, Size{0}, Size{0});
  for_each(row.cols(),
           [&](int j) { row(0, j) = polar_form(T(probe<Real>(j), probe<Real>(j, 1))).phase; });
  BalancedSchurForm form(B, no_values, row);
  const Real largest = largest_modulus(Serial{}, row);
  bool is_mild = true;
  for_each(row.cols(), [&](int j) { is_mild = is_mild && largest < 5 * modulus(row(0, j)); });
  if (is_mild && !form.has_left_the_range()) return true;
  if (form.has_left_the_range() || !form.reduce(no_values)) return false;

  // In roots, which cannot overflow.
  const Real gain = sqrt(size) / sqrt(form.unit()) / sqrt(largest_part_in(Serial{}, B));
  bool is_safe = true;
  for_each_schur_vector(B, form.noise(), [&](const auto& y, int length) {
    const Real share =
        modulus(row_times(row, 0, y, length)) / largest / column_two_norm(y, Range<>{0, length}, 0);
    is_safe = is_safe && 1 < Real(1.5) * gain * sqrt(share);
  });
  return is_safe;
}

// A complex V has no room for a copy of A beside the vectors, so the choice is made beforehand.
template <class Matrix>
  requires Complex<typename Matrix::Element>
SHOAL_INLINE constexpr bool find_eigenvectors(const Matrix& A, const Matrix& w, const Matrix& V) {
  copy_entries(V, A);
  if (!is_safe_to_balance(V, transpose(w))) {
    copy_entries(V, A);
    const auto unit = moderate(Serial{}, A).undo;
    return find_eigenvalues(V, w) &&
           vectors_by_inverse_iteration(A, unit, w, V, V, [](const auto&) { return true; });
  }
  start_as_identity(V);
  BalancedSchurForm form(A, w, V);
  if (!form.reduce(w)) return false;
  multiply_by_schur_vectors(V, A, form.noise());
  normalize_vectors(w, V);
  return true;
}

// A is overwritten. There is one V or none.
template <class Matrix, class Values, class... Vectors>
SHOAL_INLINE constexpr int solve_general_eigen(const Matrix& A, const Values& w,
                                               const Vectors&... V) {
  if (A.rows().size() == 0) return 0;
  const auto converges = [&] {
    if constexpr (sizeof...(V) == 0) return find_eigenvalues(A, w);
    else return find_eigenvectors(A, w, V...);
  };
  const int status = !is_finite(largest_part_in(Serial{}, A)) ? input_not_finite
                     : converges()                            ? 0
                                                              : not_converged;
  poison_if_failed(Serial{}, w, status);
  (poison_if_failed(Serial{}, V, status), ...);
  return status;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
