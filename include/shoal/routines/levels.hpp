// The four levels at which a routine is called inside a kernel.
#pragma once

#include <climits>
#include <shoal/detail/traps.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/overlap.hpp>
#include <shoal/routines/run_job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Member>
concept IsTeamMember = requires(const Member& member) { member.team_barrier(); };

struct BindInKernel {
  template <class Role, class Argument>
  SHOAL_INLINE constexpr auto operator()(Role, Argument& argument) const {
    if constexpr (IsOneBased<Argument>) {
      return bind_one_based<Role>(*this, argument);
    } else if constexpr (Role::kind == Kind::coefficient && !IsArray<Argument>) {
      auto ref = matrix_ref(as_working(&argument), Fixed<1>{}, Fixed<1>{}, Fixed<0>{}, Fixed<0>{});
      return Operand<Role, decltype(ref)>{{}, ref, 0, shared_by_batch};
    } else {
      return bind_operand<Role, 0>(argument);
    }
  }
};

template <class Routine, class... Arguments>
concept Takes = requires(Arguments&... arguments) { Routine::task(BindInKernel{}, arguments...); };

// Where the first operand that has entries to write lies, or null.
template <class... Ops>
SHOAL_INLINE constexpr const void* first_output(const Ops&... operands) {
  const void* output = nullptr;
  const auto is_written = [&]<class Op>(const Op& operand) {
    output = operand.ref.data;
    return Op::use != Use::read && operand.ref.row_extent > 0 && operand.ref.col_extent > 0;
  };
  return (is_written(operands) || ...) ? output : nullptr;
}

// A kernel does not say which lanes of its packs are spare, and asking about traps takes as long as
// a small job. But the last lane is then still zero, or NaN from an earlier call. Sums and products
// do not trap on either.
template <class Job, class Op, class Run>
SHOAL_INLINE constexpr auto with_spare_lanes(const Job&, [[maybe_unused]] const Op& A,
                                             const Run& run) {
#if !defined(SHOAL_GPU_PASS)
  if constexpr (IsPack<typename Op::Element> && !IsProduct<Job> && !IgnoresShape<Job>) {
    const bool may_be_spare =
        A.ref.row_extent > 0 && A.ref.col_extent > 0 && !ends_in_normal_number(*A.ref.data);
    return holding_traps(may_be_spare && are_traps_enabled(), run);
  }
#endif
  return run();
}

// For a pack, a status is in the form that algorithms use.
template <class Routine, class Level, class... Arguments>
SHOAL_FLATTEN SHOAL_INLINE constexpr auto run_at_level(const Level& level,
                                                       Arguments&... arguments) {
  static_assert(!(IsTeamMember<Arguments> || ...),
                "shoal: SerialX takes no team member, and the other levels take it once, first");
  static_assert(
      Takes<Routine, Arguments...>,
      "shoal: this routine takes more or fewer arguments. Is piv missing? In a kernel, the status "
      "is returned, and there is no info");
  // Not const: GCC keeps a const aggregate in memory, which triples the time of a small solve.
  auto task = Routine::task(BindInKernel{}, arguments...);
  return task.operands.apply([&]<class... Ops>(const Ops&... operands) {
    if (std::size_t((Size(operands.ref.row_extent | operands.ref.col_extent) | ...)) > INT_MAX) {
      detail::stop(
          "shoal: in a kernel, an extent must fit an int. This one is too large or negative, or "
          "a rank or a leading dimension is wrong");
    }
    if (const char* problem = task.job.problem(operands.ref...)) detail::stop(problem);
    check_addresses(task);
    const auto workers = level.workers(first_output(operands...));
    return with_spare_lanes(task.job, first_of(operands...), [&]() SHOAL_INLINE_LAMBDA {
      if constexpr ((may_narrow<Ops> || ...)) {
        if (can_narrow(operands...)) return run_job(task.job, workers, settled<true>(operands)...);
      }
      return run_job(task.job, workers, settled<false>(operands)...);
    });
  });
}

template <class Routine, class Level, class... Arguments>
SHOAL_FLATTEN SHOAL_INLINE constexpr auto run_in_kernel(const Level& level,
                                                        Arguments&... arguments) {
  auto result = run_at_level<Routine>(level, arguments...);
  using T = typename decltype(Routine::task(BindInKernel{}, arguments...))::Element;
  if constexpr (IsPack<T> && !ReturnsValue<Routine>) return as_integers(IndexOf<T>(result));
  else if constexpr (IsUserScalar<T> && std::same_as<decltype(result), T>) return result.value;
  else return result;
}

struct SerialLevel {
  SHOAL_INLINE constexpr OneThread workers(const void*) const { return {}; }
};

template <class Member>
struct VectorLevel {
  const Member& member;
  SHOAL_INLINE auto workers(const void*) const { return vector_workers(member); }
};

template <class Member>
struct TeamLevel {
  const Member& member;
  SHOAL_INLINE TeamWorkers<Member> workers(const void* output) const {
    return {member, vector_lanes_sharing(member, output)};
  }
};

template <class Member>
struct TeamVectorLevel {
  const Member& member;
  SHOAL_INLINE TeamWorkers<Member> workers(const void*) const {
    return {member, all_vector_lanes(member)};
  }
};

// The status of a routine that cannot fail is always zero, and may be ignored.
template <class Routine>
struct SerialCall {
  template <class... Arguments>
    requires(Routine::returns != Returns::nothing)
  [[nodiscard]] SHOAL_INLINE static constexpr auto invoke(Arguments&&... arguments) {
    return run_in_kernel<Routine>(SerialLevel{}, arguments...);
  }

  template <class... Arguments>
    requires(Routine::returns == Returns::nothing)
  SHOAL_INLINE static constexpr auto invoke(Arguments&&... arguments) {
    return run_in_kernel<Routine>(SerialLevel{}, arguments...);
  }
};

template <class Routine, template <class> class Level, class Member>
struct CollectiveCall {
  static_assert(IsTeamMember<Member>,
                "shoal: Member must be the member_type of a Kokkos::TeamPolicy");

  template <class... Arguments>
    requires(Routine::returns != Returns::nothing)
  [[nodiscard]] SHOAL_INLINE static auto invoke(const Member& member, Arguments&&... arguments) {
    return run_in_kernel<Routine>(Level<Member>{member}, arguments...);
  }

  template <class... Arguments>
    requires(Routine::returns == Returns::nothing)
  SHOAL_INLINE static auto invoke(const Member& member, Arguments&&... arguments) {
    return run_in_kernel<Routine>(Level<Member>{member}, arguments...);
  }

  template <class First, class... Rest>
    requires(!IsTeamMember<First>)
  SHOAL_INLINE static int invoke(const First&, const Rest&...) {
    static_assert(IsTeamMember<First>, "shoal: the first argument must be the team member");
    return 0;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

// Names SerialX, VectorX, TeamX and TeamVectorX for the routine detail::X.
#define SHOAL_KERNEL_LEVELS(X)                                                             \
  using Serial##X = detail::SerialCall<detail::X>;                                         \
  template <class Member>                                                                  \
  using Vector##X =                                                                        \
      detail::CollectiveCall<detail::X, detail::VectorLevel, std::remove_cvref_t<Member>>; \
  template <class Member>                                                                  \
  using Team##X =                                                                          \
      detail::CollectiveCall<detail::X, detail::TeamLevel, std::remove_cvref_t<Member>>;   \
  template <class Member>                                                                  \
  using TeamVector##X =                                                                    \
      detail::CollectiveCall<detail::X, detail::TeamVectorLevel, std::remove_cvref_t<Member>>
