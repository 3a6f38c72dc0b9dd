// Inverses, in place. The status is that of the factorization. If it is not 0, the result is NaN.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/inverse.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(A)` inverts A with partial pivoting, up to order 512.
SHOAL_KERNEL_LEVELS(Inverse);

/// `invoke(A, piv)` starts from the factors that LU left in A. Leave out piv after LUNoPivot.
SHOAL_KERNEL_LEVELS(InverseLU);

/// `invoke(A[, upper])` replaces one triangle of a positive definite A with that of its inverse.
SHOAL_KERNEL_LEVELS(InverseSPD);

/// The same, from the factor that Cholesky left in A.
SHOAL_KERNEL_LEVELS(InverseCholesky);

/// `invoke(A, options...)` inverts the `lower` or `upper` triangle, which may have a
/// `unit_diagonal`.
SHOAL_KERNEL_LEVELS(InverseTriangular);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Info>
void inverse(const Exec& exec, Matrices&& A, Info&& info) {
  detail::run_batch<detail::Inverse>("shoal::batch::inverse", exec, info, A);
}

template <class Exec, class Matrices, class Pivots, class Info>
void inverse_lu(const Exec& exec, Matrices&& A, Pivots&& piv, Info&& info) {
  detail::run_batch<detail::InverseLU>("shoal::batch::inverse_lu", exec, info, A, piv);
}

template <class Exec, class Matrices, class Info>
void inverse_lu(const Exec& exec, Matrices&& A, Info&& info) {
  detail::run_batch<detail::InverseLU>("shoal::batch::inverse_lu", exec, info, A);
}

template <class Exec, class Matrices, class Info, class Triangle = Lower>
void inverse_spd(const Exec& exec, Matrices&& A, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::InverseSPD>("shoal::batch::inverse_spd", exec, info, A, triangle);
}

template <class Exec, class Matrices, class Info, class Triangle = Lower>
void inverse_cholesky(const Exec& exec, Matrices&& A, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::InverseCholesky>("shoal::batch::inverse_cholesky", exec, info, A,
                                             triangle);
}

template <class Exec, class Matrices, class Info, class... Options>
void inverse_triangular(const Exec& exec, Matrices&& A, Info&& info, Options... options) {
  detail::run_batch<detail::InverseTriangular>("shoal::batch::inverse_triangular", exec, info, A,
                                               options...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
