// The mappings for matrices that are too tall to copy, or not worth copying.
#pragma once

#include <shoal/batch/gpu_launch.hpp>
#include <shoal/execution/in_memory.hpp>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Work>
struct InPlaceKernel {
  Work work;

  KOKKOS_FUNCTION void operator()(Size index) const { run(OneThread{}, work.item(index)); }

  template <class Workers>
  SHOAL_FLATTEN SHOAL_INLINE void run(const Workers& workers, const WorkItem& item) const {
    const auto result = work.operands.apply([&](const auto&... operands) {
      return work.job(InMemory<Workers>{workers}, item.slice(operands)...);
    });
    if (workers.is_leader()) work.report(item, 0, result);
  }
};

template <class Work>
InPlaceKernel<Work> in_place_kernel(const char* label, const Work& work) {
  // Slices can share a matrix that is only read.
  constexpr int slice_width = Work::Matrix::use == Use::read ? 64 : INT_MAX;
  const Work cut = work.cut(1, slice_width);
  if (slice_width == INT_MAX && cut.slices > 1) {
    throw std::invalid_argument(std::string(label) + ": an extent must fit an int");
  }
  return {cut};
}

template <class Exec, class Work>
void launch_thread_per_matrix(const char* label, const Exec& exec, const Work& work) {
  const auto kernel = in_place_kernel(label, work);
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  Kokkos::parallel_for(label, Policy(exec, 0, kernel.work.items()), kernel);
}

#if defined(SHOAL_HAS_WARPS)

template <class Work>
struct BlockKernel : InPlaceKernel<Work> {
  static constexpr int most_threads = BlockWorkers::threads;
  static constexpr int least_blocks = 0;

  SHOAL_DEVICE void operator()(const WorkItem& item, int thread) const {
    this->run(BlockWorkers(thread), item);
  }
};

template <class Exec, class Work>
void launch_block_per_matrix(const char* label, const Exec& exec, const Work& work) {
  launch_blocks(label, exec, BlockKernel<Work>{in_place_kernel(label, work)});
}

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
