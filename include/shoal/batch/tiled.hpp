// The GPU mapping for matrices that fit shared memory. A block copies its matrices there, works on
// them, and copies the results back.
//
// A small square matrix goes on into the registers of a few lanes. It sits in the last rows and
// columns of a fixed capacity, and the unrolled steps before it are skipped, so one kernel serves
// several orders with no wasted columns. Any other matrix has the whole block as its team.
#pragma once

#include <shoal/batch/shared_tile.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/in_registers.hpp>

#if defined(SHOAL_HAS_GPU)

namespace shoal::detail {

template <int LeastOrder, int Capacity, int Lanes, int Threads>
struct BlockShape {
  static constexpr int least_order = LeastOrder;
  static constexpr int capacity = Capacity;
  static constexpr bool in_registers = Lanes != whole_block;
  static constexpr int lanes = in_registers ? Lanes : Threads;
  static constexpr int threads = Threads;
  static constexpr int matrices = threads / lanes;

  // How many right-hand sides a block takes at a time.
  template <class T>
  static constexpr int slice_width = min(Capacity, register_columns<T>);

  using Halved = BlockShape<LeastOrder, Capacity, Lanes, Threads / 2>;
};

template <class Shape, class Work, class... Tiles>
struct TiledKernel {
  Work work;
  Tuple<Tiles...> tiles;
  Size first_item = 0;

  template <class Member>
  SHOAL_DEVICE void operator()(const Member& member) const {
    run(member, std::index_sequence_for<Tiles...>{});
  }

 private:
  template <std::size_t Index>
  static constexpr int offset = [] {
    int position = 0;
    int sum = 0;
    ((sum += position++ < int(Index) ? Tiles::bytes : 0), ...);
    return sum;
  }();

  SHOAL_DEVICE static auto executor(int lane) {
    if constexpr (Shape::in_registers) {
      constexpr int slots = divide_up(Shape::capacity, Shape::lanes);
      return InRegisters<LockstepGroup<Shape::lanes>, slots>({lane});
    } else {
      return InMemory<BlockWorkers<Shape::threads, 4>>{BlockWorkers<Shape::threads, 4>(lane)};
    }
  }

  template <class Member, std::size_t... I>
  SHOAL_DEVICE void run(const Member& member, std::index_sequence<I...>) const {
    alignas(16) __shared__ char memory[offset<sizeof...(Tiles)>];
    const WorkItem item = work.item(first_item + member.league_rank());
    // The bound tells the compiler which steps always run.
    const int first = Shape::in_registers ? Shape::capacity - static_cast<int>(work.rows) : 0;
    __builtin_assume(0 <= first && first <= Shape::capacity - Shape::least_order);
    const unsigned thread = member.team_rank();
    const int matrix = thread / Shape::lanes;
    const int lane = thread % Shape::lanes;

    tiles.apply([&](const Tiles&... tile) {
      (tile.load(memory + offset<I>, thread, item, first), ...);
      warp::finish_copies();
      __syncthreads();
      const int status = work.job(executor(lane), tile.ref(memory + offset<I>, matrix, first)...);
      if (lane == 0 && matrix < item.matrices) work.report(item, matrix, status);
      __syncthreads();
      (tile.store(memory + offset<I>, thread, item, first), ...);
      __syncthreads();
    });
  }
};

template <class Shape, class Exec, class Job, class Info, class... Ops>
void launch_shape(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr ((SharedTile<Shape, Ops>::bytes + ...) > block_shared_bytes) {
    static_assert(Shape::matrices > 1);
    launch_shape<typename Shape::Halved>(label, exec, work);
  } else {
    using Whole = Work<Job, Info, Ops...>;
    constexpr int columns = Shape::template slice_width<typename Whole::Element>;
    const TiledKernel<Shape, Whole, SharedTile<Shape, Ops>...> kernel{
        work.cut(Shape::matrices, columns), Tuple<SharedTile<Shape, Ops>...>(work.operands)};
    launch_blocks<Shape::threads>(label, exec, kernel);
  }
}

constexpr bool takes(TileShape shape, int least_order, Size rows, Size cols) {
  return max(rows, cols) <= shape.capacity &&
         (shape.lanes == whole_block || (rows == cols && rows >= least_order));
}

// Returns false if no shape takes the matrices. Static extents compile just one kernel.
template <class Rows, class Cols, int Index = 0, int Least = 1, class Exec, class Work>
bool launch_tiled(const char* label, const Exec& exec, const Work& work) {
  constexpr auto& shapes = tile_shapes<typename Work::Element>;
  if constexpr (Index == std::size(shapes)) {
    return false;
  } else {
    constexpr TileShape shape = shapes[Index];
    constexpr int next = shape.capacity + 1;
    if constexpr (!IsFixed<Rows> || !IsFixed<Cols>) {
      if (!takes(shape, Least, work.rows, work.cols)) {
        return launch_tiled<Rows, Cols, Index + 1, next>(label, exec, work);
      }
      launch_shape<BlockShape<Least, shape.capacity, shape.lanes, shape.threads>>(label, exec,
                                                                                  work);
      return true;
    } else if constexpr (takes(shape, Least, Rows::value, Cols::value)) {
      constexpr int n = max(1, max(Rows::value, Cols::value));
      launch_shape<BlockShape<n, n, shape.lanes, shape.threads>>(label, exec, work);
      return true;
    } else {
      return launch_tiled<Rows, Cols, Index + 1, next>(label, exec, work);
    }
  }
}

}  // namespace shoal::detail

#endif
