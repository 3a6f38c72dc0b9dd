// The TeamPolicy that suits a level, for `count` matrices of order n.
#pragma once

#include <shoal/batch/mapping.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// One lane for each row lets the matrix live in registers, which takes CUDA or HIP.
template <class Exec>
constexpr int lanes_for_order(int n) {
  int lanes = 1;
  while (has_warps<Exec> && lanes < 32 && lanes < n) lanes *= 2;
  return lanes;
}

// At least a whole warp, which on most of AMD's GPUs has 64 lanes.
template <class Exec>
int team_threads_for_order(int n) {
  const int threads = n <= 52 ? 32 : n <= 80 ? 64 : n <= 112 ? 128 : 256;
  return has_warps<Exec> ? max(threads, Kokkos::TeamPolicy<Exec>::vector_length_max()) : threads;
}

// A CPU thread is best left alone with a small matrix.
template <class Exec>
Kokkos::TeamPolicy<Exec> policy_for(const Exec& exec, Size count, int matrices_per_team,
                                    int gpu_team_size, int lanes) {
  const Size league = is_cpu<Exec> ? count : divide_up(count, matrices_per_team);
  if (count < 0 || league >= INT_MAX) {
    throw std::invalid_argument("shoal: no TeamPolicy can hold " + std::to_string(count) +
                                " matrices");
  }
  return {exec, static_cast<int>(league), is_cpu<Exec> ? 1 : gpu_team_size, lanes};
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal {

/// For `VectorX`. A thread's matrix is `league_rank() * team_size() + team_rank()`; in the last
/// team, that can be `count` or more.
template <class Exec>
Kokkos::TeamPolicy<Exec> vector_policy(const Exec& exec, std::ptrdiff_t count, int n) {
  const int lanes = detail::lanes_for_order<Exec>(n);
  return detail::policy_for(exec, count, 128 / lanes, 128 / lanes, lanes);
}

/// For `TeamX`, with one matrix for each league rank.
template <class Exec>
Kokkos::TeamPolicy<Exec> team_policy(const Exec& exec, std::ptrdiff_t count, int n) {
  return detail::policy_for(exec, count, 1, detail::team_threads_for_order<Exec>(n), 1);
}

/// For `TeamVectorX`, with one matrix for each league rank.
template <class Exec>
Kokkos::TeamPolicy<Exec> team_vector_policy(const Exec& exec, std::ptrdiff_t count, int n) {
  const int lanes = detail::lanes_for_order<Exec>(n);
  return detail::policy_for(exec, count, 1, detail::team_threads_for_order<Exec>(n) / lanes, lanes);
}

}  // namespace shoal
