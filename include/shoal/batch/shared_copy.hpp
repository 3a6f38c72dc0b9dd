#pragma once

#include <shoal/batch/block_copy.hpp>
#include <shoal/detail/warp.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// One operand's place in shared memory, and the way between there and global memory.
template <class Shape, class Op>
class SharedCopy {
  using T = typename Op::Element;
  static constexpr int rows = Shape::capacity;
  static constexpr bool is_matrix = Op::kind == Kind::matrix;
  static constexpr int cols =
      is_matrix ? rows : (Op::is_vector ? 1 : Shape::template slice_width<T>);

  // Lanes exchange rows, or Cholesky's columns, 16 bytes at a time. An odd number of access units
  // between lines and between matrices spreads them over the banks.
  static constexpr bool by_columns = is_matrix && Op::part != Part::all;
  static constexpr int unit = Op::is_vector || Op::use == Use::read ? 1 : 16 / sizeof(T);
  static constexpr int line_units = (cols + unit - 1) / unit | (Shape::lanes > 1 ? 1 : 0);
  static constexpr int row_stride = by_columns ? 1 : line_units * unit;
  static constexpr int col_stride = by_columns ? line_units * unit : 1;
  static constexpr int matrix_stride = (rows * line_units | 1) * unit;

 public:
  static constexpr int bytes = (Shape::matrices * matrix_stride * sizeof(T) + 15) / 16 * 16;

  explicit SharedCopy(const Op& operand)
      : operand_(operand),
        copy_(Shape::threads,
              {CopyAxis::matrices, Shape::matrices, step_of(operand.step), matrix_stride},
              {CopyAxis::rows, int(operand.ref.row_extent), operand.ref.row_stride, row_stride},
              {CopyAxis::columns, int(min<Size>(cols, operand.ref.col_extent)),
               operand.ref.col_stride, col_stride}) {}

  SHOAL_DEVICE auto ref(char* memory, int matrix, int first) const {
    const Range<rows> window{first, rows};
    T* data = reinterpret_cast<T*>(memory) + matrix * matrix_stride;
    if constexpr (is_matrix) {
      return matrix_ref(data, window, window, Fixed<row_stride>{}, Fixed<col_stride>{});
    } else {
      return matrix_ref(data, window, Fixed<cols>{}, Fixed<row_stride>{}, Fixed<col_stride>{});
    }
  }

  SHOAL_DEVICE void load(char* memory, int thread, const WorkItem& item, int first) const {
    if constexpr (Op::is_input) {
      for_own_entries(memory, thread, item, first,
                      [](const T& global, T& shared) { warp::start_copy(shared, global); });
    }
    // Lanes past the end of the batch compute on what they find, and pivots are checked.
    if constexpr (Op::is_input && Op::kind == Kind::pivots) {
      const int matrix = thread / Shape::lanes;
      if (matrix >= item.matrices && thread % Shape::lanes == 0) {
        for (int k = first; k < rows; ++k) ref(memory, matrix, first)(k) = T(k - first);
      }
    }
  }

  SHOAL_DEVICE void store(char* memory, int thread, const WorkItem& item, int first) const {
    if constexpr (Op::is_output) {
      for_own_entries(memory, thread, item, first,
                      [](T& global, const T& shared) { warp::copy_back(global, shared); });
    }
  }

 private:
  template <class Visit>
  SHOAL_DEVICE void for_own_entries(char* memory, int thread, const WorkItem& item, int first,
                                    const Visit& visit) const {
    const auto global = item.slice(operand_);
    copy_.template for_own_entries<Op::part>(
        thread, item.matrices, int(global.col_extent), global.data, item.spacing(operand_),
        &ref(memory, 0, first)(first, is_matrix ? first : 0), visit);
  }

  Op operand_;
  BlockCopy<T> copy_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
