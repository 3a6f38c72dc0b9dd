// What a GPU launch leaves behind when it fails.
#include <gtest/gtest.h>

#include <shoal/batch/gpu_launch.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace {

struct OneItem {
  shoal::detail::Size items() const { return 1; }
  SHOAL_DEVICE int item(shoal::detail::Size) const { return 0; }
};

struct IdleKernel {
  static constexpr int most_threads = 64;
  static constexpr int least_blocks = 0;

  OneItem work;

  SHOAL_DEVICE void operator()(int, int) const {}
};

int begun = 0;
int ended = 0;

TEST(Launch, AFailureEndsItsRegionAndClearsItsError) {
  namespace tools = Kokkos::Tools::Experimental;
  const Kokkos::DefaultExecutionSpace exec;
  tools::set_begin_parallel_for_callback(
      [](const char*, std::uint32_t, std::uint64_t*) { ++begun; });
  tools::set_end_parallel_for_callback([](std::uint64_t) { ++ended; });
  constexpr int too_many_threads = 4096;
  EXPECT_THROW(shoal::detail::launch_blocks("idle", exec, IdleKernel{}, too_many_threads),
               std::runtime_error);
  tools::set_begin_parallel_for_callback(nullptr);
  tools::set_end_parallel_for_callback(nullptr);

  EXPECT_EQ(begun, 1);
  EXPECT_EQ(ended, 1);
  EXPECT_EQ(SHOAL_GPU_API(PeekAtLastError)(), SHOAL_GPU_API(Success));
  EXPECT_NO_THROW(shoal::detail::launch_blocks("idle", exec, IdleKernel{}));
  exec.fence();
}

}  // namespace

#endif
