// Forward and back substitution.
#pragma once

#include <shoal/algorithms/panels.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Overwrites B with the solution of A X = B, for the given triangle of A. A strict triangle has a
// unit diagonal.
template <Part Triangle, class Executor, class Matrix, class RightHandSides>
SHOAL_INLINE constexpr void substitute(const Executor& exec, const Matrix& A,
                                       const RightHandSides& B) {
  if constexpr (decltype(A.rows())::capacity == unbounded && is_in_memory<Executor>) {
    if (exec.template try_own_columns<Triangle>(A, B)) return;
  }
  constexpr bool forward = is_lower(Triangle);
  auto rows = A.rows();
  auto b = exec.distribute(B);
  const auto divide_by_diagonal = exec.tabulate(rows, [&](int i) { return Divisor(A(i, i)); });

  const auto step = [&](int k, auto panel) {
    if constexpr (!is_strict(Triangle)) exec.transform_row(b, k, divide_by_diagonal);
    auto X = exec.share_row(b, k, B.cols());
    const auto unsolved = forward ? rows.after(k) : rows.before(k);
    exec.subtract_product(b, panel.within(unsolved), B.cols(), A, X, One{k});
  };

  const auto finish_panel = [&](const auto& in_memory, auto panel) {
    const auto unsolved = forward ? rows.from(panel.end()) : rows.before(panel.begin);
    in_memory.subtract_product(B, unsolved, B.cols(), A, B, panel);
  };

  constexpr Direction way = forward ? Direction::forward : Direction::backward;
  sweep<way, typename Matrix::Element>(exec, rows, step, finish_panel);
  exec.template collect<Part::all>(b);
}

// The first diagonal entry by which substitution cannot divide.
template <Part Triangle, class Matrix>
SHOAL_INLINE constexpr auto diagonal_status(const Matrix& A) {
  Status<typename Matrix::Element> status(A.rows().begin);
  if constexpr (!is_strict(Triangle)) {
    for_each(A.rows(), [&](int k) {
      // A branch is cheaper on a CPU, and would keep a GPU's loads apart.
      const auto is_usable = is_usable_pivot(A(k, k));
      if (compiling_for_gpu || any(!is_usable)) status.record(k, is_usable);
    });
  }
  return status.code();
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
