// What every benchmark program needs: repeatable input, and a clock.
#pragma once

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace bench {

using Exec = Kokkos::DefaultExecutionSpace;
inline constexpr bool on_host = std::is_same_v<Exec::memory_space, Kokkos::HostSpace>;

// A value in (-1, 1) that depends on its position alone, so that layouts hold the same matrices.
template <class T>
KOKKOS_FUNCTION T hashed(std::uint64_t key) {
  if constexpr (std::is_arithmetic_v<T>) {
    key = (key + 1) * 0x9e3779b97f4a7c15;
    key = (key ^ (key >> 30)) * 0xbf58476d1ce4e5b9;
    key = (key ^ (key >> 27)) * 0x94d049bb133111eb;
    return static_cast<T>(static_cast<double>(static_cast<std::int64_t>(key)) * 0x1p-63);
  } else {
    using Part = typename T::value_type;
    return T(hashed<Part>(2 * key), hashed<Part>(2 * key + 1));
  }
}

inline double median_seconds(const std::function<void(std::size_t)>& prepare,
                             const std::function<void()>& run) {
  std::vector<double> seconds;
  const Kokkos::Timer total;
  while (seconds.size() < 5 || total.seconds() < (on_host ? 0.03 : 0.01)) {
    prepare(seconds.size());
    Kokkos::fence();
    const Kokkos::Timer timer;
    run();
    if (!on_host) Exec{}.fence();
    seconds.push_back(timer.seconds());
  }
  std::ranges::sort(seconds);
  return seconds[seconds.size() / 2];
}

}  // namespace bench
