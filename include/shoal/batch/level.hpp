// The batch level: checks a call on the host, then picks its mapping.
#pragma once

#include <shoal/batch/aligned.hpp>
#include <shoal/batch/in_lanes.hpp>
#include <shoal/batch/in_place.hpp>
#include <shoal/batch/packed.hpp>
#include <shoal/batch/packed_batch.hpp>
#include <shoal/batch/prepacked.hpp>
#include <shoal/batch/tiled.hpp>
#include <shoal/routines/bind.hpp>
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

template <class Rows, class Cols, class Exec, class Job, class Info, class... Ops>
void launch(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  using T = typename Work<Job, Info, Ops...>::Element;
  if constexpr (WorksInPlace<Job> || !(is_cpu<Exec> || is_gpu<Exec>)) {
    launch_thread_per_matrix(label, exec, work);
  } else if constexpr (is_cpu<Exec>) {
    if (max(work.rows, work.cols) <= packed_extent<T>) launch_packed(label, exec, work);
    else if (!launch_aligned(label, exec, work)) launch_thread_per_matrix(label, exec, work);
  } else {
#if defined(SHOAL_HAS_GPU)
    if (launch_in_lanes<Rows, Cols>(label, exec, work)) return;
    if (!launch_tiled(label, exec, work)) launch_block_per_matrix(label, exec, work);
#endif
  }
}

// One type for every layout, so that layouts share their kernels.
template <class Op, class Matrix>
auto without_layout(const Op& operand, const Matrix& A) {
  const auto ref = with_run_time_extents(operand, A).ref;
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

template <class Op>
std::string describe(const Op& operand) {
  constexpr const char* names[] = {"A", "piv", "B", "tiny"};
  return std::string("; ") + names[static_cast<int>(Op::kind)] + " is " + extents_of(operand);
}

template <class Exec>
struct BindInBatch {
  template <class Role, class Batch>
  SHOAL_INLINE auto operator()(Role, const Batch& batch) const {
    if constexpr (IsPackedBatch<Batch>) {
      // The count is of matrices, and the step is from group to group.
      auto operand = bind_view<Role>(batch.view());
      operand.count = batch.count();
      return operand;
    } else {
      auto operand = bind_view<Role>(batch);
      static_assert(!IsPack<typename decltype(operand)::Element>,
                    "shoal: a batch call takes the packed batch itself, not its View");
      return operand;
    }
  }

 private:
  template <class Role, class View>
  SHOAL_INLINE static auto bind_view(const View& view) {
    static_assert(Kokkos::is_view_v<View>,
                  "shoal: a batch call takes Views or packed batches here");
    static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                  "shoal: the execution space cannot access the memory of this View");
    return bind_operand<Role, 1>(view);
  }
};

template <class Exec, class Info>
auto bind_statuses(const Info& info) {
  if constexpr (std::same_as<Info, NoStatuses>) {
    return info;
  } else {
    const auto bound = BindInBatch<Exec>{}(Role<Kind::status, Use::write>{}, info);
    return Statuses<typename Info::value_type>{bound.ref.data, bound.step, bound.count};
  }
}

template <class Job, class Info, class... Ops>
void check_batch(const char* label, const Job& job, Size count, const Info& info,
                 const Ops&... operands) {
  const auto fits = [&](Size other) { return other == count || other == shared_by_batch; };
  std::string problem;
  if (const char* message = job.problem(operands.ref...)) {
    problem = message;
    problem.erase(0, problem.find(": ") + 2);
  } else if (!(fits(operands.count) && ...) || !fits(info.count)) {
    problem = "all operands must have the same batch count";
  } else {
    return;
  }
  ((problem += describe(operands)), ...);
  if (info.count != shared_by_batch) problem += "; info has " + std::to_string(info.count);
  throw std::invalid_argument(label + (": " + problem));
}

template <class Routine, class Exec, class Info, class... Arguments>
void run_batch(const char* label, const Exec& exec, const Info& info,
               const Arguments&... arguments) {
  static_assert(Kokkos::is_execution_space_v<Exec>,
                "shoal: the first argument of a batch call must be an execution space instance");
  const auto task = Routine::task(BindInBatch<Exec>{}, arguments...);
  const auto statuses = bind_statuses<Exec>(info);

  task.operands.apply_on_host([&]<class... Ops>(const Ops&... operands) {
    Size count = 0;
    ((count = Ops::is_output ? operands.count : count), ...);
    check_batch(label, task.job, count, statuses, operands...);
    if (count == 0) return;

    const auto& A = first_of(operands...);
    if constexpr (IsPack<typename FirstOf<Ops...>::Element>) {
      launch_prepacked(label, exec, Work(task.job, statuses, count, operands...));
    } else {
      const Work work(task.job, statuses, count, without_layout(operands, A)...);
      launch<decltype(A.ref.row_extent), decltype(A.ref.col_extent)>(label, exec, work);
    }
  });
}

}  // namespace shoal::detail
