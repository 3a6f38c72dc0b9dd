// One worker's update of one row.
#pragma once

#include <shoal/execution/runs.hpp>
#include <shoal/execution/turns.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Whether a row of this length is better taken in SIMD runs.
template <class Matrix>
SHOAL_INLINE constexpr bool has_long_rows(const Matrix& A, int length) {
  return !in_constant_expression() && A.col_stride == 1 && length >= 16;
}

// Row i of A loses a multiple of row k, in the given columns.
template <class Matrix, class Cols, class T>
SHOAL_INLINE constexpr void subtract_row(const Matrix& A, int i, Cols cols, const T& multiplier,
                                         int k) {
  if constexpr (has_simd_runs<T> && Cols::capacity == unbounded) {
    if (has_long_rows(A, cols.size())) {
      using Run = SimdRun<T>;
      for_each_run<Run>(cols, [&](int j, Range<> valid) {
        Run::store(A, i, j, valid,
                   Run::subtract(Run::load(A, i, j, valid), multiplier,
                                 Run::as_factor(Run::load(A, k, j, valid))));
      });
      return;
    }
  }
  in_batches(
      cols, [&](int j) { return minus_product(A(i, j), multiplier, A(k, j)); },
      [&](int j, const T& entry) { A(i, j) = entry; });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
