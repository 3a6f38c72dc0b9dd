// The workers that a Kokkos team provides.
#pragma once

#include <shoal/execution/vector_lanes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

#if defined(SHOAL_HAS_WARPS)

// A block that Shoal launched. Its size is known, and it need not spare registers for a caller.
struct BlockWorkers : Turns {
  static constexpr int threads = 128;
  // Deep, because each panel is a pass over the matrix in global memory.
  static constexpr int panel_width = 16;

  SHOAL_DEVICE explicit BlockWorkers(int thread) : Turns{thread, threads} {}
  SHOAL_DEVICE void sync() const { __syncthreads(); }
  SHOAL_DEVICE LaneGroup searchers() const { return LaneGroup(32); }
};

// A power of two of neighbouring threads in a block that Shoal launched. The groups of a warp, or
// of the block if a group is larger than a warp, make the same calls. A group that has no matrix
// keeps step by watching another's, and owns nothing.
struct StagedWorkers : Turns {
  SHOAL_DEVICE StagedWorkers(int thread, int lanes, bool has_matrix)
      : Turns{has_matrix ? thread & (lanes - 1) : 1 << 30, lanes} {}

  SHOAL_DEVICE void sync() const {
    if (count > 32) __syncthreads();
    else warp::sync();
  }
  SHOAL_DEVICE bool anywhere(bool condition) const {
    if (count > 32) return __syncthreads_or(condition) != 0;
    warp::sync();
    return warp::any_lane(condition);
  }
  SHOAL_DEVICE LaneGroup searchers() const { return LaneGroup(min(count, 32), true); }
};

#endif

// The threads of a team, each with the given lanes.
template <class Member>
struct TeamWorkers : Turns {
  const Member& member;

  template <class Lanes>
  SHOAL_INLINE TeamWorkers(const Member& team, Lanes lanes)
      : Turns{team.team_rank() * lanes.count + lanes.rank, team.team_size() * lanes.count},
        member(team) {}

  SHOAL_INLINE void sync() const { member.team_barrier(); }

  // Each warp or host thread searches for itself. That is cheaper than Kokkos's team reduction,
  // which also cannot serve lanes that hold different matrices.
#if defined(SHOAL_WARP_PASS)
  SHOAL_DEVICE LaneGroup searchers() const {
    return LaneGroup(is_whole_block() ? min(count & -count, 32) : 1);
  }
  SHOAL_DEVICE bool anywhere(bool condition) const { return __syncthreads_or(condition) != 0; }
  SHOAL_DEVICE bool is_whole_block() const {
    return count == member.team_size() * warp::vector_length();
  }
#else
  OneThread searchers() const { return {}; }
#endif
};

template <class Workers>
concept IsTeam = requires(Workers workers) { workers.member; };

// Those of a call inside a kernel.
template <class Workers>
concept IsUsersWorkers =
    std::same_as<Workers, OneThread> || std::same_as<Workers, VectorWorkers> || IsTeam<Workers>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
