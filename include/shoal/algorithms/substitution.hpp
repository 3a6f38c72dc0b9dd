// Forward and back substitution.
#pragma once

#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::detail {

// Overwrites B with the solution of A X = B, for the given triangle of A. A strict triangle has a
// unit diagonal.
template <Part Triangle, class Executor, class Matrix, class RightHandSides>
SHOAL_INLINE constexpr void substitute(const Executor& exec, const Matrix& A,
                                       const RightHandSides& B) {
  constexpr bool forward = is_lower(Triangle);
  const auto rows = A.rows();
  const auto b = exec.distribute(B);

  for_each<forward ? Direction::forward : Direction::backward>(rows, [&](int k) {
    if constexpr (!is_strict(Triangle)) {
      exec.transform_row(b, k, Divisor<typename Matrix::Element>(A(k, k)));
    }
    const auto solved_row = exec.share_row(b, k, B.cols());
    const auto unsolved = forward ? rows.after(k) : rows.before(k);
    exec.subtract_outer(b, unsolved, B.cols(), column(A, k), solved_row);
  });
}

// The first diagonal entry by which substitution cannot divide.
template <Part Triangle, class Matrix>
SHOAL_INLINE constexpr auto diagonal_status(const Matrix& A) {
  Status<typename Matrix::Element> status(A.rows().begin);
  if constexpr (!is_strict(Triangle)) {
    for_each(A.rows(), [&](int k) { status.record(k, is_usable_pivot(A(k, k))); });
  }
  return status.code();
}

}  // namespace shoal::detail
