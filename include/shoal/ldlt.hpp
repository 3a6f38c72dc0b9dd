// Symmetric and Hermitian indefinite matrices.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/ldlt.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(A, piv[, upper])` factors one triangle of a symmetric A with 1 x 1 and 2 x 2 pivots, as
/// LAPACK's sytrf does. Returns 0, or the one-based column of the first pivot that is zero or not
/// finite.
SHOAL_KERNEL_LEVELS(LDLT);

/// The same for a Hermitian A.
SHOAL_KERNEL_LEVELS(LDLH);

/// `invoke(A, piv, B[, upper])` overwrites B with the solution, from the factors that LDLT left in
/// A.
SHOAL_KERNEL_LEVELS(SolveLDLT);

/// The same after LDLH.
SHOAL_KERNEL_LEVELS(SolveLDLH);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Pivots, class Info, class Triangle = Lower>
void ldlt(const Exec& exec, Matrices&& A, Pivots&& piv, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::LDLT>("shoal::batch::ldlt", exec, info, A, piv, triangle);
}

template <class Exec, class Matrices, class Pivots, class Info, class Triangle = Lower>
void ldlh(const Exec& exec, Matrices&& A, Pivots&& piv, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::LDLH>("shoal::batch::ldlh", exec, info, A, piv, triangle);
}

template <class Exec, class Matrices, class Pivots, class RightHandSides, class Triangle = Lower>
void solve_ldlt(const Exec& exec, Matrices&& A, Pivots&& piv, RightHandSides&& B,
                Triangle triangle = {}) {
  detail::run_batch<detail::SolveLDLT>("shoal::batch::solve_ldlt", exec, detail::no_results, A, piv,
                                       B, triangle);
}

template <class Exec, class Matrices, class Pivots, class RightHandSides, class Triangle = Lower>
void solve_ldlh(const Exec& exec, Matrices&& A, Pivots&& piv, RightHandSides&& B,
                Triangle triangle = {}) {
  detail::run_batch<detail::SolveLDLH>("shoal::batch::solve_ldlh", exec, detail::no_results, A, piv,
                                       B, triangle);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
