// Determinants. No intermediate product overflows or underflows.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/determinant.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(A)` returns the determinant, and uses A as work space.
SHOAL_KERNEL_LEVELS(Determinant);

/// The same as a SignAndLog.
SHOAL_KERNEL_LEVELS(LogDeterminant);

/// `invoke(A, piv)` starts from the factors that LU left in A. Leave out piv after LUNoPivot.
SHOAL_KERNEL_LEVELS(DeterminantLU);

/// The same as a SignAndLog.
SHOAL_KERNEL_LEVELS(LogDeterminantLU);

/// `invoke(A)` starts from the factor that Cholesky left in either triangle. The result is real.
SHOAL_KERNEL_LEVELS(DeterminantCholesky);

/// The logarithm of that, as one number.
SHOAL_KERNEL_LEVELS(LogDeterminantCholesky);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Results>
void determinant(const Exec& exec, Matrices&& A, Results&& result) {
  detail::run_batch<detail::Determinant>("shoal::batch::determinant", exec,
                                         detail::values_into(result), A);
}

template <class Exec, class Matrices, class Signs, class Logs>
void log_determinant(const Exec& exec, Matrices&& A, Signs&& sign, Logs&& log) {
  detail::run_batch<detail::LogDeterminant>("shoal::batch::log_determinant", exec,
                                            detail::values_into(sign, log), A);
}

template <class Exec, class Matrices, class Pivots, class Results>
void determinant_lu(const Exec& exec, Matrices&& A, Pivots&& piv, Results&& result) {
  detail::run_batch<detail::DeterminantLU>("shoal::batch::determinant_lu", exec,
                                           detail::values_into(result), A, piv);
}

template <class Exec, class Matrices, class Results>
void determinant_lu(const Exec& exec, Matrices&& A, Results&& result) {
  detail::run_batch<detail::DeterminantLU>("shoal::batch::determinant_lu", exec,
                                           detail::values_into(result), A);
}

template <class Exec, class Matrices, class Pivots, class Signs, class Logs>
void log_determinant_lu(const Exec& exec, Matrices&& A, Pivots&& piv, Signs&& sign, Logs&& log) {
  detail::run_batch<detail::LogDeterminantLU>("shoal::batch::log_determinant_lu", exec,
                                              detail::values_into(sign, log), A, piv);
}

template <class Exec, class Matrices, class Signs, class Logs>
void log_determinant_lu(const Exec& exec, Matrices&& A, Signs&& sign, Logs&& log) {
  detail::run_batch<detail::LogDeterminantLU>("shoal::batch::log_determinant_lu", exec,
                                              detail::values_into(sign, log), A);
}

template <class Exec, class Matrices, class Results>
void determinant_cholesky(const Exec& exec, Matrices&& A, Results&& result) {
  detail::run_batch<detail::DeterminantCholesky>("shoal::batch::determinant_cholesky", exec,
                                                 detail::values_into(result), A);
}

template <class Exec, class Matrices, class Logs>
void log_determinant_cholesky(const Exec& exec, Matrices&& A, Logs&& log) {
  detail::run_batch<detail::LogDeterminantCholesky>("shoal::batch::log_determinant_cholesky", exec,
                                                    detail::values_into(log), A);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
