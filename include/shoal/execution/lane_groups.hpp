// A power of two of neighbouring lanes in one GPU warp.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/detail/warp.hpp>
#include <shoal/execution/turns.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Weights are not negative, so their bits order as they do, with NaN above all.
template <class Real>
SHOAL_DEVICE std::uint64_t weight_bits(Real weight) {
  if constexpr (sizeof(Real) == 8) return Kokkos::bit_cast<std::uint64_t>(weight);
  else return std::uint64_t{Kokkos::bit_cast<unsigned>(weight)} << 32;
}

// The lowest index among the lanes that have the greatest bits.
template <class Group>
SHOAL_DEVICE int first_of_greatest(const Group& group, std::uint64_t bits, int index) {
  const auto high = static_cast<unsigned>(bits >> 32);
  const auto low = static_cast<unsigned>(bits);
  bool is_greatest = high == group.greatest(high);
  group.sync();
  is_greatest &= low == group.greatest(is_greatest ? low : 0U);
  group.sync();
  return static_cast<int>(~group.greatest(is_greatest ? ~unsigned(index) : 0U));
}

// A group that may part ways with the others in its warp. Its shuffles are faster if it does not.
struct LaneGroup : Turns {
  bool keeps_step;

  SHOAL_DEVICE explicit LaneGroup(int lanes, bool with_warp = false)
      : Turns{warp::rank_in_block() & (lanes - 1), lanes}, keeps_step(with_warp) {}

  SHOAL_DEVICE warp::LaneMask mask() const {
    return keeps_step ? warp::all_lanes : warp::group_lanes(count);
  }

  SHOAL_DEVICE void sync() const { warp::sync(mask()); }
  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    return warp::group_max(value, count, mask());
  }

  SHOAL_DEVICE LaneGroup searchers() const { return *this; }

  template <class Real>
  SHOAL_DEVICE Real greatest_weight(Real weight) const {
    for (int distance = count / 2; distance > 0; distance /= 2) {
      weight = max_or_nan(weight, warp::from_partner(weight, distance, mask()));
    }
    return weight;
  }

  template <class Real>
  SHOAL_DEVICE int first_with_greatest(Real weight, int index) const {
    return first_of_greatest(*this, weight_bits(weight), index);
  }
};

// The lanes that hold a matrix of up to Rows rows inside a user's kernel. The whole warp makes the
// same calls. Lanes past the rows take no part in `greatest`.
template <int Rows>
struct RowLanes {
  static constexpr int most_rows = 64;

  int count;
  int rank;

  // Rows are dealt from the last, so a row's lane is a constant, whatever the order.
  SHOAL_DEVICE static constexpr int lane_of(int row) { return Rows - 1 - row; }
  SHOAL_DEVICE int own_row() const { return Rows - 1 - rank; }

  SHOAL_DEVICE explicit RowLanes(int lanes)
      : count(lanes), rank(warp::fresh_lane() & (lanes - 1)) {}

  SHOAL_DEVICE void sync() const { warp::sync(); }
  SHOAL_DEVICE bool any(bool condition) const { return warp::any_lane(condition); }
  SHOAL_DEVICE int only_one_with(bool condition) const {
    return warp::only_lane_with(condition, count);
  }

  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    if (Rows > 4 && count >= 32) return warp::group_max(value, 32, warp::all_lanes);
    SHOAL_UNROLL
    for (int distance = 1; distance < min(Rows, 16); distance *= 2) {
      const unsigned other = warp::from_partner(value, distance);
      if (distance < count) value = max(value, other);
    }
    return value;
  }

  template <class T>
  SHOAL_DEVICE T from(int lane, const T& value) const {
    if constexpr (Complex<T>) return T(from(lane, value.real()), from(lane, value.imag()));
    else return warp::from_lane(value, lane, count);
  }
};

template <class Group, class Cols, class Body>
SHOAL_DEVICE void for_columns(const Group&, Cols cols, const Body& body) {
  for_each(cols, body);
}

// The branch stops nvcc from fetching all of a row first, into registers that the caller needs.
template <int Rows, int Width, class Body>
SHOAL_DEVICE void for_columns(const RowLanes<Rows>&, Range<Width> cols, const Body& body) {
  constexpr int batch = 8;
  repeat<(Width + batch - 1) / batch>([&](int b) {
    const Range<Width> now{max(cols.begin, b * batch), min(cols.end, (b + 1) * batch)};
    if (now.size() > 0 && (Width <= batch || !warp::never())) for_each(now, body);
  });
}

// A group whose whole warp makes the same calls, which is cheaper. `any` covers the warp.
template <int Lanes>
struct LockstepGroup {
  static constexpr int most_rows = 64;
  static constexpr int count = Lanes;
  int rank;

  SHOAL_DEVICE void sync() const { warp::sync(); }
  SHOAL_DEVICE bool any(bool condition) const { return warp::any_lane(condition); }
  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    return warp::group_max(value, Lanes, warp::all_lanes);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
