// Who shares the work on a matrix in memory, and how loops are dealt out to them.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/range.hpp>
#include <shoal/detail/warp.hpp>

namespace shoal::detail {

struct OneThread {
  SHOAL_INLINE constexpr void sync() const {}
  SHOAL_INLINE constexpr bool is_leader() const { return true; }

  template <class Indices, class Body>
  SHOAL_INLINE constexpr void share(Indices indices, const Body& body) const {
    for_each(indices, body);
  }

  // For a loop nest: who shares the outer loop, and who the inner one.
  SHOAL_INLINE constexpr OneThread outer(int) const { return {}; }
  SHOAL_INLINE constexpr OneThread inner(int) const { return {}; }
};

// One of `count` workers that take indices in turn. A rank of `count` or more takes none.
struct Turns {
  int rank;
  int count;

  SHOAL_INLINE bool is_leader() const { return rank == 0; }

  template <class Indices, class Body>
  SHOAL_INLINE void share(Indices indices, const Body& body) const {
    if (rank >= count) return;
    for (int i = indices.begin + rank; i < indices.end; i += count) body(i);
  }

#if defined(SHOAL_GPU_PASS)
  // Neighbouring lanes go along the inner loop, where their accesses coalesce.
  SHOAL_INLINE int inner_bits(int length) const {
    return min(31 - __clz(count), 32 - __clz(max(length, 1) - 1));
  }
  SHOAL_INLINE Turns outer(int length) const {
    return {rank >> inner_bits(length), count >> inner_bits(length)};
  }
  SHOAL_INLINE Turns inner(int length) const {
    const int lanes = 1 << inner_bits(length);
    return {rank & (lanes - 1), lanes};
  }
#else
  // A host thread keeps the inner loop to itself, where it vectorizes.
  SHOAL_INLINE Turns outer(int) const { return *this; }
  SHOAL_INLINE OneThread inner(int) const { return {}; }
#endif
};

template <class Member>
struct TeamWorkers : Turns {
  const Member& member;

  SHOAL_INLINE TeamWorkers(const Member& team, Turns lanes)
      : Turns{team.team_rank() * lanes.count + lanes.rank, team.team_size() * lanes.count},
        member(team) {}

  SHOAL_INLINE void sync() const { member.team_barrier(); }
};

#if defined(SHOAL_GPU_PASS)

struct VectorWorkers : Turns {
  SHOAL_DEVICE VectorWorkers() : Turns{warp::vector_lane(), warp::vector_length()} {}
  SHOAL_DEVICE void sync() const { warp::sync(warp::vector_lanes()); }
};

SHOAL_DEVICE Turns all_vector_lanes() { return VectorWorkers{}; }

// The vector lanes of this thread that were handed the same output as this lane.
SHOAL_DEVICE Turns vector_lanes_sharing(const void* output) {
  const auto address = reinterpret_cast<unsigned long long>(output);
  Turns lanes{0, 0};
  for (int lane = 0; lane < warp::vector_length(); ++lane) {
    if (warp::from_lane(address, lane, warp::vector_length(), warp::vector_lanes()) != address) {
      continue;
    }
    if (lane < warp::vector_lane()) ++lanes.rank;
    ++lanes.count;
  }
  // Each lane's stack has the same addresses.
  return warp::is_thread_private(output) ? Turns{0, 1} : lanes;
}

#else

// On the host one thread stands for all of its vector lanes.
using VectorWorkers = OneThread;
inline Turns all_vector_lanes() { return {0, 1}; }
inline Turns vector_lanes_sharing(const void*) { return {0, 1}; }

#endif

}  // namespace shoal::detail
