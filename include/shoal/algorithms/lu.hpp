// Gaussian elimination.
#pragma once

#include <shoal/algorithms/panels.hpp>
#include <shoal/algorithms/pivoting.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// What column k of the given rows must be divided by. Scaling both sides of the division gives
// an extreme pivot a usable reciprocal.
template <class Executor, class Matrix, class Rows, class T>
SHOAL_INLINE constexpr Pivot<T> usable_pivot(const Executor& exec, const Matrix& A, Rows rows,
                                             int k, T pivot, bool is_short, Status<T>& status) {
  if (any(!is_ordinary(pivot))) [[unlikely]] {
    status.record(k, is_usable_pivot(pivot));
    pivot = one_if_zero(pivot);
    const auto scale = ordinary_scale(pivot);
    exec.for_own_rows(rows, [&](auto i) { A(i, k) = scaled(A(i, k), scale); });
    pivot = scaled(pivot, scale);
  }
  return as_pivot(pivot, is_short);
}

// Turns column k of the given rows into multipliers, and subtracts those multiples of U's row k.
template <class Executor, class Matrix, class Rows, class Cols, class Shared, class T>
SHOAL_INLINE constexpr void eliminate_column(const Executor& exec, const Matrix& A, Rows rows,
                                             Cols cols, const Shared& U, int k,
                                             const Pivot<T>& pivot) {
  exec.transform_column(A, rows, k, [&](const T& x) { return pivot.multiplier(x); });
  exec.subtract_product(A, rows, cols, A, U, One{k});
}

// Factors P A = L U in place, and takes B along: it becomes inverse(L) P B. If B has columns, L
// is not kept. A zero pivot is reported and passed over, so that the factors are always complete.
template <class Executor, class Matrix, class Pivoting, class Carried>
SHOAL_INLINE constexpr auto eliminate(Executor exec, const Matrix& A, const Pivoting& ready_pivot,
                                      const Carried& B) {
  using T = typename Matrix::Element;
  constexpr bool keeps_multipliers = !has_columns<Carried>;
  auto rows = A.rows();
  auto cols = A.cols();
  auto a = exec.distribute(A);
  auto b = exec.distribute(B);
  Status<T> status(rows.begin);

  const auto step = [&](int k, auto panel) {
    ready_pivot(exec, a, keeps_multipliers ? cols : cols.from(panel.depends_on(k)), b, k);
    auto U = exec.share_row(a, k, cols.from(k));
    auto Y = exec.share_row(b, k, B.cols());

    auto pivot =
        usable_pivot(exec, a, rows.after(k), k, T(U(k, k)), rows.has_at_most(short_column), status);
    eliminate_column(exec, a, rows.after(k), panel.within(cols.after(k)), U, k, pivot);
    exec.subtract_product(b, rows.after(k), B.cols(), a, Y, One{k});
  };

  const auto finish_panel = [&](const auto& in_memory, auto panel) {
    const auto right = cols.from(panel.end());
    // Complete the panel's rows of U, then update everything below them at once.
    in_memory.template solve_panel<Part::strictly_lower>(A, A, panel, right);
    in_memory.subtract_product(A, rows.from(panel.end()), right, A, A, panel);
  };

  sweep<Direction::forward, T>(exec, diagonal_indices(A), step, finish_panel);
  if constexpr (keeps_multipliers) {
    exec.template collect<Part::all, Part::strictly_lower>(a);
  } else {
    exec.template collect<Part::all>(b);
    exec.template collect<Part::upper>(a);
  }
  return status.code();
}

template <class Executor, class Matrix, class Pivoting>
SHOAL_INLINE constexpr auto factor_lu(const Executor& exec, const Matrix& A,
                                      const Pivoting& pivoting) {
  return eliminate(exec, A, pivoting, no_columns(A));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
