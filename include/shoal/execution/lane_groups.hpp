// A power of two of neighbouring lanes in one GPU warp.
#pragma once

#include <shoal/detail/warp.hpp>
#include <shoal/execution/turns.hpp>

#if defined(SHOAL_HAS_GPU)

namespace shoal::detail {

// A group that may part ways with the others in its warp.
struct LaneGroup : Turns {
  SHOAL_DEVICE explicit LaneGroup(int lanes) : Turns{warp::rank_in_block() & (lanes - 1), lanes} {}

  SHOAL_DEVICE void sync() const { warp::sync(warp::group_lanes(count)); }
  SHOAL_DEVICE bool any(bool condition) const {
    return warp::any_lane(condition, warp::group_lanes(count));
  }
  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    return warp::group_max(value, count, warp::group_lanes(count));
  }

  SHOAL_DEVICE LaneGroup searchers() const { return *this; }

  // Weights are not negative, so their bits order as they do.
  template <class Real>
  SHOAL_DEVICE int first_with_greatest(Real weight, int index) const {
    const auto bits = Kokkos::bit_cast<unsigned long long>(static_cast<double>(weight));
    const auto high = static_cast<unsigned>(bits >> 32);
    const auto low = static_cast<unsigned>(bits);
    bool is_greatest = high == greatest(high);
    is_greatest &= low == greatest(is_greatest ? low : 0U);
    return static_cast<int>(~greatest(is_greatest ? ~unsigned(index) : 0U));
  }
};

// A group whose whole warp makes the same calls, which is cheaper. `any` covers the warp.
template <int Lanes>
struct LockstepGroup {
  static constexpr int count = Lanes;
  int rank;

  SHOAL_DEVICE void sync() const { warp::sync(); }
  SHOAL_DEVICE bool any(bool condition) const { return warp::any_lane(condition, warp::all_lanes); }
  SHOAL_DEVICE unsigned greatest(unsigned value) const {
    return warp::group_max(value, Lanes, warp::all_lanes);
  }
};

}  // namespace shoal::detail

#endif
