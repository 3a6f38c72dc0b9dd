// The batch level: checks a call on the host, then picks its mapping.
#pragma once

#include <shoal/batch/aligned.hpp>
#include <shoal/batch/exact.hpp>
#include <shoal/batch/in_lanes.hpp>
#include <shoal/batch/in_place.hpp>
#include <shoal/batch/in_shared.hpp>
#include <shoal/batch/packed.hpp>
#include <shoal/batch/packed_batch.hpp>
#include <shoal/batch/prepacked.hpp>
#include <shoal/batch/series.hpp>
#include <shoal/batch/tiled.hpp>
#include <shoal/routines/bind.hpp>
#include <sstream>
#include <stdexcept>
#include <string>

namespace shoal::detail {

template <class Exec>
inline constexpr bool is_gpu =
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
  if constexpr (Job::form >= Form::dense) {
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
  if constexpr (form_for<Job, Ops...> == Form::in_place || !(is_cpu<Exec> || is_gpu<Exec>)) {
    launch_thread_per_matrix(label, exec, work);
  } else if constexpr (is_cpu<Exec>) {
    launch_on_cpu(label, exec, work);
  } else {
#if defined(SHOAL_HAS_GPU)
    if constexpr (Job::form >= Form::by_rows) {
      if (launch_in_lanes<Rows, Cols>(label, exec, work)) return;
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

template <class Exec>
struct BindInBatch {
  template <class Role, class Batch>
  SHOAL_INLINE auto operator()(Role, Batch& batch) const {
    if constexpr (IsOneBased<Batch>) {
      return bind_one_based<Role>(*this, batch);
    } else if constexpr (IsPackedBatch<Batch>) {
      // The count is of matrices, and the step is from group to group.
      auto operand = bind_array<Role>(batch.view());
      operand.count = batch.count();
      return operand;
    } else {
      auto operand = bind_array<Role>(batch);
      static_assert(!IsPack<typename decltype(operand)::Element>,
                    "shoal: a batch call takes the packed batch itself, not its View");
      return operand;
    }
  }

 private:
  template <class Role, class Array>
  SHOAL_INLINE static auto bind_array(Array& array) {
    using Traits = ArrayTraits<std::remove_const_t<Array>>;
    if constexpr (requires { typename Traits::Space; }) {
      static_assert(Kokkos::SpaceAccessibility<Exec, typename Traits::Space>::accessible,
                    "shoal: the execution space cannot access the memory of this View or array");
    }
    return bind_operand<Role, 1>(array);
  }
};

template <class Exec, Kind K, class... Arrays>
auto bind_results(const ResultArrays<K, Arrays...>& results) {
  return results.arrays.apply_on_host([](Arrays*... arrays) {
    return Results(BindInBatch<Exec>{}(Role<K, Use::write>{}, *arrays)...);
  });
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
    const Work work(job, results, count, without_layout(operands)...);
    launch<decltype(A::row_extent), decltype(A::col_extent)>(label, exec, work);
  }
}

// `info` is an array of statuses, or ResultArrays.
template <class Routine, class Exec, class Info, class... Arguments>
void run_batch(const char* label, const Exec& exec, Info&& info, Arguments&&... arguments) {
  static_assert(Kokkos::is_execution_space_v<Exec>,
                "shoal: the first argument of a batch call must be an execution space instance");
  const auto task = Routine::task(BindInBatch<Exec>{}, arguments...);
  const auto results = [&] {
    if constexpr (requires { info.arrays; }) return bind_results<Exec>(info);
    else return bind_results<Exec>(indices_into(info));
  }();
  task.operands.apply_on_host([&]<class... Ops>(const Ops&... operands) {
    Size count = results.count();
    ((count = Ops::use != Use::read ? operands.count : count), ...);
    check_batch(label, task.job, count, results, operands...);
    if (count == 0) return;

    if constexpr ((may_narrow<Ops> || ...)) {
      if (can_narrow(operands...))
        return launch_operands(label, exec, task.job, results, count, settled<true>(operands)...);
    }
    launch_operands(label, exec, task.job, results, count, settled<false>(operands)...);
  });
}

}  // namespace shoal::detail
