// A batch call's work, cut into items: a group of matrices and a slice of their right-hand sides.
#pragma once

#include <Kokkos_Core.hpp>
#include <climits>
#include <shoal/batch/results.hpp>
#include <shoal/routines/stage.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Exec>
inline constexpr bool is_cpu = std::same_as<typename Exec::memory_space, Kokkos::HostSpace>;

struct WorkItem {
  Size first_matrix;
  int matrices;
  Size first_column;
  int columns;

  // The operand's share of the item's first matrix.
  template <class Op>
  SHOAL_INLINE auto slice(const Op& operand) const {
    auto ref = operand.ref;
    ref.data = matrix_at(ref.data, operand.step, first_matrix);
    if constexpr (has_many_columns<Op>) {
      ref.data += first_column * ref.col_stride;
      ref.col_extent = columns;
    }
    return ref;
  }

  // From there to the item's other matrices.
  template <class Op>
  SHOAL_INLINE auto spacing(const Op& operand) const {
    return spacing_from(operand.step, first_matrix);
  }
};

template <class Job, class Info, class... Ops>
struct Work {
  using Matrix = FirstOf<Ops...>;
  using Element = typename Matrix::Element;
  static constexpr bool solves = ((Ops::kind == Kind::right_hand_sides) || ...);
  static constexpr bool slices_columns = (has_many_columns<Ops> || ...);

  Job job;
  Info info;
  Tuple<Ops...> operands;
  Size count;
  Size rows;  // Of the first operand, A
  Size cols;
  Size columns = 1;
  int group_size = 1;
  int slice_width = 1;
  Size slices = 1;

  Work(const Job& the_job, const Info& statuses, Size matrices, const Ops&... ops)
      : job(the_job),
        info(statuses),
        operands(ops...),
        count(matrices),
        rows(first_of(ops...).ref.row_extent),
        cols(first_of(ops...).ref.col_extent) {
    ((columns = has_many_columns<Ops> ? Size(ops.ref.col_extent) : columns), ...);
  }

  // A fused solve factors its copy of A again for each slice, and so needs no work space. One
  // slice is left when there are no columns, for the status.
  Work cut(int matrices_per_item, int columns_per_item) const {
    Work work = *this;
    work.group_size = matrices_per_item;
    work.slice_width = columns_per_item;
    work.slices = max<Size>(1, divide_up(columns, columns_per_item));
    return work;
  }

  Matrix matrix() const {
    return operands.apply_on_host([](const Ops&... ops) { return first_of(ops...); });
  }

  Size items() const { return divide_up(count, group_size) * slices; }

  SHOAL_INLINE WorkItem item(Size index) const {
    const Size group = slices_columns ? index / slices : index;
    const Size first_matrix = group * group_size;
    const Size first_column = slices_columns ? (index - group * slices) * slice_width : 0;
    return {first_matrix, static_cast<int>(min<Size>(group_size, count - first_matrix)),
            first_column, static_cast<int>(min<Size>(slice_width, columns - first_column))};
  }

  template <class Result>
  SHOAL_INLINE void report(const WorkItem& item, int matrix, const Result& result) const {
    if (item.first_column == 0) info.template set_lanes<1>(item.first_matrix + matrix, 1, result);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
