// Who shares the work on a matrix in memory, and how loops are dealt out to them.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/range.hpp>
#include <shoal/detail/warp.hpp>

namespace shoal::detail {

struct OneThread {
  static constexpr int rank = 0;
  static constexpr int count = 1;

  SHOAL_INLINE constexpr void sync() const {}
  SHOAL_INLINE constexpr bool is_leader() const { return true; }

  template <class Indices, class Body>
  SHOAL_INLINE constexpr void share(Indices indices, const Body& body) const {
    for_each(indices, body);
  }

  // For a loop nest: who shares the outer loop, and who the inner one.
  SHOAL_INLINE constexpr OneThread outer(int) const { return {}; }
  SHOAL_INLINE constexpr OneThread inner(int) const { return {}; }

  // Who splits a search with this worker, and how they settle on one result.
  SHOAL_INLINE constexpr OneThread searchers() const { return {}; }

  template <class Weight, class Index>
  SHOAL_INLINE constexpr Index first_with_greatest(const Weight&, const Index& index) const {
    return index;
  }
};

// One of `count` workers that take indices in turn.
struct Turns {
  int rank;
  int count;

  SHOAL_INLINE bool is_leader() const { return rank == 0; }

  template <class Indices, class Body>
  SHOAL_INLINE void share(Indices indices, const Body& body) const {
    SHOAL_NO_UNROLL
    for (int i = indices.begin + rank; i < indices.end; i += count) body(i);
  }

#if defined(SHOAL_GPU_PASS)
  // Neighbouring lanes go along the inner loop, where their accesses coalesce. Their number is a
  // power of two that divides the count, so that none is left over.
  SHOAL_INLINE int inner_bits(int length) const {
    return min(__ffs(count) - 1, 32 - __clz(length - 1));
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

#if defined(SHOAL_HAS_GPU)

// A power of two of neighbouring lanes in one warp.
struct LaneGroup : Turns {
  SHOAL_DEVICE explicit LaneGroup(int lanes) : Turns{warp::rank_in_block() & (lanes - 1), lanes} {}

  SHOAL_DEVICE void sync() const { warp::sync(warp::group_lanes(count)); }
  SHOAL_DEVICE LaneGroup searchers() const { return *this; }

  // Weights are not negative, so their bits order as they do.
  template <class Real>
  SHOAL_DEVICE int first_with_greatest(Real weight, int index) const {
    const auto bits = Kokkos::bit_cast<unsigned long long>(static_cast<double>(weight));
    const auto high = static_cast<unsigned>(bits >> 32);
    const auto low = static_cast<unsigned>(bits);
    const auto greatest = [&](unsigned word) {
      return warp::group_max(word, count, warp::group_lanes(count));
    };
    bool is_greatest = high == greatest(high);
    is_greatest &= low == greatest(is_greatest ? low : 0U);
    return static_cast<int>(~greatest(is_greatest ? ~unsigned(index) : 0U));
  }
};

#endif

#if defined(SHOAL_GPU_PASS)

SHOAL_DEVICE LaneGroup all_vector_lanes() { return LaneGroup(warp::vector_length()); }

// The vector lanes of this thread that were handed the same output as this lane.
SHOAL_DEVICE Turns vector_lanes_sharing(const void* output) {
  const int length = warp::vector_length();
  if (length == 1) return {0, 1};
  const auto address = reinterpret_cast<unsigned long long>(output);
  Turns lanes{0, 0};
  SHOAL_NO_UNROLL
  for (int lane = 0; lane < length; ++lane) {
    if (warp::from_lane(address, lane, length, warp::group_lanes(length)) != address) continue;
    if (lane < all_vector_lanes().rank) ++lanes.rank;
    ++lanes.count;
  }
  // Each lane's stack has the same addresses.
  return warp::is_thread_private(output) ? Turns{0, 1} : lanes;
}

#else

// On the host one thread stands for all of its vector lanes.
inline OneThread all_vector_lanes() { return {}; }
inline OneThread vector_lanes_sharing(const void*) { return {}; }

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
  SHOAL_INLINE auto searchers() const {
#if defined(SHOAL_GPU_PASS)
    const bool is_whole_block = count == member.team_size() * warp::vector_length();
    return LaneGroup(is_whole_block ? min(count & -count, 32) : 1);
#else
    return OneThread{};
#endif
  }
};

}  // namespace shoal::detail
