// Inverses, in place.
#pragma once

#include <shoal/algorithms/pivoting.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>
#include <shoal/execution/jordan.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Gauss-Jordan elimination, with the pivots and the status of LU.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto invert(Executor exec, const Matrix& A) {
  using T = typename Matrix::Element;
  auto a = exec.distribute(A);
  JordanSteps<decltype(a)> steps(exec, a);
  Status<T> status(A.rows().begin);
  // Each step divides a whole column, which is twice as much as in LU.
  const bool is_short = A.rows().has_at_most(short_column / 2);

  for_each(A.rows(), [&](int k) {
    const auto p = partial_pivoting()(exec, a, A.cols(), no_columns(A), k);
    auto U = exec.share_row(a, k, A.cols());
    Pivot<T> pivot{U(k, k), {}, is_short};
    if (may_compute_ahead()) pivot = as_pivot(pivot.value, is_short);
    if (any(!is_ordinary(pivot.value))) [[unlikely]] {
      status.record(k, is_usable_pivot(pivot.value));
      pivot = {one_if_zero(pivot.value), safe_reciprocal(one_if_zero(pivot.value)), is_short};
    } else if (!may_compute_ahead()) {
      pivot = as_pivot(pivot.value, is_short);
    }
    steps.take(exec, a, U, k, p, pivot);
  });
  steps.finish(exec, a);
  return status.code();
}

// From the L and U in A to the inverse of their product.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr void invert_lu_factors(const Executor& exec, const Matrix& A) {
  for_each(A.rows(), [&](int k) {
    jordan_step<true>(exec, A, k,
                      Pivot<typename Matrix::Element>{A(k, k), safe_reciprocal(A(k, k))});
  });
}

// Substitution on the identity, whose columns take the place of the triangle's as those are used.
template <Part Triangle, class Executor, class Matrix>
SHOAL_INLINE constexpr void invert_triangle(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  constexpr bool forward = is_lower(Triangle);
  for_each<forward ? Direction::forward : Direction::backward>(A.rows(), [&](int k) {
    const auto solved = forward ? A.cols().before(k) : A.cols().after(k);
    const auto unsolved = forward ? A.rows().after(k) : A.rows().before(k);
    T inverse = as_element<T>(1);
    if constexpr (!is_strict(Triangle)) {
      inverse = safe_reciprocal(A(k, k));
      exec.for_all(solved, [&](int j) { A(k, j) = product(A(k, j), inverse); });
      exec.assign(A(k, k), inverse);
    }
    exec.for_all(unsolved, [&](int i) {
      const T multiplier = A(i, k);
      subtract_row(A, i, solved, multiplier, k);
      A(i, k) = negated(product(multiplier, inverse));
    });
  });
}

// From the L in A's lower triangle to that triangle of the inverse of L L^H, which is X^H X for the
// inverse X of L.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr void invert_cholesky_factor(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  invert_triangle<Part::lower>(exec, A);
  for_each(A.rows(), [&](int k) {
    const auto diagonal = real_part(A(k, k));
    exec.for_all(A.rows().before(k), [&](int i) {
      const T weight = conjugate(A(k, i));
      subtract_row(A, i, A.cols().before(i), negated(weight), k);
      A(i, i) = T(plus_square(real_part(A(i, i)), weight));
    });
    exec.for_all(A.cols().before(k + 1), [&](int j) { A(k, j) = scaled(A(k, j), diagonal); });
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
