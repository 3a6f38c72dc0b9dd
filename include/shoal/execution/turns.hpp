// How loops are dealt out.
#pragma once

#include <cstddef>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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

  template <class Weight>
  SHOAL_INLINE constexpr Weight greatest_weight(const Weight& weight) const {
    return weight;
  }

  template <class Weight, class Index>
  SHOAL_INLINE constexpr Index first_with_greatest(const Weight&, const Index& index) const {
    return index;
  }
};

// A CPU thread that takes several matrices of a batch through each tile in turn. Finding a tile's
// addresses and masks costs as much as its arithmetic, and is then done once for them all.
template <class LeftStep, class RightStep, class TargetStep>
struct SeriesThread : OneThread {
  int matrices;
  int lookahead;  // How many matrices ahead to prefetch, or 0
  LeftStep left_step;
  RightStep right_step;
  TargetStep target_step;
};

template <class Workers>
concept IsSeries = requires(Workers workers) { workers.matrices; };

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

#if defined(SHOAL_WARP_PASS)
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

// Calls write(i, read(i)) for all the indices. A GPU thread reads several before it writes one, so
// that their latencies overlap.
template <class Indices, class Read, class Write>
SHOAL_INLINE constexpr void in_batches(Indices indices, const Read& read, const Write& write) {
  if constexpr (compiling_for_gpu && Indices::capacity == unbounded) {
    constexpr int batch = 4;
    int i = indices.begin;
    SHOAL_NO_UNROLL
    for (; i + batch <= indices.end; i += batch) {
      decltype(read(0)) values[batch]{};
      repeat<batch>([&](int e) { values[e] = read(i + e); });
      repeat<batch>([&](int e) { write(i + e, values[e]); });
    }
    SHOAL_NO_UNROLL
    for (; i < indices.end; ++i) write(i, read(i));
  } else {
    for_each(indices, [&](int i) { write(i, read(i)); });
  }
}

// The same for a worker's share of the indices, for loops that are seldom longer than a batch.
template <int Batch, class Workers, class Indices, class Read, class Write>
SHOAL_INLINE constexpr void read_then_write(const Workers& workers, Indices indices,
                                            const Read& read, const Write& write) {
  if constexpr (compiling_for_gpu && Batch > 1 && Indices::capacity == unbounded) {
    const int step = workers.count;
    SHOAL_NO_UNROLL
    for (int first = indices.begin + workers.rank; first < indices.end; first += Batch * step) {
      decltype(read(0)) values[Batch]{};
      repeat<Batch>([&](int e) {
        if (e * step < indices.end - first) values[e] = read(first + e * step);
      });
      repeat<Batch>([&](int e) {
        if (e * step < indices.end - first) write(first + e * step, values[e]);
      });
    }
  } else {
    workers.share(indices, [&](int i) { write(i, read(i)); });
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
