// The bytes that a strided array occupies, and whether two arrays share any. Blocks of one matrix
// interleave, so it is not enough to compare their first and last addresses.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/matrix_ref.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct Axis {
  Size extent = 1;
  Size stride = 0;

  SHOAL_INLINE constexpr Size reach() const { return (extent - 1) * stride; }
};

// Axes by descending stride, each of which is positive. Two of one stride count as one.
class Lattice {
 public:
  static constexpr int most_axes = 10;

  SHOAL_INLINE void add(Axis axis) {
    if (axis.extent == 1 || axis.stride == 0) return;
    for (Axis& own : axes_) {
      if (own.stride == axis.stride) {
        own.extent += axis.extent - 1;
        return;
      }
      if (own.stride < axis.stride) Kokkos::kokkos_swap(own, axis);
    }
  }

  // Whether some indices have an offset from `low` to `high`. In the usual layouts, each axis has
  // only two or three indices to try.
  template <int First = 0>
  SHOAL_CALLED bool meets(Size low, Size high) const {
    if constexpr (First < most_axes) {
      if (axes_[First].stride > 0) {
        const auto [extent, stride] = axes_[First];
        Size rest = 0;
        Size unit = stride;
        for (int i = First + 1; i < most_axes; ++i) {
          rest += axes_[i].reach();
          unit = common_divisor(unit, axes_[i].stride);
        }
        if (high < 0 || high / unit * unit < low) return false;
        for (Size i = divide_up(max<Size>(low - rest, 0), stride); i < extent && i * stride <= high;
             ++i) {
          if (meets<First + 1>(low - i * stride, high - i * stride)) return true;
        }
        return false;
      }
    }
    return low <= 0 && 0 <= high;
  }

 private:
  SHOAL_INLINE static Size common_divisor(Size a, Size b) {
    while (b != 0) Kokkos::kokkos_swap(a %= b, b);
    return a;
  }

  Axis axes_[most_axes];  // Those not in use come last, with no stride
};

struct Footprint {
  static constexpr int most_axes = Lattice::most_axes / 2;

  Size first;  // The addresses of the lowest byte and of the highest
  Size last;
  Size element;
  Axis axes[most_axes];  // In bytes, going up
  int rank = 0;
  bool is_empty = false;

  // One element.
  SHOAL_INLINE Footprint(Size address, Size bytes)
      : first(address), last(address + bytes - 1), element(bytes) {}

  // Repeats it, with a stride that counts elements.
  SHOAL_INLINE Footprint& along(Axis axis) {
    is_empty = is_empty || axis.extent == 0;
    if (axis.extent <= 1) return *this;
    const Size reach = axis.reach() * element;
    (reach < 0 ? first : last) += reach;
    axes[rank++] = {axis.extent, max(axis.stride, -axis.stride) * element};
    return *this;
  }

  SHOAL_INLINE Footprint moved(Size bytes) const {
    Footprint copy = *this;
    copy.first += bytes;
    copy.last += bytes;
    return copy;
  }
};

SHOAL_INLINE bool may_overlap(const Footprint& a, const Footprint& b) {
  return !a.is_empty && !b.is_empty && a.first <= b.last && b.first <= a.last;
}

// Counted up from the start of one and down from the end of the other, two offsets add up to the
// distance between those.
SHOAL_INLINE bool overlap(const Footprint& a, const Footprint& b) {
  if (!may_overlap(a, b)) return false;
  Lattice sum;
  for (int i = 0; i < a.rank; ++i) sum.add(a.axes[i]);
  for (int i = 0; i < b.rank; ++i) sum.add(b.axes[i]);
  const Size distance = b.last - a.first;
  return sum.meets(distance - (a.element - 1) - (b.element - 1), distance);
}

// Whether two entries share their memory. If so, some index is the first in which they differ.
inline bool overlaps_itself(const Footprint& whole) {
  const auto clears_shorter_strides = [&](int i) {
    Size reach = whole.element;
    for (int j = 0; j < whole.rank; ++j)
      reach += j != i && whole.axes[j].stride <= whole.axes[i].stride ? whole.axes[j].reach() : 0;
    return reach <= whole.axes[i].stride;
  };
  bool is_nested = true;
  for (int i = 0; i < whole.rank; ++i) is_nested = is_nested && clears_shorter_strides(i);
  if (is_nested || whole.is_empty) return false;

  Footprint slice(0, whole.element);
  for (int i = 0; i < whole.rank; ++i) {
    const Axis axis{whole.axes[i].extent, whole.axes[i].stride / whole.element};
    if (overlap(slice, slice.moved(whole.axes[i].stride).along(Axis{axis.extent - 1, axis.stride})))
      return true;
    slice.along(axis);
  }
  return false;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
