// Singular values and vectors. A is work space. The status is 1 if A is not finite and 2 at the
// limit of iterations, and then the results are NaN.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/svd.hpp>

namespace shoal {

SHOAL_INLINE constexpr std::ptrdiff_t pseudo_inverse_work_size(std::ptrdiff_t m, std::ptrdiff_t n) {
  return detail::pseudo_inverse_work(m, n);
}

/// `invoke(A, s)` finds the singular values in descending order, and `invoke(A, U, s, Vt)` factors
/// A = U diag(s) Vt. The shapes of U and Vt choose between the thin and the full form.
SHOAL_KERNEL_LEVELS(SVD);

/// `invoke(A, X, work[, tolerance])` sets X to the pseudo-inverse, and returns a StatusAndRank.
SHOAL_KERNEL_LEVELS(PseudoInverse);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Values, class Info>
void svd(const Exec& exec, Matrices&& A, Values&& s, Info&& info) {
  detail::run_batch<detail::SVD>("shoal::batch::svd", exec, info, A, s);
}

template <class Exec, class Matrices, class Lefts, class Values, class Rights, class Info>
void svd(const Exec& exec, Matrices&& A, Lefts&& U, Values&& s, Rights&& Vt, Info&& info) {
  detail::run_batch<detail::SVD>("shoal::batch::svd", exec, info, A, U, s, Vt);
}

template <class Exec, class Matrices, class Results, class Work, class Info, class Ranks,
          class Tolerance = detail::DefaultTolerance>
void pseudo_inverse(const Exec& exec, Matrices&& A, Results&& X, Work&& work, Info&& info,
                    Ranks&& rank, Tolerance tolerance = {}) {
  detail::run_batch<detail::PseudoInverse>("shoal::batch::pseudo_inverse", exec,
                                           detail::indices_into(info, rank), A, X, work, tolerance);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
