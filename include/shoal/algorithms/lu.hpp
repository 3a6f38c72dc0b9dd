// Gaussian elimination.
#pragma once

#include <shoal/algorithms/pivoting.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>

namespace shoal::detail {

// Factors P A = L U in place, and takes B along: it becomes inverse(L) P B. If B has columns, L
// is not kept. A zero pivot is reported and passed over, so that the factors are always complete.
template <class Executor, class Matrix, class Pivoting, class Carried>
SHOAL_INLINE constexpr auto eliminate(Executor exec, const Matrix& A, const Pivoting& ready_pivot,
                                      const Carried& B) {
  using T = typename Matrix::Element;
  const auto rows = A.rows();
  const auto cols = A.cols();
  const auto a = exec.distribute(A);
  const auto b = exec.distribute(B);
  Status<T> status(rows.begin);

  for_each(diagonal_indices(A), [&](int k) {
    ready_pivot(exec, a, b, k);
    const auto pivot_row = exec.share_row(a, k, cols.from(k));
    const auto carried_row = exec.share_row(b, k, B.cols());

    T pivot = pivot_row(k);
    if (any(!is_ordinary(pivot))) [[unlikely]] {
      status.record(k, is_usable_pivot(pivot));
      const auto lift = lift_for(pivot);
      exec.for_own_rows(rows.after(k), [&](auto i) { a(i, k) = scaled(a(i, k), lift); });
      pivot = select(is_zero(pivot), T(RealOf<T>(1)), scaled(pivot, lift));
    }
    const T inverse = reciprocal(pivot);

    exec.transform_column(a, rows.after(k), k, [&](const T& x) { return product(x, inverse); });
    exec.subtract_outer(a, rows.after(k), cols.after(k), column(a, k), pivot_row);
    exec.subtract_outer(b, rows.after(k), B.cols(), column(a, k), carried_row);
  });

  if constexpr (decltype(B.cols())::capacity == 0) exec.template collect<Part::strictly_lower>(a);
  return status.code();
}

template <class Executor, class Matrix, class Pivoting>
SHOAL_INLINE constexpr auto factor_lu(const Executor& exec, const Matrix& A,
                                      const Pivoting& pivoting) {
  return eliminate(exec, A, pivoting, resized(A, A.row_extent, Fixed<0>{}));
}

}  // namespace shoal::detail
