// Householder QR.
#pragma once

#include <shoal/algorithms/column_norms.hpp>
#include <shoal/algorithms/householder.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Factors A = Q R in place. Before each step, ready_column(k) may exchange columns.
template <class Executor, class Matrix, class Taus, class ReadyColumn>
SHOAL_INLINE constexpr void factor_qr(const Executor& exec, const Matrix& A, const Taus& tau,
                                      const ReadyColumn& ready_column) {
  for_each(diagonal_indices(A), [&](int k) {
    ready_column(k);
    auto H = make_reflector(exec, column(A, k), k, A.rows().after(k));
    exec.assign(tau(k), H.tau);
    reflect(exec, adjoint_of(H), A, A.cols().after(k));
  });
}

// Factors A P = Q R. At step k, record(k, heaviest column) returns the column to exchange. The
// norms are computed anew at each step, because updating them loses accuracy and needs work space.
template <bool IsModerate = false, class Executor, class Matrix, class Taus, class Record>
SHOAL_INLINE constexpr void factor_pivoted_qr(const Executor& exec, const Matrix& A,
                                              const Taus& tau, const Record& record) {
  factor_qr(exec, A, tau, [&](int k) {
    ColumnNorms<IsModerate, Matrix, decltype(A.rows())> norm_of(A, A.rows().from(k));
    const auto p = exec.heaviest_row(A.cols().from(k), [&](int j) { return norm_of(j); });
    exec.exchange(k, record(k, p), transpose(A), A.rows());
  });
}

// C becomes Q C, or that with the transpose, the conjugate or the adjoint of Q.
template <bool Transpose, bool Conjugate, class Executor, class Matrix, class Taus, class Target>
SHOAL_INLINE constexpr void multiply_by_q(const Executor& exec, const Matrix& A, const Taus& tau,
                                          const Target& C) {
  for_each<Transpose ? Direction::forward : Direction::backward>(tau.rows(), [&](int k) {
    auto H = stored_reflector(A, tau, k);
    if constexpr (Conjugate) H = adjoint_of(H);
    if constexpr (Transpose == Conjugate) reflect(exec, H, C, C.cols());
    else reflect(exec, transpose_of(H), C, C.cols());
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
