// A GPU team's or vector's way with a small square matrix: one row in each lane's registers.
#pragma once

#include <shoal/execution/by_shuffles.hpp>
#include <shoal/execution/workers.hpp>
#include <shoal/routines/operand.hpp>

#if defined(SHOAL_GPU_PASS)

namespace shoal::detail {

// Each lane keeps one pivot, so that they are stored together.
template <class Ref>
struct PivotsInLanes {
  struct Storage {
    int held;
  };

  Ref home;
  int own_step;

  SHOAL_DEVICE auto ref(Storage& storage) const {
    return [&storage, own = own_step](int k) { return LaneEntry{storage.held, k == own}; };
  }
  SHOAL_DEVICE void load(Storage&) const {}
  SHOAL_DEVICE void store(Storage& storage) const {
    if (home.rows().contains(own_step)) home(own_step) = storage.held;
  }
};

template <int Capacity, class Job, class Group, class... Ops>
SHOAL_DEVICE int run_in_group(const Job& job, Group group, int order, const Ops&... operands) {
  const int first = Capacity - order;
  const auto stage = [&]<class Op>(const Op& operand) {
    auto ref = in_window(operand, Range<Capacity>{first, Capacity});
    if constexpr (Op::kind == Kind::pivots && Op::is_output)
      return PivotsInLanes<decltype(ref)>{ref, first + group.rank};
    else return NoCopy<decltype(ref)>{ref};
  };
  // Cholesky shares a column with one store, and substitution shares only the solution.
  using Executor =
      std::conditional_t<is_eliminated<FirstOf<Ops...>>, ByShuffles<Group>, InRegisters<Group, 1>>;
  return run_staged(job, Executor(group, first), stage(operands)...);
}

// How many lanes can hold a matrix. The vectors of a warp must go in step, because a shuffle among
// part of a warp takes twice as long.
SHOAL_DEVICE int lanes_in_step(const LaneGroup& lanes, int order) {
  lanes.sync();
  return warp::is_converged() && !warp::any_lane(order != warp::from_lane(order, 0, 32))
             ? lanes.count
             : 0;
}

template <class Member>
SHOAL_DEVICE int lanes_in_step(const TeamWorkers<Member>& team, int) {
  return team.is_whole_block() && team.count >= 32 ? 32 : 0;
}

template <int Capacity, class Job, class... Ops>
SHOAL_DEVICE int run_across_lanes(const Job& job, const LaneGroup& lanes, int order,
                                  const Ops&... operands) {
  const RowLanes<Capacity> group(lanes.count);
  group.sync();
  const int status = run_in_group<Capacity>(job, group, order, operands...);
  group.sync();
  return group.from(0, status);
}

// The first warp does the work.
template <int Capacity, class Job, class Member, class... Ops>
SHOAL_DEVICE int run_across_lanes(const Job& job, const TeamWorkers<Member>& team, int order,
                                  const Ops&... operands) {
  team.sync();
  int status = 0;
  if (team.rank < 32) {
    status = run_in_group<Capacity>(job, RowLanes<Capacity>(32), order, operands...);
  }
  // A barrier that also tells every thread the status, with no scratch.
  return __syncthreads_count(team.rank < status);
}

}  // namespace shoal::detail

#endif
