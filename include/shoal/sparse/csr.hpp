// Operations on the rows of a CSR matrix. Its row_map has one offset more than it has rows.
#pragma once

#include <shoal/sparse/call.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An empty row_map, as a default CrsMatrix has, is a matrix of no rows.
template <class Offset>
Size row_count(const List<Offset>& row_map) {
  return max<Size>(row_map.size - 1, 0);
}

// The first of `count` indices for which the test holds, or else `count`.
template <class Call, class Test>
Size first_where(const Call& call, Size count, const Test& test) {
  Size first = count;
  call.reduce(
      count,
      KOKKOS_LAMBDA(Size i, Size & least) {
        if (test(i)) least = min(least, i);
      },
      Kokkos::Min<Size>(first));
  return min(first, count);
}

// `first_row` is the number by which the user knows the first of these rows.
template <class Call, class Offset>
void check_row_map(const Call& call, const List<Offset>& row_map, Size first_row = 0,
                   Size entries = PTRDIFF_MAX - 1) {
  const Size i = first_where(
      call, row_map.size, KOKKOS_LAMBDA(Size row) {
        return !is_below(row_map[row], entries + 1) || (row > 0 && row_map[row] < row_map[row - 1]);
      });
  if (i == row_map.size) return;
  const auto offset = call.on_host(row_map, i);
  call.reject("row_map(", first_row + i, ") is ", offset, ", which is ",
              is_below(offset, entries + 1) ? "less than the offset before it"
                                            : "out of the range of the entries");
}

template <class Call>
void check_entry_lengths(const Call& call, std::size_t cols, std::size_t values) {
  call.require(cols == values, "cols and values must have the same length, but have ", cols,
               " and ", values);
}

template <class Op, class Offset>
concept TakesRowEnd = requires(const Op& op, const Offset& row) { op(row, row, row); };

template <class Offset, class Op>
struct RowOperation {
  List<Offset> row_map;
  Op op;

  KOKKOS_FUNCTION void operator()(Size i) const {
    const auto row = static_cast<std::remove_const_t<Offset>>(i);
    if constexpr (TakesRowEnd<Op, Offset>) op(row, row_map[i], row_map[i + 1]);
    else op(row, row_map[i]);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET {

/// The entries of a slice of rows are those from start_offset to before stop_offset.
struct RowSlice {
  std::ptrdiff_t start_offset;
  std::ptrdiff_t stop_offset;
};

/// Calls op(row, begin, end), or op(row, begin), for every row in parallel.
template <class Exec, class RowMap, class Op>
void csr_row_op(const Exec& exec, const RowMap& row_map, const Op& op) {
  const detail::SparseCall call{"shoal::sparse::csr_row_op", exec};
  const auto offsets = call.indices(row_map).as_input();
  detail::check_row_map(call, offsets);
  call.for_all(detail::row_count(offsets),
               detail::RowOperation<typename RowMap::const_value_type, Op>{offsets, op});
}

/// Writes the row_map of rows start_row to stop_row, both included, and returns where their entries
/// lie.
template <class Exec, class RowMap, class SliceRowMap>
RowSlice csr_row_slice_indptr(const Exec& exec, std::ptrdiff_t start_row, std::ptrdiff_t stop_row,
                              const RowMap& row_map, const SliceRowMap& slice_row_map) {
  const detail::SparseCall call{"shoal::sparse::csr_row_slice_indptr", exec};
  const auto whole = call.indices(row_map).as_input();
  const auto to = call.indices(slice_row_map);
  const detail::Size rows = detail::row_count(whole);
  call.require(0 <= start_row && stop_row < rows && start_row <= stop_row + 1, "rows ", start_row,
               " to ", stop_row, " are out of range for a matrix of ", rows, " rows");
  call.require(to.size == stop_row - start_row + 2, "the slice's row_map must have length ",
               stop_row - start_row + 2, ", but has ", to.size);
  RowSlice slice{0, 0};
  const auto from = whole.part(start_row, detail::min(to.size, whole.size));
  if (from.size > 0) {
    detail::check_row_map(call, from, start_row);
    slice = {detail::Size(call.on_host(from, 0)), detail::Size(call.on_host(from, from.size - 1))};
  }
  using Offset = typename SliceRowMap::value_type;
  call.require(std::in_range<Offset>(slice.stop_offset - slice.start_offset),
               "the slice has too many entries for the type of its row_map");
  call.for_all(
      to.size, KOKKOS_LAMBDA(detail::Size i) {
        to[i] = i == 0 ? 0 : Offset(detail::Size(from[i]) - slice.start_offset);
      });
  return slice;
}

/// Copies the entries of such a slice.
template <class Exec, class Cols, class Values, class SliceCols, class SliceValues>
void csr_row_slice_populate(const Exec& exec, std::ptrdiff_t start_offset,
                            std::ptrdiff_t stop_offset, const Cols& cols, const Values& values,
                            const SliceCols& slice_cols, const SliceValues& slice_values) {
  const detail::SparseCall call{"shoal::sparse::csr_row_slice_populate", exec};
  detail::check_entry_lengths(call, cols.size(), values.size());
  call.require(
      0 <= start_offset && start_offset <= stop_offset && stop_offset <= detail::Size(cols.size()),
      "offsets ", start_offset, " to ", stop_offset, " are out of range for ", cols.size(),
      " entries");
  const auto count = std::size_t(stop_offset - start_offset);
  call.require(slice_cols.size() == count && slice_values.size() == count,
               "the slice's cols and values must have length ", count, ", but have ",
               slice_cols.size(), " and ", slice_values.size());
  const std::pair range(start_offset, stop_offset);
  Kokkos::deep_copy(exec, slice_cols, Kokkos::subview(cols, range));
  Kokkos::deep_copy(exec, slice_values, Kokkos::subview(values, range));
}

}  // namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET
