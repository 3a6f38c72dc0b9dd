// Runs a spelled call at any level. Files that include this are compiled for each element type.
#pragma once

#include "arguments.hpp"

namespace harness {
namespace {

using T = SHOAL_ELEMENT;
using R = shoal::detail::RealOf<T>;
using C = Kokkos::complex<R>;

using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;

template <Level L, class Serial, class Vector, class Team, class TeamVector>
using AtLevel =
    std::conditional_t<L == Level::serial, Serial,
                       std::conditional_t<L == Level::vector, Vector,
                                          std::conditional_t<L == Level::team, Team, TeamVector>>>;

#define SHOAL_AT_LEVEL(X)                                                        \
  AtLevel<L, shoal::Serial##X, shoal::Vector##X<Member>, shoal::Team##X<Member>, \
          shoal::TeamVector##X<Member>>

// SYCL's CPU runtime loses track of a thread's lanes across a call.
#if defined(KOKKOS_ENABLE_SYCL)
#define COMPILED_ONCE KOKKOS_FORCEINLINE_FUNCTION
constexpr int level_0_bytes = 1000;
#else
#define COMPILED_ONCE __attribute__((noinline)) KOKKOS_FUNCTION
constexpr int level_0_bytes = 24000;
#endif

KOKKOS_INLINE_FUNCTION int bytes_of(const Array& array) {
  return (array.bytes * array.rows * array.cols + 15) / 16 * 16;
}

COMPILED_ONCE void copy(const Member& member, bool per_thread, const Array& from, const Array& to) {
  // Backward, so that threads do not happen to own the same entries as in the routine.
  const int size = from.rows * from.cols;
  const auto move = [&](int turn) {
    const int e = size - 1 - turn;
    const auto at = [&](const Array& array) {
      return array.data +
             (e / array.cols * array.row_stride + e % array.cols * array.col_stride) * array.bytes;
    };
    for (int word = 0; word < from.bytes; word += 4) {
      memcpy(__builtin_assume_aligned(at(to) + word, 4),
             __builtin_assume_aligned(at(from) + word, 4), 4);
    }
  };
  if (per_thread) Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, size), move);
  else Kokkos::parallel_for(Kokkos::TeamVectorRange(member, size), move);
}

template <class Number>
KOKKOS_FUNCTION unsigned digest(const Number& x) {
  if constexpr (requires { x.imag(); }) {
    return 31 * digest(x.real()) + digest(x.imag());
  } else {
    const auto bits = Kokkos::bit_cast<std::uint64_t>(double(x));
    return Kokkos::isnan(double(x)) ? 1 : unsigned(bits ^ (bits >> 32));
  }
}

// The first worker to finish stores the result, and the others must have the same one.
template <class... Fields>
KOKKOS_FUNCTION void report(const Arrays& arrays, int b, const Fields&... fields) {
  auto* tokens = reinterpret_cast<int*>(matrix_of(arrays.tokens, b).data);
  unsigned all = 0;
  ((all = 31 * all + digest(fields)), ...);
  const int token = int(all % 1'000'003) + 1;
  const int earlier = Kokkos::atomic_exchange(&tokens[0], token);
  if (earlier != 0) {
    if (earlier != token) Kokkos::atomic_inc(&tokens[1]);
    return;
  }
  int i = 0;
  ((arrays.results[i].data != nullptr
        ? void(*reinterpret_cast<Fields*>(matrix_of(arrays.results[i], b).data) = fields)
        : void(),
    ++i),
   ...);
}

// The levels that a team kernel holds. On a GPU all three would be more warp instructions than nvcc
// can list for racecheck, which then misses syncs.
template <bool Vector, bool Teams>
struct Holding {
  static constexpr bool vector = Vector;
  static constexpr bool teams = Teams;
};

template <class Spelled>
struct Kernel {
  Launch launch;
  Arrays arrays;
  int scratch_level = 0;

  template <Level L, class... Team>
  KOKKOS_INLINE_FUNCTION void call(int b, const Array* operands, const Team&... member) const {
    const auto result = Spelled::template in_kernel<L>(OneMatrix{{arrays}, operands, b}, member...);
    if constexpr (std::is_arithmetic_v<decltype(result)> ||
                  std::is_same_v<decltype(result), const T>)
      report(arrays, b, result);
    else result.fields().apply([&](const auto&... fields) { report(arrays, b, fields...); });
  }

  KOKKOS_FUNCTION void operator()(int b) const {
    Array operands[Arrays::most];
    for (int i = 0; i < Arrays::most; ++i) operands[i] = matrix_of(arrays.operands[i], b);
    call<Level::serial>(b, operands);
  }

