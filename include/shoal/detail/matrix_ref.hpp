// The matrices that algorithms work on: anything with rows(), cols() and (i, j).
#pragma once

#include <climits>
#include <cstddef>
#include <shoal/detail/element.hpp>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An extent or stride that is known only at run time.
using Size = std::ptrdiff_t;

SHOAL_INLINE constexpr Size divide_up(Size a, Size b) { return (a + b - 1) / b; }
SHOAL_INLINE constexpr int round_up(int value, int unit) {
  return (value + unit - 1) / unit * unit;
}

// An extent or stride that is known at compile time.
template <int N>
struct Fixed {
  static constexpr int value = N;
  SHOAL_INLINE constexpr operator int() const { return N; }  // NOLINT(*-explicit-*)
};

template <class Extent>
concept IsFixed = requires { Extent::value; };

template <class First, class Second>
SHOAL_INLINE constexpr auto least_of(First first, Second second) {
  if constexpr (IsFixed<First> && IsFixed<Second>) return Fixed<min(First::value, Second::value)>{};
  else return min<Size>(first, second);
}

template <class First, class Second>
SHOAL_INLINE constexpr auto greatest_of(First first, Second second) {
  if constexpr (IsFixed<First> && IsFixed<Second>) return Fixed<max(First::value, Second::value)>{};
  else return max<Size>(first, second);
}

SHOAL_INLINE constexpr Range<> indices(Size extent) {
  return {0, run_time_size(static_cast<int>(extent))};
}

template <int N>
SHOAL_INLINE constexpr Range<N> indices(Fixed<N>) {
  return {0, N};
}

template <int Capacity>
SHOAL_INLINE constexpr Range<Capacity> indices(Range<Capacity> window) {
  return window;
}

// A matrix in memory. A vector is a matrix of one column.
template <class T, class Rows = Size, class Cols = Size, class RowStride = Size,
          class ColStride = Size>
struct MatrixRef {
  using Element = std::remove_const_t<T>;

  T* data;
  Rows row_extent;
  Cols col_extent;
  RowStride row_stride;
  ColStride col_stride;

  MatrixRef() = default;
  SHOAL_INLINE constexpr MatrixRef(T* first, Rows rows, Cols cols, RowStride down, ColStride across)
      : data(first), row_extent(rows), col_extent(cols), row_stride(down), col_stride(across) {}

  // GCC would copy it in wide loads, which stall on the narrow stores that have just filled it.
  SHOAL_INLINE constexpr MatrixRef(const MatrixRef& A)
      : MatrixRef(A.data, A.row_extent, A.col_extent, A.row_stride, A.col_stride) {}
  MatrixRef& operator=(const MatrixRef&) = default;

  SHOAL_INLINE constexpr auto rows() const { return indices(row_extent); }
  SHOAL_INLINE constexpr auto cols() const { return indices(col_extent); }

  SHOAL_INLINE constexpr T& operator()(int i, int j = 0) const {
    return data[i * row_stride + j * col_stride];
  }

  // Whether neighbours in a row are closer in memory than neighbours in a column.
  SHOAL_INLINE constexpr bool is_row_major() const {
    if constexpr (std::same_as<Cols, Fixed<1>> || std::same_as<RowStride, Fixed<1>>) return false;
    else if constexpr (std::same_as<ColStride, Fixed<1>>) return true;
    else return cols().size() > 1 && max(+col_stride, -col_stride) <= max(+row_stride, -row_stride);
  }
};

template <class T, class Rows, class Cols, class RowStride, class ColStride>
SHOAL_INLINE constexpr MatrixRef<T, Rows, Cols, RowStride, ColStride> matrix_ref(
    T* data, Rows rows, Cols cols, RowStride row_stride, ColStride col_stride) {
  return {data, rows, cols, row_stride, col_stride};
}

template <class Ref, class Rows, class Cols>
SHOAL_INLINE constexpr auto resized(const Ref& A, Rows rows, Cols cols) {
  return matrix_ref(A.data, rows, cols, A.row_stride, A.col_stride);
}

// The same matrix with nothing known at compile time.
template <class Ref>
SHOAL_INLINE constexpr auto general(const Ref& A) {
  return matrix_ref(A.data, Size(A.row_extent), Size(A.col_extent), Size(A.row_stride),
                    Size(A.col_stride));
}

// For a matrix whose stride between columns is one.
template <class Ref>
SHOAL_INLINE constexpr auto with_contiguous_rows(const Ref& A) {
  return matrix_ref(A.data, Size(A.row_extent), Size(A.col_extent), Size(A.row_stride), Fixed<1>{});
}

