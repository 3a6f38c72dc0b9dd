// The GPU mapping for small square matrices. A block copies its matrices to shared memory, a few
// lanes work on each with its rows in registers, and the block copies the results back.
//
// A matrix of order n sits in the last n rows and columns of a fixed capacity. The unrolled steps
// before it are skipped, so one kernel serves several orders with no wasted columns.
#pragma once

#include <shoal/batch/block_copy.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_registers.hpp>

#if defined(SHOAL_HAS_GPU)

namespace shoal::detail {

template <int LeastOrder, int Capacity, int Lanes, int Threads>
struct BlockShape {
  static constexpr int least_order = LeastOrder;
  static constexpr int capacity = Capacity;
  static constexpr int lanes = Lanes;
  static constexpr int threads = Threads;
  static constexpr int matrices = threads / Lanes;
};

// One operand's place in shared memory, and the way between there and global memory.
template <class Shape, class Op>
class SharedTile {
  using T = typename Op::Element;
  static constexpr int rows = Shape::capacity;
  static constexpr bool is_matrix = Op::kind == Kind::matrix;
  static constexpr int cols =
      is_matrix ? rows : (Op::is_vector ? 1 : min(rows, register_columns<T>));

  // Lanes exchange rows, or Cholesky's columns, 16 bytes at a time. An odd number of access units
  // between lines and between matrices spreads them over the banks.
  static constexpr bool by_columns = is_matrix && Op::part != Part::all;
  static constexpr int unit = Op::is_vector || Op::use == Use::read ? 1 : 16 / sizeof(T);
  static constexpr int line_units = (cols + unit - 1) / unit | (Shape::lanes > 1 ? 1 : 0);
  static constexpr int row_stride = by_columns ? 1 : line_units * unit;
  static constexpr int col_stride = by_columns ? line_units * unit : 1;
  static constexpr int matrix_stride = (rows * line_units | 1) * unit;

 public:
  static constexpr int bytes = (Shape::matrices * matrix_stride * sizeof(T) + 15) / 16 * 16;

  explicit SharedTile(const Op& operand)
      : operand_(operand),
        copy_({CopyAxis::matrices, Shape::matrices, operand.step, matrix_stride},
              {CopyAxis::rows, int(operand.ref.row_extent), operand.ref.row_stride, row_stride},
              {CopyAxis::columns, int(min<Size>(cols, operand.ref.col_extent)),
               operand.ref.col_stride, col_stride}) {}

  SHOAL_DEVICE auto ref(char* memory, int matrix, int first) const {
    const Range<rows> window{first, rows};
    T* data = reinterpret_cast<T*>(memory) + matrix * matrix_stride;
    if constexpr (is_matrix) {
      return matrix_ref(data, window, window, Fixed<row_stride>{}, Fixed<col_stride>{});
    } else {
      return matrix_ref(data, window, Fixed<cols>{}, Fixed<row_stride>{}, Fixed<col_stride>{});
    }
  }

  SHOAL_DEVICE void load(char* memory, int thread, const WorkItem& item, int first) const {
    if constexpr (Op::is_input) {
      for_own_entries(memory, thread, item, first,
                      [](const T& global, T& shared) { warp::start_copy(shared, global); });
    }
    // Lanes past the end of the batch compute on what they find, and pivots are checked.
    if constexpr (Op::is_input && Op::kind == Kind::pivots) {
      const int matrix = thread / Shape::lanes;
      if (matrix >= item.matrices && thread % Shape::lanes == 0) {
        for (int k = first; k < rows; ++k) ref(memory, matrix, first)(k) = T(k - first);
      }
    }
  }

  SHOAL_DEVICE void store(char* memory, int thread, const WorkItem& item, int first) const {
    if constexpr (Op::is_output) {
      for_own_entries(memory, thread, item, first,
                      [](T& global, const T& shared) { global = shared; });
    }
  }

 private:
  template <class Visit>
  SHOAL_DEVICE void for_own_entries(char* memory, int thread, const WorkItem& item, int first,
                                    const Visit& visit) const {
    const auto global = item.slice(operand_);
    copy_.template for_own_entries<Op::part>(
        thread, item.matrices, int(global.col_extent), global.data,
        &ref(memory, 0, first)(first, is_matrix ? first : 0), visit);
  }

  Op operand_;
  BlockCopy<Shape::threads, T> copy_;
};

template <class Shape, class Work, class... Tiles>
struct RegisterKernel {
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

  template <class Member, std::size_t... I>
  SHOAL_DEVICE void run(const Member& member, std::index_sequence<I...>) const {
    alignas(16) __shared__ char memory[offset<sizeof...(Tiles)>];
    const WorkItem item = work.item(first_item + member.league_rank());
    // The bound tells the compiler which steps always run.
    const int first = Shape::capacity - max(static_cast<int>(work.rows), Shape::least_order);
    const unsigned thread = member.team_rank();
    const int matrix = thread / Shape::lanes;
    const int lane = thread % Shape::lanes;

    tiles.apply([&](const Tiles&... tile) {
      (tile.load(memory + offset<I>, thread, item, first), ...);
      warp::finish_copies();
      __syncthreads();
      const int status = work.job(InRegisters<Shape::lanes, Shape::capacity>(lane),
                                  tile.ref(memory + offset<I>, matrix, first)...);
      if (lane == 0 && matrix < item.matrices) work.report(item, matrix, status);
      __syncthreads();
      (tile.store(memory + offset<I>, thread, item, first), ...);
      __syncthreads();
    });
  }
};

template <class Shape, class Exec, class Job, class Info, class... Ops>
void launch_shape(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  using Whole = Work<Job, Info, Ops...>;
  constexpr int columns = min(Shape::capacity, register_columns<typename Whole::Element>);
  const RegisterKernel<Shape, Whole, SharedTile<Shape, Ops>...> kernel{
      work.cut(Shape::matrices, columns), Tuple<SharedTile<Shape, Ops>...>(work.operands)};
  using Policy = Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<Shape::threads>>;
  launch_teams<Policy>(label, exec, kernel, Shape::threads);
}

// Returns false if no shape fits. A static Order compiles just the kernel that it needs.
template <class Order, int Index = 0, int Least = 1, class Exec, class Work>
bool launch_in_registers(const char* label, const Exec& exec, const Work& work) {
  constexpr auto& shapes = register_shapes<sizeof(typename Work::Element)>;
  if constexpr (Index == std::size(shapes)) {
    return false;
  } else {
    constexpr RegisterShape shape = shapes[Index];
    if (work.rows < Least || work.rows > shape.capacity) {
      return launch_in_registers<Order, Index + 1, shape.capacity + 1>(label, exec, work);
    }
    if constexpr (!IsFixed<Order>) {
      launch_shape<BlockShape<Least, shape.capacity, shape.lanes, shape.threads>>(label, exec,
                                                                                  work);
    } else if constexpr (constexpr int n = Order::value; Least <= n && n <= shape.capacity) {
      launch_shape<BlockShape<n, n, shape.lanes, shape.threads>>(label, exec, work);
    }
    return true;
  }
}

}  // namespace shoal::detail

#endif
