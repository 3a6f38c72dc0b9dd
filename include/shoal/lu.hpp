// LU factors, and the solution of general systems.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/lu.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal {

/// `invoke(A, piv)` factors P A = L U in place with partial pivoting. Step k exchanged rows k and
/// piv(k). Returns 0, or the one-based first step whose pivot is zero or not finite.
SHOAL_KERNEL_LEVELS(LU);

/// `invoke(A)` factors A = L U in place. `invoke(A, tiny)` moves each pivot away from zero by
/// |tiny| as elimination reaches it. The status is that of LU.
SHOAL_KERNEL_LEVELS(LUNoPivot);

/// `invoke(A, piv, B)` overwrites B with the solution, from the factors that LU left in A. Leave
/// out piv after LUNoPivot. A may be `transposed(A)` or `adjoint(A)`.
SHOAL_KERNEL_LEVELS(SolveLU);

/// `invoke(A, B)` overwrites B with the solution of A X = B, and uses A as work space. The status
/// is that of LU. If it is not 0, B is NaN.
SHOAL_KERNEL_LEVELS(Solve);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Pivots, class Info>
void lu(const Exec& exec, Matrices&& A, Pivots&& piv, Info&& info) {
  detail::run_batch<detail::LU>("shoal::batch::lu", exec, info, A, piv);
}

template <class Exec, class Matrices, class Info>
void lu_no_pivot(const Exec& exec, Matrices&& A, Info&& info) {
  detail::run_batch<detail::LUNoPivot>("shoal::batch::lu_no_pivot", exec, info, A);
}

template <class Exec, class Matrices, class Tiny, class Info>
void lu_no_pivot(const Exec& exec, Matrices&& A, const Tiny& tiny, Info&& info) {
  detail::run_batch<detail::LUNoPivot>("shoal::batch::lu_no_pivot", exec, info, A, tiny);
}

/// A rank-2 A with a rank-1 piv serves the whole batch of B.
template <class Exec, class Matrices, class Pivots, class RightHandSides>
void solve_lu(const Exec& exec, Matrices&& A, Pivots&& piv, RightHandSides&& B) {
  detail::run_batch<detail::SolveLU>("shoal::batch::solve_lu", exec, detail::no_results, A, piv, B);
}

template <class Exec, class Matrices, class RightHandSides>
void solve_lu(const Exec& exec, Matrices&& A, RightHandSides&& B) {
  detail::run_batch<detail::SolveLU>("shoal::batch::solve_lu", exec, detail::no_results, A, B);
}

template <class Exec, class Matrices, class RightHandSides, class Info>
void solve(const Exec& exec, Matrices&& A, RightHandSides&& B, Info&& info) {
  detail::run_batch<detail::Solve>("shoal::batch::solve", exec, info, A, B);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
