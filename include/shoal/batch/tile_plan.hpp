// How a GPU block that works in tiles divides its threads and its shared memory.
#pragma once

#include <shoal/batch/gpu_launch.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_tiles.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct TilePlan {
  int matrices;
  int threads;
  int height;
  int tile_rows;

  // One matrix's share, in units of 16 bytes: where the parts after the tile start, and its size.
  int panel;
  int solution;
  int exchanges;
  int ballot;
  int units;

  int bytes() const { return 16 * matrices * units; }
};

// The plan with the widest tile that leaves room for other blocks, or with a tile of one panel.
template <class Work>
TilePlan plan_tiles(const Work& work, int matrices, const Gpu& gpu) {
  using T = typename Work::Element;
  constexpr int width = PanelRow<T>::width;
  constexpr int row_units = sizeof(PanelRow<T>) / 16;
  constexpr bool factors = Work::Matrix::use != Use::read;
  const int rows = static_cast<int>(work.rows);
  const int whole_rows = round_up(rows, width);
  const int columns = Work::solves ? int(min<Size>(work.columns, staged_columns)) | 1 : 0;

  TilePlan plan{};
  plan.matrices = matrices;
  plan.threads = round_up(matrices * max(whole_rows, width), gpu.warp_size);
  // The top of a short last panel is read as a whole square, which must not reach into another.
  plan.height = work.cols > rows ? whole_rows : rows;

  const auto lay_out = [&](int tile_rows, bool has_earlier_tiles) {
    plan.tile_rows = tile_rows;
    plan.panel = (tile_rows + whole_rows - plan.height) * row_units;
    plan.solution = plan.panel + (has_earlier_tiles ? plan.height * row_units : 0);
    plan.exchanges = plan.solution + round_up(rows * columns * int{sizeof(T)}, 16) / 16;
    plan.ballot = plan.exchanges + whole_rows * int{sizeof(int)} / 16;
    // The matrices of a block start in different banks.
    plan.units = round_up(plan.ballot + int{sizeof(BlockGroup::Ballot)} / 16, 8) + 8 / matrices % 8;
    return plan.bytes();
  };

  // The hardware keeps 1 KiB for each block.
  const int budget = (gpu.shared_bytes + 1024) / blocks_wanted(plan.threads / 32) - 1024;
  // More panels than this exceed any budget.
  const auto panels = static_cast<int>(min<Size>(divide_up(work.cols, width), 1024));
  using Whole = Tile<T, !factors || Work::Matrix::part != Part::all>;
  if (lay_out(Whole::rows_before(panels, plan.height), false) > budget) {
    const int spare_rows = (budget - lay_out(0, factors)) / matrices / (16 * row_units);
    lay_out(max(spare_rows, plan.height), factors);
  }
  return plan;
}

// How many matrices a block should take together.
template <class Work>
int matrices_to_interleave(const Work& work) {
  using A = typename Work::Matrix;
  // Spare threads repeat the last matrix, so they must not update right-hand sides in place.
  if (step_of(work.matrix().step) != 1 || (A::use != Use::read && work.columns > staged_columns))
    return 1;
  return interleaved_bytes(A::use != Use::read && A::part != Part::all) /
         sizeof(typename A::Element);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
