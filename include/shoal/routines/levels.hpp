// The four levels at which a routine is called inside a kernel.
#pragma once

#include <climits>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/local_copy.hpp>

namespace shoal::detail {

struct BindInKernel {
  static constexpr int batch_rank = 0;

  template <class Role, class Argument>
  SHOAL_INLINE constexpr auto operator()(Role, Argument& argument) const {
    return bind_operand<Role, batch_rank>(argument);
  }
};

// With a barrier at each end, calls chain with each other and with the caller's loops.
template <class Job, class Workers, class... Ops>
SHOAL_OUT_OF_LINE constexpr int run_in_place(Job job, Workers workers, Ops... operands) {
  workers.sync();
  const int status = job(InMemory<Workers>{workers}, operands.ref...);
  workers.sync();
  return status;
}

template <class Level, class Job, class... Ops>
SHOAL_INLINE constexpr int run_job(const Level& level, const Job& job, const Ops&... operands) {
  if (const char* problem = job.problem(operands.ref...)) Kokkos::abort(problem);
  if (((Size(operands.ref.row_extent | operands.ref.col_extent) > INT_MAX) || ...)) {
    Kokkos::abort("shoal: in a kernel, an extent must fit an int");
  }

  const void* output = nullptr;
  ((output = Ops::is_output && Ops::kind != Kind::pivots ? operands.ref.data : output), ...);
  auto workers = level.workers(output);
  const auto& A = first_of(operands...);

  constexpr bool may_copy = std::same_as<decltype(workers), OneThread> && !WorksInPlace<Job>;

  if constexpr (may_copy && FitsLocally<decltype(A.ref)>) {
    return run_on_static_copy(job, operands...);
  } else {
    if constexpr (may_copy && !IsFixed<decltype(A.ref.row_extent)> &&
                  !(has_many_columns<Ops> || ...)) {
      constexpr int capacity = local_run_time_order<typename decltype(A.ref)::Element>;
      const int n = A.ref.rows().size();
      if (n == A.ref.col_extent && n <= 4) return run_in_capacity<4>(job, n, operands...);
      if (n == A.ref.col_extent && n <= capacity)
        return run_in_capacity<capacity>(job, n, operands...);
    }
    return run_in_place(job, workers, with_run_time_extents(operands, A)...);
  }
}

template <class Routine, class Level, class... Arguments>
SHOAL_FLATTEN SHOAL_INLINE constexpr int run_in_kernel(const Level& level,
                                                       Arguments&... arguments) {
  // Not const: GCC keeps a const aggregate in memory, which triples the time of a small solve.
  auto task = Routine::task(BindInKernel{}, arguments...);
  return task.operands.apply(
      [&](const auto&... operands) { return run_job(level, task.job, operands...); });
}

struct SerialLevel {
  SHOAL_INLINE constexpr OneThread workers(const void*) const { return {}; }
};

template <class Member>
struct VectorLevel {
  const Member& member;
  SHOAL_INLINE auto workers(const void*) const { return all_vector_lanes(); }
};

template <class Member>
struct TeamLevel {
  const Member& member;
  SHOAL_INLINE TeamWorkers<Member> workers(const void* output) const {
    return {member, vector_lanes_sharing(output)};
  }
};

template <class Member>
struct TeamVectorLevel {
  const Member& member;
  SHOAL_INLINE TeamWorkers<Member> workers(const void*) const {
    return {member, all_vector_lanes()};
  }
};

// The status of a routine that cannot fail is always zero, and may be ignored.
template <class Routine>
struct SerialCall {
  template <class... Arguments>
    requires(Routine::can_fail)
  [[nodiscard]] SHOAL_INLINE static constexpr int invoke(Arguments&&... arguments) {
    return run_in_kernel<Routine>(SerialLevel{}, arguments...);
  }

  template <class... Arguments>
    requires(!Routine::can_fail)
  SHOAL_INLINE static constexpr int invoke(Arguments&&... arguments) {
    return run_in_kernel<Routine>(SerialLevel{}, arguments...);
  }
};

template <class Routine, template <class> class Level, class Member>
struct CollectiveCall {
  static_assert(
      requires(const Member& member) { member.team_barrier(); },
      "shoal: Member must be the member_type of a Kokkos::TeamPolicy");
#if !defined(SHOAL_HAS_GPU)
  static_assert(
      Kokkos::SpaceAccessibility<typename Member::execution_space, Kokkos::HostSpace>::accessible,
      "shoal: teams are supported on the host, CUDA and HIP backends");
#endif

  template <class... Arguments>
    requires(Routine::can_fail)
  [[nodiscard]] SHOAL_INLINE static int invoke(const Member& member, Arguments&&... arguments) {
    return run_in_kernel<Routine>(Level<Member>{member}, arguments...);
  }

  template <class... Arguments>
    requires(!Routine::can_fail)
  SHOAL_INLINE static int invoke(const Member& member, Arguments&&... arguments) {
    return run_in_kernel<Routine>(Level<Member>{member}, arguments...);
  }
};

template <class Routine, class Member>
using VectorCall = CollectiveCall<Routine, VectorLevel, std::remove_cvref_t<Member>>;
template <class Routine, class Member>
using TeamCall = CollectiveCall<Routine, TeamLevel, std::remove_cvref_t<Member>>;
template <class Routine, class Member>
using TeamVectorCall = CollectiveCall<Routine, TeamVectorLevel, std::remove_cvref_t<Member>>;

}  // namespace shoal::detail
