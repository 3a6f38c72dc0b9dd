// Setting whole matrices.
#pragma once

#include <shoal/detail/scaling.hpp>
#include <shoal/detail/slices.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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

// The largest real or imaginary part. It is NaN if any is.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto largest_part_in(const Executor& exec, const Matrix& A) {
  return exec.greatest(A.rows(), [&](int i) {
    RealOf<typename Matrix::Element> largest(0);
    for_each(A.cols(), [&](int j) { largest = max_or_nan(largest, largest_part(A(i, j))); });
    return largest;
  });
}

// Scales B exactly if it is near underflow or overflow, and returns the factor that restores it. It
// does not go as far as moderate, so that a small column survives beside a large one.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto keep_off_the_limits(const Executor& exec, const Matrix& B) {
  using Real = RealOf<typename Matrix::Element>;
  constexpr int eighth = max_exponent<ScalarOf<Real>> / 8;
  const Real size = largest_part_in(exec, B);
  const auto is_large = size > two_to_the<Real, 5 * eighth>();
  const auto is_small = Real(0) < size && size < two_to_the<Real, -5 * eighth>();
  if (!exec.anywhere(is_large || is_small)) [[likely]]
    return Real(1);
  const Real factor = select(is_large, two_to_the<Real, -3 * eighth>(),
                             select(is_small, two_to_the<Real, 3 * eighth>(), Real(1)));
  scale_by_real(exec, B, factor);
  return Real(1) / factor;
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
  const Real size = largest_part_in(exec, A);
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
