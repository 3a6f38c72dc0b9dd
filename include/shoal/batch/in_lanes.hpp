// The GPU mapping for small square matrices. A block copies its matrices to shared memory, and
// from there each goes into the registers of a few lanes.
//
// A matrix sits in the last rows and columns of a fixed capacity, and the unrolled steps before it
// are skipped, so one kernel serves several orders with no wasted columns.
#pragma once

#include <shoal/batch/gpu_launch.hpp>
#include <shoal/batch/shared_copy.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_registers.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <int LeastOrder, int Capacity, int Lanes, int Threads>
struct BlockShape {
  static constexpr int least_order = LeastOrder;
  static constexpr int capacity = Capacity;
  static constexpr int lanes = Lanes;
  static constexpr int threads = Threads;
  static constexpr int matrices = threads / lanes;

  // How many right-hand sides a block takes at a time.
  template <class T>
  static constexpr int slice_width = min(Capacity, register_columns<T>);

  using Halved = BlockShape<LeastOrder, Capacity, Lanes, Threads / 2>;
};

template <class Shape, class Work, class... Copies>
struct LanesKernel {
  static constexpr int most_threads = Shape::threads;
  static constexpr int least_blocks = 0;

  Work work;
  Tuple<Copies...> copies;

  SHOAL_DEVICE void operator()(const WorkItem& item, unsigned thread) const {
    run(item, thread, std::index_sequence_for<Copies...>{});
  }

 private:
  template <std::size_t Index>
  static constexpr int offset = [] {
    int position = 0;
    int sum = 0;
    ((sum += position++ < int(Index) ? Copies::bytes : 0), ...);
    return sum;
  }();

  template <std::size_t... I>
  SHOAL_DEVICE void run(const WorkItem& item, unsigned thread, std::index_sequence<I...>) const {
    alignas(16) __shared__ char memory[offset<sizeof...(Copies)>];
    // The bound tells the compiler which steps always run.
    const int first = Shape::capacity - static_cast<int>(work.rows);
    __builtin_assume(0 <= first && first <= Shape::capacity - Shape::least_order);
    const int matrix = thread / Shape::lanes;
    const int lane = thread % Shape::lanes;
    const InRegisters<LockstepGroup<Shape::lanes>, divide_up(Shape::capacity, Shape::lanes)> exec(
        {lane}, lane);

    copies.apply([&](const Copies&... copy) {
      (copy.load(memory + offset<I>, thread, item, first), ...);
      warp::finish_copies();
      __syncthreads();
      const auto result = work.job(exec, copy.ref(memory + offset<I>, matrix, first)...);
      if (lane == 0 && matrix < item.matrices) work.report(item, matrix, result);
      __syncthreads();
      (copy.store(memory + offset<I>, thread, item, first), ...);
      __syncthreads();
    });
  }
};

template <class Shape, class Exec, class Job, class Info, class... Ops>
void launch_shape(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr ((SharedCopy<Shape, Ops>::bytes + ...) > plain_shared_bytes) {
    static_assert(Shape::matrices > 1);
    launch_shape<typename Shape::Halved>(label, exec, work);
  } else {
    using Whole = Work<Job, Info, Ops...>;
    constexpr int columns = Shape::template slice_width<typename Whole::Element>;
    const LanesKernel<Shape, Whole, SharedCopy<Shape, Ops>...> kernel{
        work.cut(Shape::matrices, columns), Tuple<SharedCopy<Shape, Ops>...>(work.operands)};
    launch_blocks(label, exec, kernel);
  }
}

constexpr bool takes(LaneShape shape, int least_order, Size rows, Size cols) {
  return rows == cols && least_order <= rows && rows <= shape.capacity;
}

// Returns false if no shape takes the matrices. Static extents compile just one kernel.
template <class Rows, class Cols, int Index = 0, int Least = 1, class Exec, class Work>
bool launch_in_lanes(const char* label, const Exec& exec, const Work& work) {
  constexpr auto& shapes = lane_shapes<NumberOf<typename Work::Element>>;
  if constexpr (Index == std::size(shapes)) {
    return false;
  } else {
    constexpr LaneShape shape = widened<decltype(Work::job), typename Work::Element>(shapes[Index]);
    constexpr int next = shape.capacity + 1;
    if constexpr (!IsFixed<Rows> || !IsFixed<Cols>) {
      if (!takes(shape, Least, work.rows, work.cols)) {
        return launch_in_lanes<Rows, Cols, Index + 1, next>(label, exec, work);
      }
      launch_shape<BlockShape<Least, shape.capacity, shape.lanes, shape.threads>>(label, exec,
                                                                                  work);
      return true;
    } else if constexpr (takes(shape, Least, Rows::value, Cols::value)) {
      constexpr int n = Rows::value;
      launch_shape<BlockShape<n, n, shape.lanes, shape.threads>>(label, exec, work);
      return true;
    } else {
      return launch_in_lanes<Rows, Cols, Index + 1, next>(label, exec, work);
    }
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
