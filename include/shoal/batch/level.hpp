// The batch level: checks a call on the host, then picks its mapping.
#pragma once

#include <shoal/batch/aligned.hpp>
#include <shoal/batch/bind.hpp>
#include <shoal/batch/by_warps.hpp>
#include <shoal/batch/exact.hpp>
#include <shoal/batch/flat.hpp>
#include <shoal/batch/in_lanes.hpp>
#include <shoal/batch/in_place.hpp>
#include <shoal/batch/in_shared.hpp>
#include <shoal/batch/packed.hpp>
#include <shoal/batch/prepacked.hpp>
#include <shoal/batch/series.hpp>
#include <shoal/batch/tiled.hpp>
#include <sstream>
#include <stdexcept>
#include <string>

namespace shoal::detail {

template <class Exec>
inline constexpr bool has_warps =
#if defined(KOKKOS_ENABLE_CUDA)
    std::same_as<Exec, Kokkos::Cuda>;
#elif defined(KOKKOS_ENABLE_HIP)
    std::same_as<Exec, Kokkos::HIP>;
#else
    false;
#endif

template <class Exec>
inline constexpr bool is_cpu = std::same_as<typename Exec::memory_space, Kokkos::HostSpace>;

template <class Exec, class Job, class Info, class... Ops>
void launch_on_cpu(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr (HasExactKernels<Job>) {
    if (launch_exact(label, exec, work)) return;
  }
  if constexpr (Job::form >= Form::dense || TakesBlocks<Job>) {
    if (launch_packed(label, exec, work)) return;
  }
  if constexpr (Job::form == Form::blocked) {
    if (launch_aligned(label, exec, work)) return;
  }
  if constexpr (IsProduct<Job>) launch_products(label, exec, work);
  else launch_thread_per_matrix(label, exec, work);
}

template <class Rows, class Cols, class Exec, class Job, class Info, class... Ops>
void launch(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr (form_for<Job, Ops...> == Form::in_place || !(is_cpu<Exec> || has_warps<Exec>)) {
    launch_thread_per_matrix(label, exec, work);
  } else if constexpr (is_cpu<Exec>) {
    launch_on_cpu(label, exec, work);
  } else {
#if defined(SHOAL_HAS_WARPS)
    if constexpr (Job::form >= Form::by_rows) {
      if (launch_in_lanes<Rows, Cols>(label, exec, work)) return;
    }
    if constexpr (NeedsNoSync<Job>) {
      if (launch_by_warps(label, exec, work)) return;
    }
    if constexpr (Job::form == Form::blocked) {
      if (launch_tiled(label, exec, work)) return;
    } else {
      if (launch_in_shared(label, exec, work)) return;
    }
    launch_block_per_matrix(label, exec, work);
#endif
  }
}

// One type for every layout, so that layouts share their kernels.
template <class Op>
auto without_layout(const Op& operand) {
  const auto ref = with_run_time_extents(operand).ref;
  return operand.with(resized(general(ref), ref.row_extent, ref.col_extent));
}

template <class Op>
std::string extents_of(const Op& operand) {
  std::string extents = operand.count == shared_by_batch ? "one" : std::to_string(operand.count);
  extents += " of " + std::to_string(operand.ref.row_extent);
  if (Op::kind == Kind::matrix || !Op::is_vector) {
    extents += " x " + std::to_string(operand.ref.col_extent);
  }
  return extents;
}

template <class Job, class Info, class... Ops>
void check_batch(const char* label, const Job& job, Size count, const Info& info,
                 const Ops&... operands) {
  const auto fits = [&](Size other) { return other == count || other == shared_by_batch; };
  std::string problem;
  if (((operands.count == invalid_count || operands.ref.row_extent < 0 ||
        operands.ref.col_extent < 0) ||
       ...) ||
      count == invalid_count) {
    problem = "an extent is negative, or a rank or a leading dimension is wrong";
  } else if (const char* message = job.problem(operands.ref...)) {
    problem = message;
    problem.erase(0, problem.find(": ") + 2);
  } else if (!(fits(operands.count) && ...) || !info.all_have(count)) {
    problem = "all operands must have the same batch count";
  } else if (((operands.ref.row_extent > INT_MAX ||
               (!has_many_columns<Ops> && operands.ref.col_extent > INT_MAX)) ||
              ...)) {
    problem = "an extent must fit an int";
  } else {
    return;
  }
  std::istringstream names(Job::names);
  std::string name;
  ((names >> name, problem += "; " + name + " is " + extents_of(operands)), ...);
  throw std::invalid_argument(label + (": " + problem + info.describe()));
}

template <class Exec, class Job, class Info, class... Ops>
void launch_operands(const char* label, const Exec& exec, const Job& job, const Info& results,
                     Size count, const Ops&... operands) {
  using A = decltype(FirstOf<Ops...>::ref);
  if constexpr (IsPack<typename A::Element>) {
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
      launch_checked(label, exec, task.job, results, count, operands...);
    }
  });
}

}  // namespace shoal::detail
