// The GPU mapping for matrices that are too large for a warp's registers, or not square: a block
// has a thread for each row, and takes the matrix through shared memory a tile at a time.
#pragma once

#include <shoal/algorithms/tiled.hpp>
#include <shoal/batch/gpu_launch.hpp>
#include <shoal/batch/tile_plan.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Right-hand sides go to shared memory if they are few.
template <class Ref>
class SolutionStage {
 public:
  struct Storage {};

  SHOAL_DEVICE SolutionStage(const Ref& home, const BlockGroup& group,
                             SharedArray<typename Ref::Element> memory)
      : home_(home), staged_(home), group_(group) {
    if (is_moved())
      staged_ = {&memory[0], home.row_extent, home.col_extent, int(home.col_extent) | 1, 1};
  }

  SHOAL_DEVICE Ref ref(Storage) const { return staged_; }
  SHOAL_DEVICE void load(Storage) const { copy(home_, staged_); }
  SHOAL_DEVICE void store(Storage) const { copy(staged_, home_); }

 private:
  SHOAL_DEVICE bool is_moved() const { return int(home_.col_extent) <= staged_columns; }

  SHOAL_DEVICE void copy(const Ref& from, const Ref& to) const {
    if (!is_moved()) return;
    group_.sync();
    group_.share(from.rows(),
                 [&](int i) { for_each(from.cols(), [&](int j) { to(i, j) = from(i, j); }); });
    group_.sync();
  }

  Ref home_;
  Ref staged_;
  BlockGroup group_;
};

template <class Work>
struct TiledKernel {
  static constexpr int most_threads = BlockGroup::most_threads;
  // Without this, nvcc saves registers by waiting for each load of the product in turn.
  static constexpr int least_blocks = 1;

  Work work;
  TilePlan plan;

  SHOAL_DEVICE void operator()(WorkItem item, int thread) const {
    const int group = thread & (plan.matrices - 1);
    // Groups past the end of the batch repeat its last matrix.
    item.first_matrix += min(group, item.matrices - 1);

    const int start = group * plan.units;
    const BlockGroup workers(thread, __ffs(plan.matrices) - 1,
                             SharedArray<BlockGroup::Ballot>{start + plan.ballot}[0]);
    const InTiles<typename Work::Element> exec{
        {workers},      {start},    {start + plan.panel}, {start + plan.exchanges},
        plan.tile_rows, plan.height};
    const auto stage = [&]<class Op>(const Op& operand) {
      using Ref = decltype(operand.ref);
      if constexpr (Op::kind != Kind::right_hand_sides) return NoCopy<Ref>{item.slice(operand)};
      else return SolutionStage<Ref>(item.slice(operand), workers, {start + plan.solution});
    };
    const int status = work.operands.apply(
        [&](const auto&... operands) { return run_staged(work.job, exec, stage(operands)...); });
    if (workers.is_leader()) work.report(item, 0, status);
  }
};

// Returns false if the matrices are too tall.
template <class Exec, class Work>
bool launch_tiled(const char* label, const Exec& exec, const Work& work) {
  if (work.rows > BlockGroup::most_rows || max(work.cols, work.columns) > INT_MAX / 2) return false;
  const Gpu gpu(exec);
  for (int matrices = matrices_to_interleave(work); matrices > 0; matrices /= 2) {
    const TilePlan plan = plan_tiles(work, matrices, gpu);
    if (plan.threads > BlockGroup::most_threads || plan.bytes() > gpu.shared_bytes) continue;
    // Slices can share a matrix that is only read.
    const int columns = Work::Matrix::use == Use::read ? staged_columns : INT_MAX;
    launch_blocks(label, exec, TiledKernel<Work>{work.cut(matrices, columns), plan}, plan.threads,
                  plan.bytes());
    return true;
  }
  return false;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
