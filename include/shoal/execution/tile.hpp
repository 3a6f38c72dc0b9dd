// Some columns of a matrix, held in a GPU block's shared memory as a row of narrow panels. The
// strides within a panel are then constants, whatever the size of the matrix.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/execution/shared_array.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An odd number of 16-byte units spreads the rows over the banks.
template <class T>
struct alignas(16) PanelRow {
  static constexpr int width = sizeof(T) <= 8 ? 16 : 8;
  static constexpr int pitch = width + 16 / sizeof(T);

  T entries[pitch];
};

// The columns are numbered from zero. Those past the edge of the matrix hold any value, so that
// loops over them need no tests, and only the steps stop short.
template <class T>
struct PanelRef {
  using Element = T;
  static constexpr int width = PanelRow<T>::width;

  SharedArray<PanelRow<T>> data;
  Range<> row_range;
  int steps = width;

  SHOAL_INLINE Range<> rows() const { return row_range; }
  SHOAL_INLINE Range<width> cols() const { return {0, width}; }
  SHOAL_INLINE T& operator()(int i, int j) const { return data[i].entries[j]; }

  // The rows from the first of the steps down, numbered from zero.
  SHOAL_INLINE PanelRef from_diagonal(Range<> own_steps) const {
    return {data.from(own_steps.begin), {0, row_range.end - own_steps.begin}, own_steps.size()};
  }

  friend SHOAL_INLINE Range<width> diagonal_indices(const PanelRef& panel) {
    return {0, panel.steps};
  }
};

// The top of a panel, as a whole square.
template <class T>
struct CornerRef : PanelRef<T> {
  SHOAL_INLINE auto rows() const { return this->cols(); }
};

template <class T>
SHOAL_INLINE CornerRef<T> corner_of(const PanelRef<T>& panel, Range<> steps) {
  return {panel.from_diagonal(steps)};
}

// Rows and columns keep the numbers that they have in the whole matrix. The panels of a lower
// tile start at their diagonals.
template <class T, bool IsLower>
struct Tile {
  using Element = T;
  static constexpr int width = PanelRow<T>::width;

  SharedArray<PanelRow<T>> data;
  Range<> row_range;
  Range<> col_range;
  int height;  // Of the first panel, padding included

  SHOAL_INLINE static constexpr int rows_before(int panel, int height) {
    return panel * height - (IsLower ? width / 2 * panel * (panel - 1) : 0);
  }

  SHOAL_INLINE Range<> rows() const { return row_range; }
  SHOAL_INLINE Range<> cols() const { return col_range; }
  SHOAL_INLINE T& operator()(int i, int j) const { return panel_of(j)(i, j & (width - 1)); }

  SHOAL_INLINE PanelRef<T> panel_of(int j) const {
    const int panel = int(unsigned(j - col_range.begin) / width);
    const int top = row_range.begin + (IsLower ? panel * width : 0);
    return {data.from(rows_before(panel, height) - top), row_range.from(top)};
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
