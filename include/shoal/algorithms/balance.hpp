// The two exact similarities that precede the QR iteration on a general matrix.
#pragma once

#include <shoal/algorithms/norms.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Rows and columns i and j of A, and those columns of Z.
template <class Matrix, class Vectors>
SHOAL_INLINE constexpr void exchange_both(const Matrix& A, const Vectors& Z, int i, int j) {
  Serial{}.exchange(i, j, A, A.cols(), transpose(Z));
  Serial{}.exchange(i, j, transpose(A), A.rows());
}

// Permutes A until it is upper triangular outside the block that is returned, which is irreducible
// at its ends. Z's columns follow.
template <class Matrix, class Vectors>
SHOAL_INLINE constexpr Range<> isolate_eigenvalues(const Matrix& A, const Vectors& Z) {
  Range<> block = A.rows();
  const auto last_lone_row = [&](const auto& M) {
    for (int i = block.end - 1; i >= block.begin; --i) {
      int j = block.begin;
      while (j < block.end && (j == i || is_zero(M(i, j)))) ++j;
      if (j == block.end) return i;
    }
    return -1;
  };
  for (int i = 0; (i = last_lone_row(A)) >= 0;) exchange_both(A, Z, i, --block.end);
  for (int j = 0; (j = last_lone_row(transpose(A))) >= 0;) exchange_both(A, Z, j, block.begin++);
  return block;
}

// Permutes the block until its sizes descend, which is the order in which the QR iteration keeps
// the small entries of a matrix that is not balanced.
template <class Matrix, class Vectors>
SHOAL_INLINE constexpr void grade_downward(const Matrix& A, Range<> block, const Vectors& Z) {
  for_each(block, [&](int k) {
    const auto size = [&](int i) {
      return column_two_norm(A, block.from(k), i) + column_two_norm(transpose(A), block.from(k), i);
    };
    exchange_both(A, Z, k, Serial{}.heaviest_row(block.from(k), size));
  });
}

// Scales columns against rows by powers of two, which keeps the small eigenvalues of a badly scaled
// matrix. The norms count the diagonal, so a nearly triangular matrix is left alone. Calls
// on_scaling(i, factor) when column i has been multiplied, and row i divided.
template <class Matrix, class OnScaling>
SHOAL_INLINE constexpr void balance(const Matrix& A, const OnScaling& on_scaling) {
  using Real = RealOf<typename Matrix::Element>;
  constexpr Real farthest = power_of_two<Real, max_exponent<Real> / 2>;
  // A scaling spreads by one row in each pass.
  const int most_passes = 100 + 20 * A.rows().size();
  bool has_changed = true;
  for (int pass = 0; has_changed && pass < most_passes; ++pass) {
    has_changed = false;
    for_each(A.rows(), [&](int i) {
      const Real down = column_two_norm(A, A.rows(), i);
      const Real across = column_two_norm(transpose(A), A.cols(), i);
      if (down == 0 || across == 0) return;
      Real factor = 1;
      while (2 * down * factor < across / factor && factor < farthest) factor *= 2;
      while (down * factor > 2 * (across / factor) && 1 / farthest < factor) factor /= 2;
      if (down * factor + across / factor >= Real(0.95) * down + Real(0.95) * across) return;
      has_changed = true;
      for_each(A.rows(), [&](int j) {
        if (j == i) return;
        A(j, i) = scaled(A(j, i), factor);
        A(i, j) = scaled(A(i, j), 1 / factor);
      });
      on_scaling(i, factor);
    });
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
