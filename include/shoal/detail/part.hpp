// The part of a matrix that an operation may touch.
#pragma once

#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

enum class Part { all, lower, upper, strictly_lower, strictly_upper };

SHOAL_INLINE constexpr bool is_lower(Part part) {
  return part == Part::lower || part == Part::strictly_lower;
}

SHOAL_INLINE constexpr bool is_strict(Part part) {
  return part == Part::strictly_lower || part == Part::strictly_upper;
}

SHOAL_INLINE constexpr Part transposed_part(Part part) {
  if (part == Part::all) return part;
  if (is_strict(part)) return is_lower(part) ? Part::strictly_upper : Part::strictly_lower;
  return is_lower(part) ? Part::upper : Part::lower;
}

SHOAL_INLINE constexpr bool in_part(Part part, int i, int j) {
  return part == Part::all || (is_lower(part) ? i - j : j - i) >= (is_strict(part) ? 1 : 0);
}

// Those of `cols` in which row i meets the part.
template <int Capacity>
SHOAL_INLINE constexpr Range<Capacity> columns_in_part(Part part, int i, Range<Capacity> cols) {
  if (part == Part::all) return cols;
  const int gap = is_strict(part) ? 1 : 0;
  if (is_lower(part)) return cols.before(min(cols.end, i + 1 - gap));
  return cols.from(max(cols.begin, i + gap));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
