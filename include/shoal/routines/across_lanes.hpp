// A GPU team's or vector's way with a small square matrix: one row in each lane's registers.
#pragma once

#include <shoal/execution/by_shuffles.hpp>
#include <shoal/execution/workers.hpp>
#include <shoal/routines/limits.hpp>
#include <shoal/routines/stage.hpp>

#if defined(SHOAL_WARP_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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
      return PivotsInLanes<decltype(ref)>{ref, group.own_row()};
    else return NoCopy<decltype(ref)>{ref};
  };
  // Substitution shares only the solution, which has to be stored anyway.
  using Executor = std::conditional_t<FirstOf<Ops...>::use == Use::read, InRegisters<Group, 1>,
                                      ByShuffles<Group>>;
  return run_staged(job, Executor(group, group.own_row()), stage(operands)...);
}

// How many lanes can hold a matrix. The vectors of a warp must go in step: CUDA checks each shuffle
// among part of a warp, which doubles the time of a small matrix.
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

// Does nothing and returns false unless the workers have a lane for each row.
template <class Job, class Workers, class... Ops>
SHOAL_DEVICE bool try_across_lanes(int& status, const Job& job, const Workers& workers, int order,
                                   const Ops&... operands) {
  using Rows = decltype(first_of(operands...).ref.row_extent);
  constexpr int most = lanes_order<typename FirstOf<Ops...>::Element>;
  if (order <= 0 || order > most || order > lanes_in_step(workers, order)) return false;
  if constexpr (!IsFixed<Rows>) {
    if (order <= 8) status = run_across_lanes<8>(job, workers, order, operands...);
    else if (order <= 16) status = run_across_lanes<16>(job, workers, order, operands...);
    else status = run_across_lanes<most>(job, workers, order, operands...);
  } else if constexpr (0 < Rows::value && Rows::value <= most) {
    status = run_across_lanes<Rows::value>(job, workers, order, operands...);
  }
  return true;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
