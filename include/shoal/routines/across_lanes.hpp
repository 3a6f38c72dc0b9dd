// A GPU team's or vector's way with a small square matrix: one row in each lane's registers.
#pragma once

#include <shoal/execution/in_registers.hpp>
#include <shoal/execution/workers.hpp>
#include <shoal/routines/operand.hpp>

#if defined(SHOAL_GPU_PASS)

namespace shoal::detail {

// The operand, renumbered to end at Capacity.
template <int Capacity, class Op>
SHOAL_DEVICE auto at_end_of(const Op& operand, int order) {
  const Range<Capacity> window{Capacity - order, Capacity};
  const auto& ref = operand.ref;
  auto* data = ref.data - window.begin * Size(ref.row_stride);
  if constexpr (Op::kind == Kind::matrix) {
    data -= window.begin * Size(ref.col_stride);
    return matrix_ref(data, window, window, ref.row_stride, ref.col_stride);
  } else {
    return matrix_ref(data, window, Fixed<1>{}, ref.row_stride, ref.col_stride);
  }
}

template <int Capacity, class Job, class Group, class... Ops>
SHOAL_DEVICE int run_in_group(const Job& job, Group group, int order, const Ops&... operands) {
  return job(InRegisters<Group, 1>(group, Capacity - order),
             at_end_of<Capacity>(operands, order)...);
}

SHOAL_DEVICE int lanes_in_one_warp(const LaneGroup& lanes) { return lanes.count; }

template <class Member>
SHOAL_DEVICE int lanes_in_one_warp(const TeamWorkers<Member>& team) {
  return team.is_whole_block() && team.count >= 32 ? 32 : 0;
}

template <int Capacity, class Job, class... Ops>
SHOAL_DEVICE int run_across_lanes(const Job& job, const LaneGroup& lanes, int order,
                                  const Ops&... operands) {
  lanes.sync();
  const int status = run_in_group<Capacity>(job, lanes, order, operands...);
  lanes.sync();
  return status;
}

// The first warp does the work.
template <int Capacity, class Job, class Member, class... Ops>
SHOAL_DEVICE int run_across_lanes(const Job& job, const TeamWorkers<Member>& team, int order,
                                  const Ops&... operands) {
  team.sync();
  int status = 0;
  if (team.rank < 32) {
    status = run_in_group<Capacity>(job, LockstepGroup<32>{team.rank}, order, operands...);
  }
  // A barrier that also tells every thread the status, with no scratch.
  return __syncthreads_count(team.rank < status);
}

}  // namespace shoal::detail

#endif
