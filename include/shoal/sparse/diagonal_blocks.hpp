// From a square CSR matrix to a batch of its diagonal blocks.
#pragma once

#include <shoal/batch/bind.hpp>
#include <shoal/sparse/csr.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Offset, class Index, class Value>
struct CsrRef {
  List<const Offset> row_map;
  List<const Index> cols;
  List<const Value> values;
  Size order;
};

template <class Call, class Offset, class Index, class Value>
CsrRef<Offset, Index, Value> checked_square(const Call& call, List<const Offset> row_map,
                                            List<const Index> cols, List<const Value> values) {
  check_entry_lengths(call, cols.size, values.size);
  check_row_map(call, row_map, 0, cols.size);
  const Size order = row_count(row_map);
  // The arrays may hold more than the rows use.
  const Size begin = order == 0 ? 0 : Size(call.on_host(row_map, 0));
  const Size end = order == 0 ? 0 : Size(call.on_host(row_map, order));
  const auto used = cols.part(begin, end - begin);
  const Size e =
      first_where(call, used.size, KOKKOS_LAMBDA(Size i) { return !is_below(used[i], order); });
  if (e < used.size) {
    call.reject("entry ", begin + e, " is in column ", call.on_host(used, e),
                ", which is out of range for a matrix of order ", order);
  }
  return {row_map, cols, values, order};
}

// Block b starts at row first_rows[b], or with no such list after b others.
template <class Call, class Matrix, class Op>
void copy_diagonal_blocks(const Call& call, const Matrix& A, const Op& blocks,
                          const Size* first_rows) {
  using T = typename Op::Element;
  const Size n = blocks.ref.row_extent;
  call.require(blocks.ref.col_extent == n, "the blocks must be square, but one is ", n, " x ",
               Size(blocks.ref.col_extent));
  call.for_all(
      blocks.count * n, KOKKOS_LAMBDA(Size index) {
        const Size b = index / n;
        const int i = int(index - b * n);
        const Size first = first_rows == nullptr ? b * n : first_rows[b];
        auto block = blocks.ref;
        block.data = matrix_at(block.data, blocks.step, b);
        const bool is_padding = first + i >= A.order;
        for (int j = 0; j < n; ++j) block(i, j) = as_element<T>(is_padding && i == j ? 1 : 0);
        if (is_padding) return;
        for (auto e = Size(A.row_map[first + i]); e < Size(A.row_map[first + i + 1]); ++e) {
          const Size j = Size(A.cols[e]) - first;
          if (is_below(j, n))
            block(i, int(j)) = plus(block(i, int(j)), as_element<T>(*as_working(&A.values[e])));
        }
      });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET {

/// Copies the blocks along the diagonal into a batch of one size, or of mixed sizes. Entries at one
/// position are summed. A last block of a uniform batch that reaches past the matrix is filled up
/// with the identity.
template <class Exec, class RowMap, class Cols, class Values, class Blocks>
void extract_diagonal_blocks(const Exec& exec, const RowMap& row_map, const Cols& cols,
                             const Values& values, Blocks&& blocks) {
  using Role = detail::MatrixRole<detail::Use::write>;
  const detail::SparseCall call{"shoal::sparse::extract_diagonal_blocks", exec};
  const auto A =
      detail::checked_square(call, call.indices(row_map).as_input(), call.indices(cols).as_input(),
                             call.list(values).as_input());
  if constexpr (detail::IsMixedBatch<std::remove_cvref_t<Blocks>>) {
    const auto& layout = blocks.layout;
    call.require(layout.total_rows == A.order, "the blocks have ", layout.total_rows,
                 " rows in all, but the matrix has ", A.order);
    call.require(layout.is_square, "the blocks must be square");
    for (int group = 0; group < layout.groups.count; ++group) {
      detail::copy_diagonal_blocks(call, A, detail::BindInBatch<Exec>{group}(Role{}, blocks),
                                   layout.first_rows.data() + layout.groups.starts[group]);
    }
  } else {
    const auto batch = detail::BindInBatch<Exec>{}(Role{}, blocks);
    const detail::Size n = batch.ref.row_extent;
    call.require(n > 0 ? batch.count == detail::divide_up(A.order, n) : A.order == 0 && n == 0,
                 batch.count, " blocks of ", n, " rows do not match a matrix of order ", A.order);
    detail::copy_diagonal_blocks(call, A, batch, nullptr);
  }
}

}  // namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET
