// The threads that work on one matrix in a GPU block that Shoal launched.
#pragma once

#include <shoal/execution/lane_groups.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A block's matrices take its threads in turn, so that accesses coalesce when the batch index runs
// fastest. All groups make the same calls, and `sync` and `any` cover the block.
class BlockGroup : public Turns {
 public:
  static constexpr int most_threads = 512;
  static constexpr int most_rows = most_threads;

  // In shared memory, one for each group.
  struct alignas(16) Ballot {
    unsigned of_warp[most_threads / 32];
  };

  // The block has 2^group_bits groups.
  SHOAL_DEVICE BlockGroup(int thread, int group_bits, Ballot& ballot)
      : Turns{thread >> group_bits, warp::vector_length() >> group_bits},
        groups_(1 << group_bits),
        ballot_(&ballot),
        own_(&ballot.of_warp[thread >> 5]) {
    share(Range<>{0, most_threads / 32}, [&](int w) { ballot.of_warp[w] = 0; });
  }

  SHOAL_DEVICE void sync() const { __syncthreads(); }
  SHOAL_DEVICE bool any(bool condition) const { return __syncthreads_or(condition) != 0; }

  // Two calls need a sync between them.
  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    value = warp::group_max(value, 32, warp::all_lanes, groups_);
    *own_ = value;
    sync();
    const auto count_from = [&](int w) {
      const unsigned* four = &ballot_->of_warp[w];
      value = max(max(value, max(four[0], four[1])), max(four[2], four[3]));
    };
    count_from(0);
    if (warp::vector_length() > 128) {
      count_from(4);
      count_from(8);
      count_from(12);
    }
    return value;
  }

 private:
  int groups_;
  Ballot* ballot_;
  unsigned* own_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
