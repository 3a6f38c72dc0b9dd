// The four levels at which a routine is called inside a kernel.
#pragma once

#include <climits>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/run_job.hpp>

namespace shoal::detail {

struct BindInKernel {
  template <class Role, class Argument>
  SHOAL_INLINE constexpr auto operator()(Role, Argument& argument) const {
    return bind_operand<Role, 0>(argument);
  }
};

template <class Routine, class Level, class... Arguments>
SHOAL_FLATTEN SHOAL_INLINE constexpr auto run_in_kernel(const Level& level,
                                                        Arguments&... arguments) {
  // Not const: GCC keeps a const aggregate in memory, which triples the time of a small solve.
  auto task = Routine::task(BindInKernel{}, arguments...);
  return task.operands.apply([&]<class... Ops>(const Ops&... operands) {
    if (const char* problem = task.job.problem(operands.ref...)) Kokkos::abort(problem);
    if (((Size(operands.ref.row_extent | operands.ref.col_extent) > INT_MAX) || ...)) {
      Kokkos::abort("shoal: in a kernel, an extent must fit an int");
    }
    const void* output = nullptr;
    ((output = Ops::is_output && Ops::kind != Kind::pivots ? operands.ref.data : output), ...);
    const auto status = run_job(task.job, level.workers(output), operands...);
    if constexpr (IsPack<StatusOf<Ops...>>) return as_integers(status);
    else return status;
  });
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
  [[nodiscard]] SHOAL_INLINE static constexpr auto invoke(Arguments&&... arguments) {
    return run_in_kernel<Routine>(SerialLevel{}, arguments...);
  }

  template <class... Arguments>
    requires(!Routine::can_fail)
  SHOAL_INLINE static constexpr auto invoke(Arguments&&... arguments) {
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
  [[nodiscard]] SHOAL_INLINE static auto invoke(const Member& member, Arguments&&... arguments) {
    return run_in_kernel<Routine>(Level<Member>{member}, arguments...);
  }

  template <class... Arguments>
    requires(!Routine::can_fail)
  SHOAL_INLINE static auto invoke(const Member& member, Arguments&&... arguments) {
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
