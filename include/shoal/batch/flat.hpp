// A job that treats all entries alike sees a dense batch as one long vector, cut into pieces that
// suit the machine, whatever the order and the layout.
#pragma once

#include <algorithm>
#include <array>
#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The stride and the extent of each axis. One that has a single index has no stride.
template <class Op>
auto axes_of(const Op& operand, Size count) {
  const auto axis = [](Size stride, Size extent) {
    return std::pair{extent == 1 ? 0 : stride, extent};
  };
  return std::array{axis(step_of(operand.step), count),
                    axis(operand.ref.row_stride, operand.ref.row_extent),
                    axis(operand.ref.col_stride, operand.ref.col_extent)};
}

// Whether the operands fill their memory, all in the same order.
template <class... Ops>
bool are_flat_alike(Size count, const Ops&... operands) {
  auto axes = axes_of(first_of(operands...), count);
  if (((axes_of(operands, count) != axes) || ...)) return false;
  std::sort(axes.begin(), axes.end());
  Size span = 1;
  for (const auto& [stride, extent] : axes) {
    if (extent != 1 && stride != span) return false;
    span *= extent;
  }
  return true;
}

// `count` vectors that follow each other from the given entry on.
template <class Op>
Op as_pieces(Op operand, Size first, Size count, Size length) {
  operand.ref.data += first;
  operand.ref.row_extent = length;
  operand.ref.row_stride = 1;
  if constexpr (!IsFixed<decltype(operand.ref.col_extent)>) operand.ref.col_extent = 1;
  operand.step = length;
  operand.count = count;
  return operand;
}

// Calls launch(work) for the whole pieces and for the rest, or just for the work as it is.
template <class Job, class Info, class... Ops, class Launch>
void in_flat_pieces(const Work<Job, Info, Ops...>& work, const Launch& launch) {
  work.operands.apply_on_host([&](const Ops&... operands) {
    if constexpr (IgnoresShape<Job> && (std::same_as<decltype(Ops::step), Size> && ...)) {
      const Size entries = work.count * work.rows * work.cols;
      if (entries >= least_flat_entries && are_flat_alike(work.count, operands...)) {
        const auto launch_pieces = [&](Size first, Size count, Size length) {
          launch(Work(work.job, work.info, count, as_pieces(operands, first, count, length)...));
        };
        const Size rest = entries % flat_piece;
        launch_pieces(0, entries / flat_piece, flat_piece);
        if (rest > 0) launch_pieces(entries - rest, 1, rest);
        return;
      }
    }
    launch(work);
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
