// The batch level: binds and checks a call on the host, and launches it for each group of sizes.
#pragma once

#include <shoal/batch/bind.hpp>
#include <shoal/batch/check.hpp>
#include <shoal/batch/flat.hpp>
#include <shoal/batch/mapping.hpp>
#include <shoal/batch/overlap.hpp>
#include <shoal/batch/prepacked.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// One type for every layout, so that layouts share their kernels.
template <class Op>
auto without_layout(const Op& operand) {
  const auto ref = with_run_time_extents(operand).ref;
  return operand.with(resized(general(ref), ref.row_extent, ref.col_extent));
}

template <class Exec, class Job, class Info, class... Ops>
void launch_operands(const char* label, const Exec& exec, const Job& job, const Info& results,
                     Size count, const Ops&... operands) {
  using A = decltype(FirstOf<Ops...>::ref);
  if constexpr (IsPack<typename FirstOf<Ops...>::Element>) {
    launch_prepacked(label, exec, Work(job, results, count, operands...));
  } else {
    in_flat_pieces(Work(job, results, count, without_layout(operands)...), [&](const auto& work) {
      launch<decltype(A::row_extent), decltype(A::col_extent)>(label, exec, work);
    });
  }
}

template <class Exec, class Job, class Info, class... Ops>
void launch_checked(const char* label, const Exec& exec, const Job& job, const Info& results,
                    Size count, const Ops&... operands) {
  if (count == 0) return;
  if constexpr ((may_narrow<Ops> || ...)) {
    if (can_narrow(operands...))
      return launch_operands(label, exec, job, results, count, settled<true>(operands)...);
  }
  launch_operands(label, exec, job, results, count, settled<false>(operands)...);
}

// The groups of a call that has operands of mixed sizes.
template <class... Ops>
Groups common_groups(const char* label, const Ops&... operands) {
  Groups groups{};
  const auto meet = [&]<class Op>(const Op& operand) {
    if constexpr (IsMixed<Op>) {
      if (groups.count == 0) groups = operand.step.groups;
      return groups.starts == operand.step.groups.starts;
    } else {
      return true;
    }
  };
  if (!(meet(operands) && ...))
    throw std::invalid_argument(std::string(label) + ": all layouts must come from one SizeGroups");
  return groups;
}

// Every group is checked before the first is launched, so that an error leaves all as it was.
template <class Exec, class TaskOf, class Outputs, class... Ops>
void run_in_groups(const char* label, const Exec& exec, const TaskOf& task_of,
                   const Outputs& outputs, const Ops&... first_operands) {
  const Groups groups = common_groups(label, first_operands...);
  const auto require_count = [&]<class Op>(const Op& operand) {
    if (IsMixed<Op> || operand.count < 0 || operand.count == groups.matrices()) return;
    throw std::invalid_argument(
        std::string(label) + ": all operands must have the same batch count; the groups have " +
        std::to_string(groups.matrices()) + " and an array has " + std::to_string(operand.count));
  };
  (require_count(first_operands), ...);
  outputs.apply_on_host([&](const auto&... output) { (require_count(output), ...); });

  for (const bool launches : {false, true}) {
    for (int group = 0; group < groups.count; ++group) {
      const auto task = task_of(group);
      const auto results = outputs.apply_on_host(
          [&](const auto&... output) { return Results(in_group(output, groups, group)...); });
      const Size count = groups.size_of(group);
      task.operands.apply_on_host([&](const Ops&... operands) {
        if (launches)
          launch_checked(label, exec, task.job, results, count,
                         in_group(operands, groups, group)...);
        else if (count > 0)
          check_batch(label, task.job, count, results, in_group(operands, groups, group)...);
      });
      if (!launches && count > 0) check_overlap(label, exec, task, outputs, count);
    }
  }
}

// `info` is an array of statuses, or ResultArrays.
template <class Routine, class Exec, class Info, class... Arguments>
void run_batch(const char* label, const Exec& exec, Info&& info, Arguments&&... arguments) {
  static_assert(Kokkos::is_execution_space_v<Exec>,
                "shoal: the first argument of a batch call must be an execution space instance");
  const auto task_of = [&](int group) {
    return Routine::task(BindInBatch<Exec>{group}, arguments...);
  };
  const auto task = task_of(0);
  const auto outputs = [&] {
    if constexpr (requires { info.arrays; }) return bind_results<Exec>(info);
    else return bind_results<Exec>(indices_into(info));
  }();
  task.operands.apply_on_host([&]<class... Ops>(const Ops&... operands) {
    if constexpr ((IsMixed<Ops> || ...)) {
      run_in_groups(label, exec, task_of, outputs, operands...);
    } else {
      const auto results =
          outputs.apply_on_host([](const auto&... output) { return Results(output...); });
      Size count = results.count();
      ((count = Ops::use != Use::read ? operands.count : count), ...);
      check_batch(label, task.job, count, results, operands...);
      check_overlap(label, exec, task, outputs, count);
      launch_checked(label, exec, task.job, results, count, operands...);
    }
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