// Whether matrices of one shape fill their memory in the same order, and an int can count it.
template <class First, class... Others>
SHOAL_INLINE constexpr bool are_dense_alike(const First& A, const Others&... B) {
  const bool has_one_column = A.col_extent == 1;
  return ((A.col_stride == 1 && A.row_stride == A.col_extent) ||
          (A.row_stride == 1 && (has_one_column || A.col_stride == A.row_extent))) &&
         ((B.row_stride == A.row_stride && (has_one_column || B.col_stride == A.col_stride)) &&
          ...) &&
         Size(A.row_extent) * A.col_extent <= INT_MAX / 2;
}

// The transpose of a matrix that has no strides.
template <class Matrix>
struct TransposeRef {
  using Element = typename Matrix::Element;

  Matrix original;

  SHOAL_INLINE constexpr auto rows() const { return original.cols(); }
  SHOAL_INLINE constexpr auto cols() const { return original.rows(); }
  SHOAL_INLINE constexpr decltype(auto) operator()(int i, int j) const { return original(j, i); }
};

template <bool Transpose = true, class Matrix>
SHOAL_INLINE constexpr auto transpose(const Matrix& A) {
  if constexpr (!Transpose) {
    return A;
  } else if constexpr (requires { A.row_stride; }) {
    return matrix_ref(A.data, A.col_extent, A.row_extent, A.col_stride, A.row_stride);
  } else {
    return TransposeRef<Matrix>{A};
  }
}

template <class Ref>
SHOAL_INLINE constexpr Ref upside_down(const Ref& A) {
  return {A.data + (A.row_extent - 1) * A.row_stride, A.row_extent, A.col_extent, -A.row_stride,
          A.col_stride};
}

// Rows and columns in reverse order, which makes an upper triangle a lower one.
template <class Ref>
SHOAL_INLINE constexpr Ref reversed(const Ref& A) {
  return upside_down(transpose(upside_down(transpose(A))));
}

template <class Matrix>
struct ConjugateRef {
  using Element = typename Matrix::Element;

  Matrix plain;

  SHOAL_INLINE constexpr auto rows() const { return plain.rows(); }
  SHOAL_INLINE constexpr auto cols() const { return plain.cols(); }
  SHOAL_INLINE constexpr Element operator()(int i, int j = 0) const {
    return conjugate(plain(i, j));
  }
};

template <bool Conjugate, class Matrix>
SHOAL_INLINE constexpr auto conjugate_if(const Matrix& A) {
  if constexpr (Conjugate && Complex<typename Matrix::Element>) return ConjugateRef<Matrix>{A};
  else return A;
}

template <bool Transpose = true, class Matrix>
SHOAL_INLINE constexpr auto transpose(const ConjugateRef<Matrix>& A) {
  return conjugate_if<true>(transpose<Transpose>(A.plain));
}

template <class Matrix>
SHOAL_INLINE constexpr ConjugateRef<Matrix> reversed(const ConjugateRef<Matrix>& A) {
  return {reversed(A.plain)};
}

// The entries as they lie in memory.
template <class Matrix>
SHOAL_INLINE constexpr auto stored(const Matrix& A) {
  if constexpr (requires { A.plain; }) return A.plain;
  else return A;
}

template <class Matrix>
SHOAL_INLINE constexpr auto conjugate_transpose(const Matrix& A) {
  return conjugate_if<true>(transpose(A));
}

template <class Matrix>
SHOAL_INLINE constexpr auto diagonal_indices(const Matrix& A) {
  return A.cols().before(min(A.rows().end, A.cols().end));
}

template <class Ref>
SHOAL_INLINE constexpr auto diagonal_length(const Ref& A) {
  return least_of(A.row_extent, A.col_extent);
}

// Whether loops over the matrix unroll.
template <class Matrix>
concept Unrolled = requires(Matrix A) {
  requires decltype(A.rows())::capacity != unbounded;
  requires decltype(A.cols())::capacity != unbounded;
};

// Stands for absent right-hand sides or vectors.
template <class Matrix>
SHOAL_INLINE constexpr auto no_columns(const Matrix& A) {
  using T = typename Matrix::Element;
  return matrix_ref(static_cast<T*>(nullptr), A.rows(), Fixed<0>{}, Fixed<0>{}, Fixed<0>{});
}

template <class Matrix>
inline constexpr bool has_columns = decltype(std::declval<Matrix>().cols())::capacity != 0;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
