// Cholesky factors, and the solution of Hermitian positive definite systems.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/cholesky.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(A)` factors A = L L^H in the lower triangle, and `invoke(A, upper)` factors A = U^H U in
/// the upper one. Returns 0, or the one-based first step whose pivot is not positive and finite.
SHOAL_KERNEL_LEVELS(Cholesky);

/// `invoke(A, B[, upper])` overwrites B with the solution, from the factor that Cholesky left in A.
SHOAL_KERNEL_LEVELS(SolveCholesky);

/// `invoke(A, B[, upper])` overwrites B with the solution of A X = B, and uses the triangle of A as
/// work space. The status is that of Cholesky. If it is not 0, B is NaN.
SHOAL_KERNEL_LEVELS(SolveSPD);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Info, class Triangle = Lower>
void cholesky(const Exec& exec, Matrices&& A, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::Cholesky>("shoal::batch::cholesky", exec, info, A, triangle);
}

/// A rank-2 A serves the whole batch of B.
template <class Exec, class Matrices, class RightHandSides, class Triangle = Lower>
void solve_cholesky(const Exec& exec, Matrices&& A, RightHandSides&& B, Triangle triangle = {}) {
  detail::run_batch<detail::SolveCholesky>("shoal::batch::solve_cholesky", exec, detail::no_results,
                                           A, B, triangle);
}

template <class Exec, class Matrices, class RightHandSides, class Info, class Triangle = Lower>
void solve_spd(const Exec& exec, Matrices&& A, RightHandSides&& B, Info&& info,
               Triangle triangle = {}) {
  detail::run_batch<detail::SolveSPD>("shoal::batch::solve_spd", exec, info, A, B, triangle);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
