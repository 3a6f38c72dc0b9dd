// The GPU mapping for products that gain nothing from shared memory. Each warp sums one region of
// C, straight from global memory, and the cache shares the factors among the warps.
#pragma once

#include <shoal/batch/gpu_launch.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/product_region.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The regions of each group of matrices follow each other, in bands that are two regions high.
template <class Work>
struct Regions {
  static constexpr int per_block = 4;

  Work work;
  int band_height;
  int across;
  Size per_group;

  Size items() const { return divide_up(work.items() * per_group, per_block); }
  SHOAL_DEVICE Size item(Size block) const { return block * per_block; }
};

template <class Work, class Lane>
struct RegionKernel {
  static constexpr int most_threads = 32 * Regions<Work>::per_block;
  static constexpr int least_blocks = 3;

  Regions<Work> work;

  SHOAL_DEVICE void operator()(Size first, int thread) const {
    const auto& [whole, band_height, across, per_group] = work;
    const Size index = first + thread / 32;
    const Size matrix = index / per_group * Lane::matrices + thread % Lane::matrices;
    if (matrix >= whole.count) return;
    const Size pair = index % per_group / band_height;
    const Lane lane(int(pair / across * band_height + index % band_height), int(pair % across),
                    thread % 32);
    const WorkItem item{matrix, 1, 0, 1};
    whole.operands.apply([&, &job = whole.job](const auto&... operands) {
      job(InMemory<Lane>{lane}, item.slice(operands)...);
    });
  }
};

template <class Lane, class Exec, class Work>
void launch_regions(const char* label, const Exec& exec, const Work& work) {
  const Size down = divide_up(work.rows, Lane::height * Lane::row_lanes);
  const Size across = divide_up(work.cols, Lane::width * Lane::col_lanes);
  const int band_height = down % 2 == 0 || down > 8 ? 2 : 1;
  const Regions<Work> regions{work.cut(Lane::matrices, INT_MAX), band_height, int(across),
                              divide_up(down, band_height) * band_height * across};
  launch_blocks(label, exec, RegionKernel<Work, Lane>{regions});
}

// Returns false if shared memory suits the product better.
template <class Exec, class Job, class Info, class... Ops>
bool launch_by_warps(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  using Target = FirstOf<Ops...>;
  using T = typename Target::Element;
  constexpr bool is_vector = Target::is_vector && Target::kind != Kind::matrix;
  constexpr int width = is_vector ? 1 : sizeof(T) <= 8 ? 4 : 2;
  const auto is_batch_fastest = [](const Ops&... operands) {
    return ((step_of(operands.step) == 1 || operands.count == shared_by_batch) && ...);
  };
  if (work.count >= least_lane_matrices && work.operands.apply_on_host(is_batch_fastest)) {
    if (max(work.rows, work.cols) < least_lane_extent) return false;
    launch_regions<RegionLane<tile_height, width, 1, 1>>(label, exec, work);
    return true;
  }
  if constexpr (!is_vector) {
    constexpr bool is_double = std::same_as<T, double>;
    if (min(work.rows, work.cols) >= least_region_extent(is_double && Gpu(exec).has_tensor_cores)) {
      launch_regions<RegionLane<tile_height, is_double ? 8 : width, 8, 4>>(label, exec, work);
      return true;
    }
  }
  return false;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
