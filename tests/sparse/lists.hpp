// From std::vector to the default execution space's memory, and back.
#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <string>
#include <vector>

namespace harness {

using Exec = Kokkos::DefaultExecutionSpace;

template <class T>
Kokkos::View<T*> on_device(const std::vector<T>& values) {
  const Kokkos::View<T*> view("list", values.size());
  Kokkos::deep_copy(view, Kokkos::View<const T*, Kokkos::HostSpace>(values.data(), values.size()));
  return view;
}

// In the order of memory.
template <class View>
auto on_host(const View& view) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
  return std::vector<typename View::non_const_value_type>(host.data(), host.data() + host.size());
}

template <class Call>
testing::AssertionResult complains(const std::string& words, const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    if (std::string(error.what()).find(words) != std::string::npos)
      return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the complaint is: " << error.what();
  }
  return testing::AssertionFailure() << "there is no complaint";
}

#define EXPECT_COMPLAINT(words, ...) EXPECT_TRUE(complains(words, [&] { (void)(__VA_ARGS__); }))

}  // namespace harness
