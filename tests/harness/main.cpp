#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <cstdlib>

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  // A plain fork would copy a running OpenMP or CUDA runtime.
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  const Kokkos::ScopeGuard kokkos(argc, argv);
#if defined(KOKKOS_ENABLE_CUDA)
  // Makes Shoal plan for a GPU with less shared memory, and the runtime refuse any more than that.
  if (const char* limit = std::getenv("SHOAL_TEST_SHARED_KIB")) {
    auto& bytes =
        const_cast<cudaDeviceProp&>(Kokkos::Cuda{}.cuda_device_prop()).sharedMemPerBlockOptin;
    bytes = std::min<std::size_t>(bytes, std::stoul(limit) * 1024);
  }
#endif
  return RUN_ALL_TESTS();
}
