// Launches a batch call's GPU kernel on the stream of an execution space instance. Kokkos's own
// launch allows a block only 48 KiB of shared memory, of the 227 that an H100 has.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/detail/warp.hpp>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Exec>
inline constexpr bool has_warps =
#if defined(KOKKOS_ENABLE_CUDA)
    std::same_as<Exec, Kokkos::Cuda>;
#elif defined(KOKKOS_ENABLE_HIP)
    std::same_as<Exec, Kokkos::HIP>;
#else
    false;
#endif

#if defined(SHOAL_HAS_WARPS)

#if defined(KOKKOS_ENABLE_CUDA)
#define SHOAL_GPU_API(name) cuda##name
#else
#define SHOAL_GPU_API(name) hip##name
#endif

// The static shared memory that the compiler may add to any kernel, which HIP takes for a block's
// votes, and what a kernel can have besides as a static array, or without asking.
#if defined(KOKKOS_ENABLE_CUDA)
inline constexpr int reserved_shared_bytes = 0;
inline constexpr int plain_shared_bytes = 48 * 1024;
#else
inline constexpr int reserved_shared_bytes = 256;
inline constexpr int plain_shared_bytes = 64 * 1024 - reserved_shared_bytes;
#endif

// The runtime also keeps an error for the next caller that asks, which would take it for its own.
inline void throw_if_failed(const char* label, SHOAL_GPU_API(Error_t) error) {
  if (error == SHOAL_GPU_API(Success)) return;
  (void)SHOAL_GPU_API(GetLastError)();
  throw std::runtime_error(std::string(label) + ": " + SHOAL_GPU_API(GetErrorString)(error));
}

struct Gpu {
  int device;
  SHOAL_GPU_API(Stream_t) stream;
  int shared_bytes;  // The most that a plan can give a block
  int warp_size;     // On AMD's GPUs, that of a wave
  bool has_tensor_cores = false;

  template <class Exec>
  explicit Gpu(const Exec& exec) : warp_size(Kokkos::TeamPolicy<Exec>::vector_length_max()) {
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
    shared_bytes -= reserved_shared_bytes;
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
  const Gpu gpu(exec);
  const auto* function = reinterpret_cast<const void*>(run_items<Kernel>);
  throw_if_failed(label, SHOAL_GPU_API(SetDevice)(gpu.device));
#if defined(KOKKOS_ENABLE_CUDA)
  if (shared_bytes > plain_shared_bytes) {
    throw_if_failed(label,
                    cudaFuncSetAttribute(function, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                         gpu.shared_bytes));
  }
#endif

  std::uint64_t id = 0;
  Kokkos::Profiling::beginParallelFor(label, Kokkos::Tools::Experimental::device_id(exec), &id);
  // HIP counts the threads of a grid in 32 bits, so a long batch takes several launches.
  constexpr Size longest_grid = 1 << 22;
  const Size items = kernel.work.items();
  auto error = SHOAL_GPU_API(Success);
  for (Size first = 0; first < items && error == SHOAL_GPU_API(Success); first += longest_grid) {
    const dim3 grid(static_cast<unsigned>(min(longest_grid, items - first)));
    void* arguments[] = {const_cast<Kernel*>(&kernel), &first};
    error = SHOAL_GPU_API(LaunchKernel)(function, grid, dim3(threads), arguments, shared_bytes,
                                        gpu.stream);
  }
  Kokkos::Profiling::endParallelFor(id);
  throw_if_failed(label, error);
}

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
