// Index ranges and the loops over them.
#pragma once

#include <shoal/detail/math.hpp>
#include <utility>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

inline constexpr int unbounded = -1;

// The indices [begin, end). With a capacity they lie in [0, Capacity), and loops over them unroll
// fully, so that the arrays they index can live in registers.
template <int Capacity = unbounded>
struct Range {
  static constexpr int capacity = Capacity;

  int begin;
  int end;

  SHOAL_INLINE constexpr int size() const { return end - begin; }
  SHOAL_INLINE constexpr bool has_at_most(int count) const {
    return (Capacity != unbounded && Capacity <= count) || size() <= count;
  }
  SHOAL_INLINE constexpr bool contains(int i) const { return begin <= i && i < end; }

  SHOAL_INLINE constexpr Range from(int k) const { return {k, end}; }
  SHOAL_INLINE constexpr Range after(int k) const { return {k + 1, end}; }
  SHOAL_INLINE constexpr Range before(int k) const { return {begin, k}; }
  SHOAL_INLINE constexpr Range only(int k) const { return {k, k + 1}; }
};

enum class Direction { forward, backward };

// A fixed number of indices from a run-time start.
template <int Count, Direction Way = Direction::forward>
struct Consecutive {
  static constexpr int count = Count;

  int begin;

  SHOAL_INLINE constexpr int end() const { return begin + Count; }
  SHOAL_INLINE constexpr Range<> steps() const { return {begin, end()}; }
  SHOAL_INLINE constexpr int operator[](int turn) const {
    return Way == Direction::forward ? begin + turn : end() - 1 - turn;
  }
};

using One = Consecutive<1>;

template <int Capacity, class Body>
SHOAL_INLINE constexpr void for_each(Range<Capacity> range, const Body& body) {
  if constexpr (Capacity == unbounded) {
    for (int i = range.begin; i < range.end; ++i) body(i);
  } else if constexpr (Capacity > 0) {
    SHOAL_UNROLL
    for (int i = 0; i < Capacity; ++i) {
      if (range.contains(i)) body(i);
    }
  }
}

// On a GPU, Count turns at a time, or as many as the compiler likes if that is zero.
template <int Count, int Capacity, class Body>
SHOAL_INLINE constexpr void for_each_unrolled(Range<Capacity> range, const Body& body) {
  if constexpr (Count > 0 && Capacity == unbounded) {
    SHOAL_UNROLL_BY_COUNT
    for (int i = range.begin; i < range.end; ++i) body(i);
  } else {
    for_each(range, body);
  }
}

template <int Count, class Body>
SHOAL_INLINE constexpr void repeat(const Body& body) {
#if defined(__NVCC__) && defined(SHOAL_GPU_PASS)
  for_each(Range<Count>{0, Count}, body);
#else
  // GCC and Clang unroll loops only after they have decided which arrays stay in memory.
  [&]<int... I>(std::integer_sequence<int, I...>) {
    (body(I), ...);
  }(std::make_integer_sequence<int, Count>{});
#endif
}

// With no lambda of its own: GCC sees through only a few of them to keep an array in registers.
template <int Count, int Turn = 0, class Body>
SHOAL_INLINE constexpr void repeat_from([[maybe_unused]] int first,
                                        [[maybe_unused]] const Body& body) {
  if constexpr (Turn < Count) {
    if (Turn >= first) body(Turn);
    repeat_from<Count, Turn + 1>(first, body);
  }
}

template <Direction Way, int Capacity, class Body>
SHOAL_INLINE constexpr void for_each(Range<Capacity> range, const Body& body) {
  if constexpr (Way == Direction::forward) {
    for_each(range, body);
  } else {
    const int last = (Capacity == unbounded ? range.end : Capacity) - 1;
    for_each(Range<Capacity>{last + 1 - range.end, last + 1 - range.begin},
             [&](int i) { body(last - i); });
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
