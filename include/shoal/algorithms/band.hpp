// Band matrices in LAPACK's storage, where each column of A is a column of AB.
#pragma once

#include <shoal/algorithms/lu.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/row_update.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A as an ordinary matrix, of which only the band may be touched. Its diagonal is the given row.
template <class Ref>
SHOAL_INLINE constexpr auto band_matrix(const Ref& AB, int diagonal_row, Size rows) {
  const Size cols = AB.col_extent;
  return matrix_ref(AB.data + (cols > 0 ? diagonal_row * AB.row_stride : 0), rows, cols,
                    AB.row_stride + 0, AB.col_stride - AB.row_stride);
}

// Exchanges widen U by `below` diagonals. As in LAPACK, they are not applied to earlier columns.
template <class Executor, class Matrix, class Pivots>
SHOAL_INLINE constexpr auto factor_band_lu(Executor exec, const Matrix& A, int below, int above,
                                           const Pivots& piv) {
  using T = typename Matrix::Element;
  const int rows = A.rows().end;
  exec.for_all(A.cols(), [&](int j) {
    for (int i = max(j - above - below, 0); i < min(j - above, rows); ++i)
      A(i, j) = as_element<T>(0);
  });

  Status<T> status(0);
  for_each(diagonal_indices(A), [&](int k) {
    auto top = resized(A, Size{min(rows, k + below + 1)}, A.col_extent);
    const Range<> cols{k, min(A.cols().end, k + below + above + 1)};
    partial_pivoting(piv)(exec, top, cols, no_columns(top), k);
    auto pivot =
        usable_pivot(exec, A, top.rows().after(k), k, A(k, k), below < short_column, status);
    exec.for_all(top.rows().after(k), [&](int i) {
      const T multiplier = pivot.multiplier(A(i, k));
      A(i, k) = multiplier;
      subtract_row(A, i, cols.after(k), multiplier, k);
    });
  });
  return status.code();
}

// A band is too narrow to share out, so each worker takes whole right-hand sides.
template <class Executor, class RightHandSides, class Solve>
SHOAL_INLINE constexpr void solve_by_columns(const Executor& exec, const RightHandSides& B,
                                             const Solve& solve) {
  exec.for_all(B.cols(),
               [&](int j) { solve(column(resized(B, Size(B.row_extent), B.col_extent), j)); });
}

template <Part Triangle, class Matrix, class Vector>
SHOAL_INLINE constexpr void substitute_in_band(const Matrix& A, int width, const Vector& x) {
  substitute<Triangle>(InBand<Serial>{{}, width}, A, x);
}

template <bool Transpose, class Matrix, class Pivots, class Vector>
SHOAL_INLINE constexpr void solve_with_band_lu(const Matrix& A, int below, int above,
                                               const Pivots& piv, const Vector& x,
                                               const char* complaint) {
  using T = typename Vector::Element;
  const int n = A.rows().end;
  const auto reach = [&](int k) { return Range<>{k, min(n, k + below + 1)}; };
  const auto exchange = [&](int k) {
    const auto top = resized(x, Size{reach(k).end}, Fixed<1>{});
    Serial{}.exchange(k, checked_index<T>(piv(k), reach(k), complaint), top, top.cols());
  };
  if constexpr (Transpose) {
    substitute_in_band<Part::lower>(transpose(A), below + above, x);
    for (int k = n - 1; k >= 0; --k) {
      T sum = x(k);
      for_each(reach(k).after(k), [&](int i) { sum = minus_product(sum, T(A(i, k)), x(i)); });
      x(k) = sum;
      exchange(k);
    }
  } else {
    for (int k = 0; k < n; ++k) {
      exchange(k);
      Serial{}.subtract_product(x, reach(k).after(k), x.cols(), A, x, One{k});
    }
    substitute_in_band<Part::upper>(A, below + above, x);
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
