// The GPU executor for a matrix in global memory that a block works on a tile at a time, in shared
// memory. The block has a thread for each row.
#pragma once

#include <shoal/execution/block_group.hpp>
#include <shoal/execution/copy_walk.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/in_registers.hpp>
#include <shoal/execution/tile.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The workers on a band of 16 rows of a product. Each keeps two rows of X in registers, and groups
// of eight take the columns in turn.
template <int PanelWidth>
struct BandWorkers {
  static constexpr int panel_width = PanelWidth;

  int lane;
  Turns groups;

  SHOAL_INLINE Turns inner(int) const { return {lane, 8}; }
  SHOAL_INLINE Turns outer(int) const { return groups; }
};

template <class T>
struct InTiles : InMemory<BlockGroup> {
  static constexpr bool works_in_tiles = true;
  static constexpr int width = PanelRow<T>::width;

  // Counted from the panel's first step.
  struct alignas(16) PanelPivots {
    int rows[width];
  };

  SharedArray<PanelRow<T>> tile_memory;
  SharedArray<PanelRow<T>> panel_memory;  // For one panel of an earlier tile
  SharedArray<PanelPivots> exchanges;
  int tile_rows;  // In tile_memory
  int height;     // The matrix's rows, padding included

  // As many of the first columns as fit in a tile.
  template <Part Where>
  SHOAL_DEVICE Range<> next_tile(Range<> cols) const {
    using Held = Tile<T, is_lower(Where)>;
    const int first_height = height - (is_lower(Where) ? cols.begin : 0);
    int panels = 1;
    while (panels * width < cols.size() &&
           Held::rows_before(panels + 1, first_height) <= tile_rows) {
      ++panels;
    }
    return cols.before(min(cols.end, cols.begin + panels * width));
  }

  template <Part Where, class Matrix>
  SHOAL_DEVICE auto fetch_tile(const Matrix& A, Range<> rows, Range<> cols) const {
    return fetch<Where>(tile_memory, A, rows, cols);
  }

  // The panel of the given steps: the tile's own, or one to its left that is fetched from A.
  template <class Held, class Matrix>
  SHOAL_DEVICE PanelRef<T> panel(const Held& tile, const Matrix& A, Range<> steps) const {
    if (steps.begin >= tile.cols().begin) return tile.panel_of(steps.begin);
    const Range<> rows = tile.rows().from(max(tile.rows().begin, steps.begin));
    return fetch<Part::all>(panel_memory, A, rows, steps).panel_of(steps.begin);
  }

  template <Part Where, class Held, class Matrix>
  SHOAL_DEVICE void put_back(const Held& tile, const Matrix& A) const {
    sync();
    for_own_entries<Where>(tile, A,
                           [](T& global, const T& shared) { warp::copy_back(global, shared); });
    sync();
  }

  // For a panel, with one row in each thread.
  SHOAL_DEVICE auto in_registers() const {
    return InRegisters<BlockGroup, 1>(workers, workers.rank);
  }

  // Where the panel that starts at step k records its pivots.
  SHOAL_DEVICE auto panel_pivots(int k) const {
    return matrix_ref(exchanges[k / width].rows, Fixed<width>{}, Fixed<1>{}, Fixed<1>{},
                      Fixed<0>{});
  }

  SHOAL_DEVICE int pivot(int k) const { return k / width * width + panel_pivots(k)(k % width); }

  // Calls work(x) with the rows of each column of C that the steps name, in one thread's registers.
  template <class Matrix, class Cols, class Work>
  SHOAL_DEVICE void transform_columns(const Matrix& C, Range<> steps, Cols cols,
                                      const Work& work) const {
    const Range<width> present{0, steps.size()};
    workers.share(cols, [&](int j) {
      T x[width]{};
      for_each(present, [&](int i) { x[i] = C(steps.begin + i, j); });
      work(matrix_ref(x, Fixed<width>{}, Fixed<1>{}, Fixed<1>{}, Fixed<0>{}));
      for_each(present, [&](int i) { C(steps.begin + i, j) = x[i]; });
    });
    sync();
  }

  // Repeats the exchanges of one panel's steps in the columns of C that are not `done`.
  template <class Matrix>
  SHOAL_DEVICE void repeat_exchanges(const Matrix& C, Range<> steps, Range<> done = {}) const {
    const PanelPivots piv = exchanges[steps.begin / unsigned{width}];
    workers.share(C.cols(), [&](int j) {
      if (done.contains(j)) return;
      for_each(Range<width>{0, steps.size()}, [&](int k) {
        swap_where(true, C(steps.begin + k, j), C(steps.begin + piv.rows[k], j));
      });
    });
    sync();
  }

  // C(i, j) -= the sum over a panel X's columns k of X(i, k) Y(j, k)
  template <Part Where = Part::all, class Matrix, class Cols, class Left, class Right>
  SHOAL_DEVICE void subtract_panel_product(const Matrix& C, Range<> rows, Cols cols, const Left& X,
                                           const Right& Y) const {
    if (rows.size() <= 0 || cols.size() <= 0) return;
    const unsigned bands = unsigned(rows.size() + 15) / 16;
    const unsigned group = unsigned(workers.rank) / 8;
    const BandWorkers<width> band{workers.rank & 7,
                                  {int(group / bands), int(unsigned(workers.count) / 8 / bands)}};
    const int top = rows.begin + int(group % bands) * 16;
    if (band.groups.rank < band.groups.count) {
      subtract_in_strips<transposed_part(Where), ElementRun<T, true>>(
          band, transpose(C), {cols.begin, cols.end}, {top, min(top + 16, rows.end)}, Y,
          transpose(X), Consecutive<width>{0});
    }
    sync();
  }

 private:
  template <Part Where, class Matrix>
  SHOAL_DEVICE auto fetch(SharedArray<PanelRow<T>> memory, const Matrix& A, Range<> rows,
                          Range<> cols) const {
    const Tile<T, is_lower(Where)> tile{memory, rows, cols, height - rows.begin};
    for_own_entries<Where>(tile, A,
                           [](const T& global, T& shared) { warp::start_copy(shared, global); });
    warp::finish_copies();
    sync();
    return tile;
  }

  // Neighbouring threads take entries that are neighbours in global memory.
  template <Part Where, class Held, class Matrix, class Visit>
  SHOAL_DEVICE void for_own_entries(const Held& tile, const Matrix& A, const Visit& visit) const {
    const bool by_rows = A.is_row_major();
    const int down = by_rows ? workers.count / width : 0;
    const int across = by_rows ? 0 : 1;
    const CopyWalk<T> walk(down * A.row_stride + across * A.col_stride,
                           down * PanelRow<T>::pitch + across, down - across);

    SHOAL_NO_UNROLL
    for (int start = tile.cols().begin; start < tile.cols().end; start += width) {
      const PanelRef<T> held = tile.panel_of(start);
      const int i = held.rows().begin + (by_rows ? workers.rank / width : workers.rank);
      const int j = start + (by_rows ? workers.rank % width : 0);
      if (i >= tile.rows().end || j >= tile.cols().end) continue;
      const Range<> way =
          by_rows ? tile.rows().from(i) : Range<>{j, min(j + width, tile.cols().end)};
      walk.template go<Where>(&A(i, j), &held(i, j - start), i - j, way, down + across, visit);
    }
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
