// The solution of triangular systems.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/triangular.hpp>

namespace shoal {

/// `invoke(A, B, options...)` overwrites B with the solution of A X = B, or with `right` of X A =
/// B. A may be `transposed(A)` or `adjoint(A)`; `lower` or `upper` names the triangle as it is
/// stored. Returns 0, or the one-based first diagonal entry that is zero or not finite, and then B
/// is NaN.
using SerialSolveTriangular = detail::SerialCall<detail::SolveTriangular>;
template <class Member>
using VectorSolveTriangular = detail::VectorCall<detail::SolveTriangular, Member>;
template <class Member>
using TeamSolveTriangular = detail::TeamCall<detail::SolveTriangular, Member>;
template <class Member>
using TeamVectorSolveTriangular = detail::TeamVectorCall<detail::SolveTriangular, Member>;

namespace batch {

/// A rank-2 A serves the whole batch of B.
template <class Exec, class Matrices, class RightHandSides, class Info, class... Options>
void solve_triangular(const Exec& exec, const Matrices& A, const RightHandSides& B,
                      const Info& info, Options... options) {
  detail::run_batch<detail::SolveTriangular>("shoal::batch::solve_triangular", exec, info, A, B,
                                             options...);
}

}  // namespace batch
}  // namespace shoal
