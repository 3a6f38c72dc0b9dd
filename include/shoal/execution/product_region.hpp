// One region of a product, which a warp sums in one matrix or in a matrix for each lane.
#pragma once

#include <shoal/detail/warp.hpp>
#include <shoal/execution/product_tile.hpp>
#include <shoal/execution/turns.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A lane's tile of Height x Width entries, spread out among those of the other lanes.
template <int Height, int Width, int RowLanes, int ColLanes>
struct RegionLane : OneThread {
  static constexpr int height = Height;
  static constexpr int width = Width;
  static constexpr int row_lanes = RowLanes;
  static constexpr int col_lanes = ColLanes;
  static constexpr int matrices = 32 / (RowLanes * ColLanes);

  int top, left;  // Of the region
  int row, col;   // Of this lane in it

  SHOAL_DEVICE RegionLane(int down, int across, int lane)
      : top(down * Height * RowLanes),
        left(across * Width * ColLanes),
        row(lane / ColLanes % RowLanes),
        col(lane % ColLanes) {}

  template <class Whole>
  SHOAL_DEVICE void multiply(const Whole& product) const {
    using Run = ElementRun<typename Whole::T>;
    if (top >= product.C.rows().end || (!in_part(Whole::part, top + Height * RowLanes - 1, left) &&
                                        !in_part(Whole::part, top, left + Width * ColLanes - 1)))
      return;
    if constexpr (warp::has_tensor_cores && matrices == 1 &&
                  std::same_as<typename Whole::T, double>) {
      double minus_sum[Height][Width]{};
      if (!is_zero(product.alpha)) sum_on_tensor_cores(minus_sum, product.X, product.Y);
      product.template finish<Run>(
          minus_sum, TilePlaces<Run, Width>{top + row, RowLanes, product.C.rows().end - 1,
                                            left + col, ColLanes, product.C.cols().end - 1});
    } else if (top + row < product.C.rows().end) {
      product.template tile<Run, Height, Width, false, 4>(top + row, RowLanes, left + col,
                                                          ColLanes);
    }
  }

 private:
  // Each lane brings one entry of a 4-deep step for each 8 rows of X and 8 columns of Y. The
  // columns are dealt so that its two neighbouring sums are those of its tile, 4 apart.
  template <class Left, class Right>
  SHOAL_DEVICE void sum_on_tensor_cores(double (&minus_sum)[Height][Width], const Left& X,
                                        const Right& Y) const {
    const int depth = X.cols().end;
    const int own_column = left + row / 2 + row % 2 * 4;
    const auto step = [&](int k, bool is_inside) {
      double x[Height];
      double y[Width / 2];
      repeat<Height>(
          [&](int r) { x[r] = is_inside ? -X(min(top + row + 8 * r, X.rows().end - 1), k) : 0; });
      repeat<Width / 2>(
          [&](int w) { y[w] = is_inside ? Y(k, min(own_column + 8 * w, Y.cols().end - 1)) : 0; });
      repeat<Height / 2>([&](int r) {
        repeat<Width / 2>([&](int w) {
          warp::add_product(&minus_sum[2 * r][2 * w], &minus_sum[2 * r + 1][2 * w], &x[2 * r],
                            y[w]);
        });
      });
    };
    for_each_unrolled<2>(Range<>{0, depth / 4}, [&](int turn) { step(4 * turn + col, true); });
    if (depth % 4 != 0) step(depth / 4 * 4 + col, col < depth % 4);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
