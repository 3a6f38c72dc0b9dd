// Setting whole matrices.
#pragma once

#include <shoal/detail/scaling.hpp>
#include <shoal/detail/slices.hpp>

namespace shoal::detail {

template <class Executor, class Matrix>
SHOAL_INLINE constexpr void make_identity(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  if constexpr (compiling_for_gpu) {
    exec.for_all_entries(A, [&](int i, int j) { A(i, j) = as_element<T>(i == j ? 1 : 0); });
  } else {
    // A CPU clears whole registers at a time.
    exec.assign_entries(A, [] { return as_element<T>(0); });
    exec.for_all(diagonal_indices(A), [&](int k) { A(k, k) = as_element<T>(1); });
  }
}

template <class Executor, class Matrix>
SHOAL_INLINE constexpr void scale_by_real(const Executor& exec, const Matrix& A,
                                          const RealOf<typename Matrix::Element>& factor) {
  exec.for_all_entries(A, [&](int i, int j) { A(i, j) = scaled(A(i, j), factor); });
}

template <class Real>
struct Moderated {
  Real size;  // The largest real or imaginary part that is left
  Real undo;  // The factor that restores the matrix
  MaskOf<Real> is_finite;
};

// Scales A exactly to a moderate size. One that is not finite becomes zero, so that it costs no
// iterations.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto moderate(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  const Real size = exec.greatest(A.rows(), [&](int i) {
    Real largest(0);
    for_each(A.cols(), [&](int j) { largest = max_or_nan(largest, largest_part(A(i, j))); });
    return largest;
  });
  Moderated<Real> result{size, Real(1), is_finite(size)};
  if (exec.anywhere(!is_moderate(size))) [[unlikely]] {
    const Real factor =
        moderating_power(select(result.is_finite, one_if_zero(size), Real(1))).factor;
    exec.for_all_entries(A, [&](int i, int j) {
      A(i, j) = scaled(select(result.is_finite, A(i, j), as_element<T>(0)), factor);
    });
    result.size = select(result.is_finite, size, Real(0)) * factor;
    result.undo = Real(1) / factor;
  }
  return result;
}

}  // namespace shoal::detail
