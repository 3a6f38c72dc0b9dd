// Operands in memory that no View describes. `where` is a pointer to one matrix or vector, a
// strided_batch or a pointer_batch.
#pragma once

#include <shoal/detail/spacing.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T, class... Shape>
SHOAL_INLINE constexpr auto placed(T* data, Shape... shape) {
  return matrix_ref(data, shape...);
}

template <class T, class Step, class... Shape>
SHOAL_INLINE constexpr auto placed(const BatchRef<T*, Step>& batch, Shape... shape) {
  const auto first = matrix_ref(batch.first, shape...);
  return BatchRef<std::remove_const_t<decltype(first)>, Step>{first, batch.step, batch.count};
}

// The routine that gets an operand with a negative extent rejects it, under its own name.
SHOAL_INLINE constexpr Size checked_line(Size length, Size leading_dimension) {
  return length <= leading_dimension ? length : -1;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal {

/// `count` matrices or vectors that start `step` entries apart.
template <class T>
constexpr detail::BatchRef<T*, detail::Size> strided_batch(T* data, std::ptrdiff_t count,
                                                           std::ptrdiff_t step) {
  return {data, step, count};
}

/// One pointer for each matrix or vector, in memory that the execution space can read.
template <class T>
detail::BatchRef<T*, detail::Listed> pointer_batch(T* const* pointers, std::ptrdiff_t count) {
  return {nullptr, {reinterpret_cast<const detail::Size*>(pointers), 1}, count};
}

/// Entry (i, j) is at i + j * leading_dimension, as in LAPACK.
template <class Where>
SHOAL_INLINE constexpr auto column_major(Where where, std::ptrdiff_t rows, std::ptrdiff_t cols,
                                         std::ptrdiff_t leading_dimension) {
  return detail::placed(where, detail::checked_line(rows, leading_dimension), cols,
                        detail::Fixed<1>{}, leading_dimension);
}

template <class Where>
SHOAL_INLINE constexpr auto column_major(Where where, std::ptrdiff_t rows, std::ptrdiff_t cols) {
  return column_major(where, rows, cols, rows);
}

/// Entry (i, j) is at i * leading_dimension + j.
template <class Where>
SHOAL_INLINE constexpr auto row_major(Where where, std::ptrdiff_t rows, std::ptrdiff_t cols,
                                      std::ptrdiff_t leading_dimension) {
  return detail::placed(where, rows, detail::checked_line(cols, leading_dimension),
                        leading_dimension, detail::Fixed<1>{});
}

template <class Where>
SHOAL_INLINE constexpr auto row_major(Where where, std::ptrdiff_t rows, std::ptrdiff_t cols) {
  return row_major(where, rows, cols, cols);
}

/// Entry (i, j) is at i * row_stride + j * col_stride.
template <class Where>
SHOAL_INLINE constexpr auto strided_matrix(Where where, std::ptrdiff_t rows, std::ptrdiff_t cols,
                                           std::ptrdiff_t row_stride, std::ptrdiff_t col_stride) {
  return detail::placed(where, rows, cols, row_stride, col_stride);
}

/// Entry i is at i * stride.
template <class Where>
SHOAL_INLINE constexpr auto strided_vector(Where where, std::ptrdiff_t length,
                                           std::ptrdiff_t stride = 1) {
  return detail::placed(where, length, detail::Fixed<1>{}, stride, detail::Fixed<0>{});
}

}  // namespace shoal
