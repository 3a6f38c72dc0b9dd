// Eigenvalues and eigenvectors. All of A is work space. The status is 1 if A is not finite and 2 at
// the limit of iterations, and then the results are NaN.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/eigen.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(A, w[, V][, upper])` reads one triangle of a symmetric or Hermitian A. The real w
/// receives the eigenvalues in ascending order, and the columns of V their vectors.
SHOAL_KERNEL_LEVELS(SymmetricEigen);

/// `invoke(A, w[, V])` takes any square A. The complex w receives the eigenvalues, and the columns
/// of the complex V their right vectors.
using SerialGeneralEigen = detail::SerialCall<detail::GeneralEigen>;

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Values, class Vectors, class Info,
          detail::IsTriangle Triangle = Lower>
  requires(!detail::IsTriangle<std::remove_cvref_t<Info>>)
void symmetric_eigen(const Exec& exec, Matrices&& A, Values&& w, Vectors&& V, Info&& info,
                     Triangle triangle = {}) {
  detail::run_batch<detail::SymmetricEigen>("shoal::batch::symmetric_eigen", exec, info, A, w, V,
                                            triangle);
}

template <class Exec, class Matrices, class Values, class Info, detail::IsTriangle Triangle = Lower>
void symmetric_eigen(const Exec& exec, Matrices&& A, Values&& w, Info&& info,
                     Triangle triangle = {}) {
  detail::run_batch<detail::SymmetricEigen>("shoal::batch::symmetric_eigen", exec, info, A, w,
                                            triangle);
}

template <class Exec, class Matrices, class Values, class Vectors, class Info>
void general_eigen(const Exec& exec, Matrices&& A, Values&& w, Vectors&& V, Info&& info) {
  detail::run_batch<detail::GeneralEigen>("shoal::batch::general_eigen", exec, info, A, w, V);
}

template <class Exec, class Matrices, class Values, class Info>
void general_eigen(const Exec& exec, Matrices&& A, Values&& w, Info&& info) {
  detail::run_batch<detail::GeneralEigen>("shoal::batch::general_eigen", exec, info, A, w);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
