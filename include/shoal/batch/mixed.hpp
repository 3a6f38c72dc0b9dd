// A batch of matrices of different sizes, as a call sees it: one uniform batch for each size.
#pragma once

#include <shoal/batch/results.hpp>
#include <shoal/routines/arrays.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Group g is the matrices order[starts[g]] to before order[starts[g + 1]]. There is always one
// group, if only an empty one.
struct Groups {
  int count;
  const Size* starts;  // On the host
  const Size* order;   // Where the kernels run

  SHOAL_INLINE Size size_of(int group) const { return starts[group + 1] - starts[group]; }
  Size matrices() const { return starts[count]; }

  // Picks a group's members out of an ordinary batch.
  Listed members(int group, Size step_bytes) const { return {order + starts[group], step_bytes}; }
};

// The entries of a buffer that a matrix takes.
struct Piece {
  Size start;
  Size length;
};

// Those of a layout that are not empty, on the host.
struct Pieces {
  const Piece* sorted;
  Size count;
  Size span;
  bool do_overlap;
  Size unit = 1;  // The stride of the buffer
};

// The spacing of an operand of mixed sizes.
struct InGroup : Listed {
  Groups groups;
  Pieces pieces;
};

SHOAL_INLINE InGroup spacing_from(const InGroup& step, Size index) {
  return {spacing_from(Listed(step), index), step.groups, step.pieces};
}

template <class Op>
concept IsMixed = std::same_as<decltype(Op::step), InGroup>;

struct GroupShape {
  Size rows, cols, row_stride, col_stride;
};

// The lists are in the order of the groups.
template <class Space>
struct MixedTables {
  Groups groups;
  Kokkos::View<const Size*, Kokkos::HostSpace> starts;  // These two own what `groups` points to
  Kokkos::View<const Size*, Space> order;
  Kokkos::View<const GroupShape*, Kokkos::HostSpace> shapes;
  Kokkos::View<const Size*, Space> offsets;
  Kokkos::View<const Size*, Space> first_rows;  // If the matrices stood along a diagonal
  Size total_rows;
  bool is_square;
  Pieces pieces;
  Kokkos::View<const Piece*, Kokkos::HostSpace> sorted;  // Owns what `pieces` points to
};

template <class Buffer, class TableSpace, int Rank>
struct MixedBatch {
  Buffer buffer;
  MixedTables<TableSpace> layout;

  SHOAL_INLINE auto in_group(int group) const {
    const GroupShape shape = layout.shapes.data()[group];
    const Size unit = buffer.stride(0);
    const auto first = [&] {
      if constexpr (Rank == 1)
        return matrix_ref(buffer.data(), shape.rows, Fixed<1>{}, unit, Fixed<0>{});
      else
        return matrix_ref(buffer.data(), shape.rows, shape.cols, shape.row_stride * unit,
                          shape.col_stride * unit);
    }();
    const Listed offsets{layout.offsets.data() + layout.groups.starts[group],
                         unit * Size{sizeof(*buffer.data())}};
    Pieces pieces = layout.pieces;
    pieces.unit = unit;
    return BatchRef<std::remove_const_t<decltype(first)>, InGroup>{
        first, {offsets, layout.groups, pieces}, layout.groups.size_of(group)};
  }
};

template <class Batch>
concept IsMixedBatch = requires(const Batch& batch) { batch.layout.groups; };

// The operand's share of a group. One that is not mixed itself has the same shape for all.
template <class Op>
auto in_group(const Op& operand, const Groups& groups, int group) {
  using Member = Operand<typename Op::Role, decltype(Op::ref), Listed>;
  if constexpr (IsMixed<Op>) {
    return Member{{}, operand.ref, operand.step, operand.count};
  } else {
    static_assert(std::same_as<decltype(Op::step), Size> && !IsPack<typename Op::Element>,
                  "shoal: a pointer batch or a packed one cannot join operands of mixed sizes");
    return Member{{},
                  operand.ref,
                  groups.members(group, operand.step * Size{sizeof(*operand.ref.data)}),
                  operand.count < 0 ? operand.count : groups.size_of(group)};
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
