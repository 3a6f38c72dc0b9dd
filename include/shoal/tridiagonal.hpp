// Tridiagonal systems, in LAPACK's storage: a diagonal d of n entries, and n - 1 below and above
// it.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/tridiagonal.hpp>

namespace shoal {

/// `invoke(dl, d, du, B)` overwrites B with the solution, with partial pivoting, and uses the
/// diagonals as work space. The status is that of LU. If it is not 0, B is NaN.
SHOAL_KERNEL_LEVELS(SolveTridiagonal);

/// `invoke(dl, d, du, du2, piv)` factors in place. du2 receives the n - 2 entries that exchanges
/// add to U.
SHOAL_KERNEL_LEVELS(TridiagonalLU);

/// `invoke(dl, d, du, du2, piv, B)` solves with those factors. `transposed(d)` or `adjoint(d)`
/// selects that system.
SHOAL_KERNEL_LEVELS(SolveTridiagonalLU);

/// `invoke(d, e, B)` solves a positive definite system, where d is real and e lies below it. Both
/// are work space. The status is that of Cholesky. If it is not 0, B is NaN.
SHOAL_KERNEL_LEVELS(SolveTridiagonalSPD);

/// `invoke(d, e)` factors such a matrix in place as L D L^H.
SHOAL_KERNEL_LEVELS(TridiagonalLDL);

/// `invoke(d, e, B)` solves with those factors.
SHOAL_KERNEL_LEVELS(SolveTridiagonalLDL);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Belows, class Diagonals, class Aboves, class RightHandSides, class Info>
void solve_tridiagonal(const Exec& exec, Belows&& dl, Diagonals&& d, Aboves&& du,
                       RightHandSides&& B, Info&& info) {
  detail::run_batch<detail::SolveTridiagonal>("shoal::batch::solve_tridiagonal", exec, info, dl, d,
                                              du, B);
}

template <class Exec, class Belows, class Diagonals, class Aboves, class Fills, class Pivots,
          class Info>
void tridiagonal_lu(const Exec& exec, Belows&& dl, Diagonals&& d, Aboves&& du, Fills&& du2,
                    Pivots&& piv, Info&& info) {
  detail::run_batch<detail::TridiagonalLU>("shoal::batch::tridiagonal_lu", exec, info, dl, d, du,
                                           du2, piv);
}

template <class Exec, class Belows, class Diagonals, class Aboves, class Fills, class Pivots,
          class RightHandSides>
void solve_tridiagonal_lu(const Exec& exec, Belows&& dl, Diagonals&& d, Aboves&& du, Fills&& du2,
                          Pivots&& piv, RightHandSides&& B) {
  detail::run_batch<detail::SolveTridiagonalLU>("shoal::batch::solve_tridiagonal_lu", exec,
                                                detail::no_results, dl, d, du, du2, piv, B);
}

template <class Exec, class Diagonals, class Belows, class RightHandSides, class Info>
void solve_tridiagonal_spd(const Exec& exec, Diagonals&& d, Belows&& e, RightHandSides&& B,
                           Info&& info) {
  detail::run_batch<detail::SolveTridiagonalSPD>("shoal::batch::solve_tridiagonal_spd", exec, info,
                                                 d, e, B);
}

template <class Exec, class Diagonals, class Belows, class Info>
void tridiagonal_ldl(const Exec& exec, Diagonals&& d, Belows&& e, Info&& info) {
  detail::run_batch<detail::TridiagonalLDL>("shoal::batch::tridiagonal_ldl", exec, info, d, e);
}

template <class Exec, class Diagonals, class Belows, class RightHandSides>
void solve_tridiagonal_ldl(const Exec& exec, Diagonals&& d, Belows&& e, RightHandSides&& B) {
  detail::run_batch<detail::SolveTridiagonalLDL>("shoal::batch::solve_tridiagonal_ldl", exec,
                                                 detail::no_results, d, e, B);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
