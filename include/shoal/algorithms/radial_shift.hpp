#pragma once

#include <shoal/detail/matrix_ref.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Moves x away from zero along the real axis. Both zeros move up.
template <class T>
SHOAL_INLINE constexpr T shifted_radially(const T& x, const RealOf<T>& distance) {
  const auto real = real_part(x);
  return with_real_part(x, real + select(real < RealOf<T>(0), -distance, distance));
}

template <class Executor, class Matrix, class Real>
SHOAL_INLINE constexpr void shift_diagonal(const Executor& exec, const Matrix& A, Real distance) {
  exec.for_own_rows(diagonal_indices(A),
                    [&](int i) { A(i, i) = shifted_radially(A(i, i), distance); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
