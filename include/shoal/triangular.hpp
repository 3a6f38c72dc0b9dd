// Solving and multiplying with a triangular matrix.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/triangular.hpp>

namespace shoal {

/// `invoke(A, B, options...)` overwrites B with the solution of A X = B, or with `right` of X A =
/// B. A may be `transposed(A)` or `adjoint(A)`; `lower` or `upper` names the triangle as it is
/// stored. Returns 0, or the one-based first diagonal entry that is zero or not finite, and then B
/// is NaN.
SHOAL_KERNEL_LEVELS(SolveTriangular);

/// `invoke(alpha, A, B, options...)` sets B = alpha A B, or with `right` alpha B A. A and the
/// options are as above.
SHOAL_KERNEL_LEVELS(MultiplyTriangular);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Alpha, class Matrices, class Targets, class... Options>
void multiply_triangular(const Exec& exec, const Alpha& alpha, Matrices&& A, Targets&& B,
                         Options... options) {
  detail::run_batch<detail::MultiplyTriangular>("shoal::batch::multiply_triangular", exec,
                                                detail::no_results, alpha, A, B, options...);
}

/// A rank-2 A serves the whole batch of B.
template <class Exec, class Matrices, class RightHandSides, class Info, class... Options>
void solve_triangular(const Exec& exec, Matrices&& A, RightHandSides&& B, Info&& info,
                      Options... options) {
  detail::run_batch<detail::SolveTriangular>("shoal::batch::solve_triangular", exec, info, A, B,
                                             options...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
