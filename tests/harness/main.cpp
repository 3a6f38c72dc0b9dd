#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // A plain fork would copy a running OpenMP or CUDA runtime.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const Kokkos::ScopeGuard kokkos(argc, argv);
  return RUN_ALL_TESTS();
}
