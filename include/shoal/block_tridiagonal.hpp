// Block tridiagonal systems: m square blocks D(k) on the diagonal, with L(k) below and U(k) to the
// right of each but the last.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/block_tridiagonal.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(L, D, U, piv)` factors in D and U, with partial pivoting inside each diagonal block.
/// `invoke(L, D, U, piv, tiny)` first shifts each such block as AddRadial does. Returns 0, or the
/// one-based first row whose pivot is zero or not finite.
SHOAL_KERNEL_LEVELS(BlockTridiagonalLU);

/// `invoke(L, D, U, piv, B)` overwrites B with the solution, from those factors.
SHOAL_KERNEL_LEVELS(SolveBlockTridiagonalLU);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Belows, class Diagonals, class Aboves, class Pivots, class Tiny,
          class Info>
void block_tridiagonal_lu(const Exec& exec, Belows&& L, Diagonals&& D, Aboves&& U, Pivots&& piv,
                          const Tiny& tiny, Info&& info) {
  detail::run_batch<detail::BlockTridiagonalLU>("shoal::batch::block_tridiagonal_lu", exec, info, L,
                                                D, U, piv, tiny);
}

template <class Exec, class Belows, class Diagonals, class Aboves, class Pivots, class Info>
void block_tridiagonal_lu(const Exec& exec, Belows&& L, Diagonals&& D, Aboves&& U, Pivots&& piv,
                          Info&& info) {
  block_tridiagonal_lu(exec, L, D, U, piv, 0, info);
}

template <class Exec, class Belows, class Diagonals, class Aboves, class Pivots,
          class RightHandSides>
void solve_block_tridiagonal_lu(const Exec& exec, Belows&& L, Diagonals&& D, Aboves&& U,
                                Pivots&& piv, RightHandSides&& B) {
  detail::run_batch<detail::SolveBlockTridiagonalLU>("shoal::batch::solve_block_tridiagonal_lu",
                                                     exec, detail::no_results, L, D, U, piv, B);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
