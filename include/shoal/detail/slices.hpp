// Parts of a matrix, and other ways to see it.
#pragma once

#include <shoal/detail/matrix_ref.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Ref>
SHOAL_INLINE constexpr auto column(const Ref& A, int j) {
  return matrix_ref(A.data + j * A.col_stride, A.row_extent, Fixed<1>{}, A.row_stride, Fixed<0>{});
}

// As a column vector.
template <class Ref>
SHOAL_INLINE constexpr auto row(const Ref& A, int i) {
  return column(transpose(A), i);
}

// Some neighbouring rows, numbered from zero.
template <class Ref>
SHOAL_INLINE constexpr auto rows_in(const Ref& A, Range<> rows) {
  return matrix_ref(A.data + rows.begin * Size(A.row_stride), Size{rows.size()}, A.col_extent,
                    A.row_stride, A.col_stride);
}

template <class Ref>
SHOAL_INLINE constexpr auto rows_in(const ConjugateRef<Ref>& A, Range<> rows) {
  return conjugate_if<true>(rows_in(A.plain, rows));
}

template <class Matrix>
SHOAL_INLINE constexpr auto columns_in(const Matrix& A, Range<> cols) {
  return transpose(rows_in(transpose(A), cols));
}

template <class Matrix>
SHOAL_INLINE constexpr auto square_in(const Matrix& A, Range<> both) {
  return rows_in(columns_in(A, both), both);
}

// Entry k is A(k + below, k + above). The last one of the main diagonal has no such neighbour.
template <class Ref>
SHOAL_INLINE constexpr auto diagonal(const Ref& A, int below = 0, int above = 0) {
  const bool has_neighbours = diagonal_length(A) > 1;
  return matrix_ref(A.data + (has_neighbours ? below * A.row_stride + above * A.col_stride : 0),
                    diagonal_length(A), Fixed<1>{}, A.row_stride + A.col_stride, Fixed<0>{});
}

// A matrix in the entries of a vector from `first` on.
template <class Ref, class Rows, class Cols>
SHOAL_INLINE constexpr auto carved(const Ref& work, int first, Rows rows, Cols cols) {
  return matrix_ref(work.data + first * work.row_stride, rows, cols, int(cols) * work.row_stride,
                    work.row_stride);
}

// With run-time strides of one type, and so of one type with its transpose. They are as narrow as
// they were, which matters on a GPU.
template <class Ref>
SHOAL_INLINE constexpr auto with_plain_strides(const Ref& A) {
  using Stride = decltype(A.row_stride + A.col_stride);
  return matrix_ref(A.data, Size(A.row_extent), Size(A.col_extent), Stride(A.row_stride),
                    Stride(A.col_stride));
}

// Field by field, or nvcc forgets that the entries are in shared memory.
template <class Ref>
SHOAL_INLINE constexpr Ref either(bool takes_first, Ref first, Ref second) {
  const auto pick = [&](auto a, auto b) { return takes_first ? a : b; };
  return {pick(first.data, second.data), pick(first.row_extent, second.row_extent),
          pick(first.col_extent, second.col_extent), pick(first.row_stride, second.row_stride),
          pick(first.col_stride, second.col_stride)};
}

// Real numbers that are kept in complex entries.
template <class Matrix>
struct RealParts {
  using Element = RealOf<typename Matrix::Element>;

  Matrix whole;

  SHOAL_INLINE constexpr auto rows() const { return whole.rows(); }
  SHOAL_INLINE constexpr auto cols() const { return whole.cols(); }
  SHOAL_INLINE constexpr Element& operator()(int i, int j = 0) const { return whole(i, j).real(); }
};

template <class Matrix>
SHOAL_INLINE constexpr auto real_parts(const Matrix& A) {
  if constexpr (Complex<typename Matrix::Element>) return RealParts<Matrix>{A};
  else return A;
}

// The symmetric or Hermitian matrix whose lower triangle is stored.
template <bool Hermitian, class Matrix>
struct MirroredRef {
  using Element = typename Matrix::Element;

  Matrix lower;

  SHOAL_INLINE constexpr auto rows() const { return lower.rows(); }
  SHOAL_INLINE constexpr auto cols() const { return lower.cols(); }
  SHOAL_INLINE constexpr Element operator()(int i, int j) const {
    const Element entry = lower(max(i, j), min(i, j));
    if constexpr (Hermitian)
      return i == j ? Element(real_part(entry)) : (i < j ? conjugate(entry) : entry);
    else return entry;
  }
};

template <bool Hermitian, class Matrix>
SHOAL_INLINE constexpr auto mirrored(const Matrix& lower) {
  return MirroredRef<Hermitian && Complex<typename Matrix::Element>, Matrix>{lower};
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
