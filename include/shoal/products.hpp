// Matrix products and updates. With a beta of zero the target is not read, and with an alpha of
// zero the factors are not.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/products.hpp>

namespace shoal {

/// `invoke(alpha, A, B, beta, C)` sets C = alpha A B + beta C. A and B may be `transposed` or
/// `adjoint`.
SHOAL_KERNEL_LEVELS(Gemm);

/// `invoke(alpha, A, x, beta, y)` sets y = alpha A x + beta y. A may be `transposed` or `adjoint`.
SHOAL_KERNEL_LEVELS(Gemv);

/// `invoke(alpha, A, B, beta, C, options...)` sets C = alpha A B + beta C, or with `right` alpha B
/// A + beta C, from one triangle of A. B and C may be vectors.
SHOAL_KERNEL_LEVELS(MultiplySymmetric);

/// The same for a Hermitian A.
SHOAL_KERNEL_LEVELS(MultiplyHermitian);

/// `invoke(alpha, A, beta, C[, upper])` sets one triangle of C = alpha A A^T + beta C. A may be
/// `transposed` or `adjoint`.
SHOAL_KERNEL_LEVELS(UpdateSymmetric);

/// The same with A A^H, for real alpha and beta.
SHOAL_KERNEL_LEVELS(UpdateHermitian);

/// `invoke(alpha, x, y, A)` adds alpha x y^T to A, or with `adjoint(y)` alpha x y^H.
SHOAL_KERNEL_LEVELS(UpdateRankOne);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Alpha, class Lefts, class Rights, class Beta, class Targets>
void gemm(const Exec& exec, const Alpha& alpha, Lefts&& A, Rights&& B, const Beta& beta,
          Targets&& C) {
  detail::run_batch<detail::Gemm>("shoal::batch::gemm", exec, detail::no_results, alpha, A, B, beta,
                                  C);
}

template <class Exec, class Alpha, class Matrices, class Vectors, class Beta, class Targets>
void gemv(const Exec& exec, const Alpha& alpha, Matrices&& A, Vectors&& x, const Beta& beta,
          Targets&& y) {
  detail::run_batch<detail::Gemv>("shoal::batch::gemv", exec, detail::no_results, alpha, A, x, beta,
                                  y);
}

template <class Exec, class Alpha, class Matrices, class Factors, class Beta, class Targets,
          class... Options>
void multiply_symmetric(const Exec& exec, const Alpha& alpha, Matrices&& A, Factors&& B,
                        const Beta& beta, Targets&& C, Options... options) {
  detail::run_batch<detail::MultiplySymmetric>("shoal::batch::multiply_symmetric", exec,
                                               detail::no_results, alpha, A, B, beta, C,
                                               options...);
}

template <class Exec, class Alpha, class Matrices, class Factors, class Beta, class Targets,
          class... Options>
void multiply_hermitian(const Exec& exec, const Alpha& alpha, Matrices&& A, Factors&& B,
                        const Beta& beta, Targets&& C, Options... options) {
  detail::run_batch<detail::MultiplyHermitian>("shoal::batch::multiply_hermitian", exec,
                                               detail::no_results, alpha, A, B, beta, C,
                                               options...);
}

template <class Exec, class Alpha, class Matrices, class Beta, class Targets,
          class Triangle = Lower>
void update_symmetric(const Exec& exec, const Alpha& alpha, Matrices&& A, const Beta& beta,
                      Targets&& C, Triangle triangle = {}) {
  detail::run_batch<detail::UpdateSymmetric>("shoal::batch::update_symmetric", exec,
                                             detail::no_results, alpha, A, beta, C, triangle);
}

template <class Exec, class Alpha, class Matrices, class Beta, class Targets,
          class Triangle = Lower>
void update_hermitian(const Exec& exec, const Alpha& alpha, Matrices&& A, const Beta& beta,
                      Targets&& C, Triangle triangle = {}) {
  detail::run_batch<detail::UpdateHermitian>("shoal::batch::update_hermitian", exec,
                                             detail::no_results, alpha, A, beta, C, triangle);
}

template <class Exec, class Alpha, class Lefts, class Rights, class Matrices>
void update_rank_one(const Exec& exec, const Alpha& alpha, Lefts&& x, Rights&& y, Matrices&& A) {
  detail::run_batch<detail::UpdateRankOne>("shoal::batch::update_rank_one", exec,
                                           detail::no_results, alpha, x, y, A);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