  template <class Levels>
  KOKKOS_FUNCTION void operator()(Levels, const Member& member) const {
    const int rank = member.league_rank();
    if (launch.level == Level::team_of_lanes) {
      Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, launch.lanes), [&](int lane) {
        collective<Levels>(member, rank * launch.lanes + lane);
      });
    } else {
      const int b =
          launch.level == Level::vector ? rank * member.team_size() + member.team_rank() : rank;
      if (b < arrays.tokens.count) collective<Levels>(member, b);
    }
  }

  template <class Levels>
  COMPILED_ONCE void collective(const Member& member, int b) const {
    const bool per_thread = launch.level == Level::vector;
    Array operands[Arrays::most];
    for (int i = 0; i < arrays.operand_count; ++i) {
      const Array home = operands[i] = matrix_of(arrays.operands[i], b);
      if (!launch.in_scratch) continue;
      const auto& scratch =
          per_thread ? member.thread_scratch(scratch_level) : member.team_scratch(scratch_level);
      operands[i].data = static_cast<char*>(scratch.get_shmem_aligned(bytes_of(home), 16));
      operands[i].row_stride = home.cols;
      operands[i].col_stride = 1;
      copy(member, per_thread, home, operands[i]);
    }

    if constexpr (Levels::vector) {
      if (per_thread) call<Level::vector>(b, operands, member);
    }
    if constexpr (Levels::teams) {
      if (launch.level == Level::team_vector) call<Level::team_vector>(b, operands, member);
      else if (!per_thread) call<Level::team>(b, operands, member);
    }

    if (!launch.in_scratch) return;
    for (int i = 0; i < arrays.operand_count; ++i) {
      if (arrays.operands[i].count > 1 || b == 0)
        copy(member, per_thread, operands[i], matrix_of(arrays.operands[i], b));
    }
    // A host team goes on to its next matrix in the same scratch.
    if (!per_thread) member.team_barrier();
  }

  template <class Levels>
  void run_teams() {
    const int threads = launch.level == Level::vector ? launch.team_size : 1;
    const int per_team = launch.level == Level::team_of_lanes ? launch.lanes : threads;
    Kokkos::TeamPolicy<Exec, Levels> policy((arrays.tokens.count + per_team - 1) / per_team,
                                            launch.team_size, launch.lanes);
    int bytes = 16;
    for (int i = 0; i < arrays.operand_count; ++i) bytes += bytes_of(arrays.operands[i]);
    // Kokkos sizes thread scratch for whole warps.
    const int spare_threads = launch.level == Level::vector ? 32 / launch.lanes - 1 : 0;
    scratch_level = (threads + spare_threads) * bytes > level_0_bytes ? 1 : 0;
    if (!launch.in_scratch) bytes = 0;
    if (launch.level == Level::vector)
      policy.set_scratch_size(scratch_level, Kokkos::PerThread(bytes));
    else policy.set_scratch_size(scratch_level, Kokkos::PerTeam(bytes));
    Kokkos::parallel_for(policy, *this);
  }

  static void run(const Launch& launch, const Arrays& arrays) {
    Kernel kernel{launch, arrays};
    if (launch.level == Level::batch) Spelled::on_batch(WholeBatch{{arrays}});
    else if (launch.level == Level::serial) Kokkos::parallel_for(arrays.tokens.count, kernel);
    else if constexpr (Spelled::has_teams) {
      constexpr bool on_host = std::is_same_v<Exec::memory_space, Kokkos::HostSpace>;
      if (launch.level == Level::vector) kernel.template run_teams<Holding<true, on_host>>();
      else kernel.template run_teams<Holding<on_host, true>>();
    }
  }
};

template <class Spelled, class... Fields>
bool enter(const std::string& name) {
  Call& call = call_named(name, reference::precision_of<T>);
  call = {{}, {Parameter{type_of<Fields>}...}, Spelled::has_teams, Kernel<Spelled>::run};
  const Arrays none{};
  Spelled::describe(Description{{none}, call});
  return true;
}

template <class... Fields, class Function>
void with_results([[maybe_unused]] const WholeBatch& v, const Function& function) {
  [&]<int... I>(std::integer_sequence<int, I...>) {
    function(v.result<Fields>(I)...);
  }(std::make_integer_sequence<int, sizeof...(Fields)>{});
}

#define SHOAL_LIST(...) __VA_ARGS__
#define SHOAL_THEN(...) __VA_OPT__(, ) __VA_ARGS__

// The fields of the result, the arguments and the options are each in parentheses. A batch call
// takes its results between the last two.
#define SHOAL_SPELL(name, teams, Routine, batch_call, fields, arguments, options)              \
  struct Call_##name {                                                                         \
    static constexpr bool has_teams = teams;                                                   \
    template <Level L, class... Team>                                                          \
    KOKKOS_INLINE_FUNCTION static auto in_kernel(const OneMatrix& v, const Team&... member) {  \
      return Routine::invoke(member..., SHOAL_LIST arguments SHOAL_THEN options);              \
    }                                                                                          \
    static void on_batch(const WholeBatch& v) {                                                \
      with_results<SHOAL_LIST fields>(v, [&](const auto&... results) {                         \
        shoal::batch::batch_call(Exec{}, SHOAL_LIST arguments, results... SHOAL_THEN options); \
      });                                                                                      \
    }                                                                                          \
    static void describe(const Description& v) { (void)std::tuple{SHOAL_LIST arguments}; }     \
  };                                                                                           \
  const bool entered_##name = enter<Call_##name SHOAL_THEN fields>(#name)

#define SHOAL_CALL(name, X, ...) SHOAL_SPELL(name, true, SHOAL_AT_LEVEL(X), __VA_ARGS__)

}  // namespace
}  // namespace harness
