// Launches a batch call's GPU kernel on the stream of an execution space instance. Kokkos's own
// launch allows a block only 48 KiB of shared memory, of the 227 that an H100 has.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/detail/warp.hpp>
#include <stdexcept>
#include <string>

#if defined(SHOAL_HAS_WARPS)

#if defined(KOKKOS_ENABLE_CUDA)
#define SHOAL_GPU_API(name) cuda##name
#else
#define SHOAL_GPU_API(name) hip##name
#endif

namespace shoal::detail {

// What a block can have as a static array, and without asking.
inline constexpr int plain_shared_bytes = 48 * 1024;

struct Gpu {
  int device;
  SHOAL_GPU_API(Stream_t) stream;
  int shared_bytes;  // The most that a block can have
  bool has_tensor_cores = false;

  template <class Exec>
  explicit Gpu(const Exec& exec) {
#if defined(KOKKOS_ENABLE_CUDA)
    device = exec.cuda_device();
    stream = exec.cuda_stream();
    shared_bytes = static_cast<int>(exec.cuda_device_prop().sharedMemPerBlockOptin);
    has_tensor_cores = exec.cuda_device_prop().major >= 9;
#else
    device = exec.hip_device();
    stream = exec.hip_stream();
    shared_bytes = static_cast<int>(exec.hip_device_prop().sharedMemPerBlock);
#endif
  }
};

// A kernel names its work, its most threads, and the least blocks to plan registers for, or 0.
template <class Kernel>
__global__ __launch_bounds__(Kernel::most_threads,
                             Kernel::least_blocks) void run_items(const Kernel kernel, Size first) {
  kernel(kernel.work.item(first + blockIdx.x), static_cast<int>(threadIdx.x));
}

// One block for each item of the kernel's work.
template <class Exec, class Kernel>
void launch_blocks(const char* label, const Exec& exec, const Kernel& kernel,
                   int threads = Kernel::most_threads, int shared_bytes = 0) {
  const auto check = [&](auto error) {
    if (error == SHOAL_GPU_API(Success)) return;
    throw std::runtime_error(std::string(label) + ": " + SHOAL_GPU_API(GetErrorString)(error));
  };
  const Gpu gpu(exec);
  const auto* function = reinterpret_cast<const void*>(run_items<Kernel>);
  check(SHOAL_GPU_API(SetDevice)(gpu.device));
  if (shared_bytes > plain_shared_bytes) {
    check(SHOAL_GPU_API(FuncSetAttribute)(
        function, SHOAL_GPU_API(FuncAttributeMaxDynamicSharedMemorySize), gpu.shared_bytes));
  }

  std::uint64_t id = 0;
  Kokkos::Profiling::beginParallelFor(label, Kokkos::Tools::Experimental::device_id(exec), &id);
  // HIP counts the threads of a grid in 32 bits, so a long batch takes several launches.
  constexpr Size longest_grid = 1 << 22;
  const Size items = kernel.work.items();
  for (Size first = 0; first < items; first += longest_grid) {
    const dim3 grid(static_cast<unsigned>(min(longest_grid, items - first)));
    void* arguments[] = {const_cast<Kernel*>(&kernel), &first};
    check(SHOAL_GPU_API(LaunchKernel)(function, grid, dim3(threads), arguments, shared_bytes,
                                      gpu.stream));
  }
  Kokkos::Profiling::endParallelFor(id);
}

}  // namespace shoal::detail

#endif
