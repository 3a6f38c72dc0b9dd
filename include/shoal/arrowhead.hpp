// Arrowhead systems: square blocks A(k) on the diagonal, a last block column of C(k), a last block
// row of R(k), and E in the corner.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/arrowhead.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// The entries of work that both routines need, for blocks and a border of these orders.
SHOAL_INLINE constexpr std::ptrdiff_t arrowhead_work_size(std::ptrdiff_t block,
                                                          std::ptrdiff_t border) {
  return detail::arrowhead_work(block, border);
}

/// `invoke(A, C, R, E, S, piv, work)` factors each A(k) in place and the Schur complement in S,
/// with partial pivoting. Returns 0, or the one-based first row whose pivot is zero or not finite.
SHOAL_KERNEL_LEVELS(ArrowheadLU);

/// `invoke(A, C, R, E, S, piv, B, work)` overwrites B with the solution, checked and refined. If it
/// cannot be made backward stable, the status is the order of the system plus one, and B is NaN.
SHOAL_KERNEL_LEVELS(SolveArrowheadLU);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Diagonals, class Columns, class Rows, class Corners, class Schurs,
          class Pivots, class Work, class Info>
void arrowhead_lu(const Exec& exec, Diagonals&& A, Columns&& C, Rows&& R, Corners&& E, Schurs&& S,
                  Pivots&& piv, Work&& work, Info&& info) {
  detail::run_batch<detail::ArrowheadLU>("shoal::batch::arrowhead_lu", exec, info, A, C, R, E, S,
                                         piv, work);
}

template <class Exec, class Diagonals, class Columns, class Rows, class Corners, class Schurs,
          class Pivots, class RightHandSides, class Work, class Info>
void solve_arrowhead_lu(const Exec& exec, Diagonals&& A, Columns&& C, Rows&& R, Corners&& E,
                        Schurs&& S, Pivots&& piv, RightHandSides&& B, Work&& work, Info&& info) {
  detail::run_batch<detail::SolveArrowheadLU>("shoal::batch::solve_arrowhead_lu", exec, info, A, C,
                                              R, E, S, piv, B, work);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
