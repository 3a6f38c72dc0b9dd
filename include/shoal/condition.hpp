// Estimates of 1 / (|A| |inverse(A)|) in the 1-norm. They are zero for a singular matrix, and for
// one that is not finite.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/condition.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

SHOAL_INLINE constexpr std::ptrdiff_t condition_work_size(std::ptrdiff_t n) { return n; }

/// `invoke(A, norm, work)` takes the factors that LU left in A, and the `one_norm` of the original.
/// For the infinity norm, pass that norm and `transposed(A)`.
SHOAL_KERNEL_LEVELS(ReciprocalConditionLU);

/// `invoke(A, norm, work[, upper])` takes the factor that Cholesky left in A.
SHOAL_KERNEL_LEVELS(ReciprocalConditionCholesky);

/// `invoke(A, work, options...)` takes the `lower` or `upper` triangle, which may have a
/// `unit_diagonal`.
SHOAL_KERNEL_LEVELS(ReciprocalConditionTriangular);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Norms, class Work, class Results>
void reciprocal_condition_lu(const Exec& exec, Matrices&& A, Norms&& norm, Work&& work,
                             Results&& result) {
  detail::run_batch<detail::ReciprocalConditionLU>("shoal::batch::reciprocal_condition_lu", exec,
                                                   detail::values_into(result), A, norm, work);
}

template <class Exec, class Matrices, class Norms, class Work, class Results,
          class Triangle = Lower>
void reciprocal_condition_cholesky(const Exec& exec, Matrices&& A, Norms&& norm, Work&& work,
                                   Results&& result, Triangle triangle = {}) {
  detail::run_batch<detail::ReciprocalConditionCholesky>(
      "shoal::batch::reciprocal_condition_cholesky", exec, detail::values_into(result), A, norm,
      work, triangle);
}

template <class Exec, class Matrices, class Work, class Results, class... Options>
void reciprocal_condition_triangular(const Exec& exec, Matrices&& A, Work&& work, Results&& result,
                                     Options... options) {
  detail::run_batch<detail::ReciprocalConditionTriangular>(
      "shoal::batch::reciprocal_condition_triangular", exec, detail::values_into(result), A, work,
      options...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
