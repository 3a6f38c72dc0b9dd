// The vector lanes of one team thread. Each kind of backend has three functions:
//   all_vector_lanes      numbers them
//   vector_lanes_sharing  numbers those that were handed the same output as this lane. With no
//                         output, each lane works for itself
//   vector_workers        gives the workers of a call at the vector level
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/execution/lane_groups.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Kokkos has no barrier for a thread's lanes alone, so on its terms one of them does all the work.
template <class Member>
struct FirstLane {
  const Member& thread;

  template <class Work>
  SHOAL_INLINE auto run(const Work& work) const {
#if defined(__SYCL_DEVICE_ONLY__)
    // What follows waits for the other threads of the sub-group, which may have returned.
    if (thread.item().get_local_range(1) == 1) return work();
#endif
    decltype(work()) result{};
    fence();
    Kokkos::single(Kokkos::PerThread(thread), [&](auto& first) { first = work(); }, result);
    fence();
    return result;
  }

 private:
  // A vector loop ends by making each lane's writes visible to the others.
  SHOAL_INLINE void fence() const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(thread, 0), [](int) {});
  }
};

#if defined(SHOAL_WARP_PASS)

using VectorWorkers = LaneGroup;

SHOAL_DEVICE LaneGroup all_vector_lanes(const auto&) { return LaneGroup(warp::vector_length()); }

SHOAL_DEVICE Turns vector_lanes_sharing(const auto& member, const void* output) {
  const int length = warp::vector_length();
  if (length == 1 || output == nullptr) return {0, 1};
  const auto address = reinterpret_cast<unsigned long long>(output);
  Turns lanes{0, 0};
  SHOAL_NO_UNROLL
  for (int lane = 0; lane < length; ++lane) {
    if (warp::from_lane(address, lane, length, warp::group_lanes(length)) != address) continue;
    if (lane < all_vector_lanes(member).rank) ++lanes.rank;
    ++lanes.count;
  }
  // Each lane's stack has the same addresses.
  return warp::is_thread_private(output) ? Turns{0, 1} : lanes;
}

SHOAL_DEVICE LaneGroup vector_workers(const auto& member) { return all_vector_lanes(member); }

#elif defined(SHOAL_GPU_PASS)

using VectorWorkers = OneThread;

// Lanes take the indices of a vector loop in turn.
SHOAL_INLINE Turns all_vector_lanes(const auto& member) {
  constexpr int most_lanes = 64;
  int first = most_lanes;
  int taken = 0;
  Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, most_lanes), [&](int i) {
    first = min(first, i);
    ++taken;
  });
  return {first, most_lanes / taken};
}

SHOAL_INLINE Turns vector_lanes_sharing(const auto& member, const void* output) {
  const Turns lanes = all_vector_lanes(member);
  const auto address = reinterpret_cast<std::uintptr_t>(output);
  std::uintptr_t of_first = 0;
  Kokkos::single(Kokkos::PerThread(member), [&](auto& first) { first = address; }, of_first);
  int sharing = 0;
  Kokkos::parallel_reduce(
      Kokkos::ThreadVectorRange(member, lanes.count),
      [&](int, int& count) { count += address == of_first ? 1 : 0; }, sharing);
  return output != nullptr && sharing == lanes.count ? lanes : Turns{0, 1};
}

template <class Member>
SHOAL_INLINE FirstLane<Member> vector_workers(const Member& member) {
  return {member};
}

#else

// On the host one thread stands for all of its vector lanes.
using VectorWorkers = OneThread;

OneThread all_vector_lanes(const auto&) { return {}; }
OneThread vector_lanes_sharing(const auto&, const void*) { return {}; }
OneThread vector_workers(const auto&) { return {}; }

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
