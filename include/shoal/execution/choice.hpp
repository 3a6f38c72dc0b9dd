// Indexing by a row number that the data chose, which in a pack differs from lane to lane.
#pragma once

#include <shoal/detail/pack.hpp>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Calls visit(i, mask) for the candidates that were chosen, with the lanes that chose each.
template <class Candidates, class Visit>
SHOAL_INLINE constexpr void for_each_choice(int chosen, Candidates candidates, const Visit& visit) {
  if (candidates.contains(chosen)) visit(chosen, true);
}

#if !defined(SHOAL_GPU_PASS)

// Goes through the candidates or through the lanes, whichever are fewer.
template <class T, class Candidates, class Visit>
SHOAL_INLINE void for_each_choice(Pack<T> chosen, Candidates candidates, const Visit& visit) {
  const bool by_lanes = candidates.size() > Pack<T>::width;
  for (int turn = 0; turn < min(candidates.size(), Pack<T>::width); ++turn) {
    const int i = by_lanes ? static_cast<int>(chosen.lanes[turn]) : candidates.begin + turn;
    const Mask<T> lanes =
        by_lanes ? Mask<T>::of(simd::lane_numbers<T>() == turn) : chosen == Pack<T>(i);
    if (candidates.contains(i)) visit(i, lanes);
  }
}

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
