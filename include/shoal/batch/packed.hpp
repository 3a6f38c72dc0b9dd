// The CPU mapping: the serial algorithm on packs, with one matrix in each SIMD lane.
#pragma once

#include <shoal/batch/interleave.hpp>
#include <shoal/batch/prefetch.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_SIMD_ABI {

/// How many matrices of element type T a CPU thread works on at once, under the current flags.
template <class T>
inline constexpr int simd_width = detail::simd_bytes / sizeof(detail::RealOf<T>);

}  // namespace shoal::inline SHOAL_SIMD_ABI

namespace shoal::detail::inline SHOAL_SIMD_ABI {

#if !defined(SHOAL_GPU_PASS)

// With a capacity, a square matrix sits in its last rows and columns, and the loops unroll.
template <class T, int Capacity, class Op>
class PackedCopy {
  using Packed = std::conditional_t<Op::kind == Kind::pivots, Pack<RealOf<T>>, PackOf<T>>;
  using Stored = std::remove_pointer_t<decltype(std::declval<Op>().ref.data)>;

  static constexpr bool is_matrix = Op::kind == Kind::matrix;
  static constexpr int most_rows = Capacity == unbounded ? packed_extent<T> : Capacity;
  static constexpr int most_columns = is_matrix ? most_rows : packed_columns;

 public:
  struct Storage {
    Storage() {}  // NOLINT(*-equals-default): that would clear it
    Packed entries[most_rows * (Op::is_vector ? 1 : most_columns + 1)];
  };

  PackedCopy(const Op& operand, const WorkItem& item)
      : home_(item.slice(operand)), step_(operand.step), matrices_(item.matrices) {}

  auto ref(Storage& storage) const {
    const int first = Capacity == unbounded ? 0 : Capacity - home_.rows().size();
    const Range<Capacity> rows{first, Capacity == unbounded ? home_.rows().size() : Capacity};
    if constexpr (Op::is_vector) {
      return matrix_ref(storage.entries, rows, Fixed<1>{}, Fixed<1>{}, Fixed<0>{});
    } else if constexpr (is_matrix && Capacity != unbounded) {
      return matrix_ref(storage.entries, rows, rows, Fixed<Capacity>{}, Fixed<1>{});
    } else {
      return matrix_ref(storage.entries, rows, home_.col_extent, packed_pitch(home_.col_extent),
                        Fixed<1>{});
    }
  }

  void load(Storage& storage) const {
    if constexpr (Op::is_input) transfer<Transfer::pack>(storage);
  }

  void store(Storage& storage) const {
    if constexpr (Op::is_output) transfer<Transfer::unpack>(storage);
  }

 private:
  template <Transfer Way>
  void transfer(Storage& storage) const {
    const auto packed = ref(storage);
    const MatrixRef<Packed> occupied{&packed(packed.rows().begin, packed.cols().begin),
                                     home_.row_extent, home_.col_extent, packed.row_stride,
                                     packed.col_stride};
    Interleaver<Way, Stored, RealOf<T>> interleaver(step_, matrices_);
    // A call is a fifth of the time for the smallest matrices.
    if constexpr (Capacity == packed_tiny_order)
      interleaver.move(Op::part, general(home_), occupied);
    else interleaver.move_out_of_line(Op::part, general(home_), occupied);
  }

  decltype(Op::ref) home_;
  Size step_;
  int matrices_;
};

#endif

template <class Work, int Capacity>
struct PackedKernel {
  Work work;
  Size items;
  int threads;

  // One call for each thread, because a large stack frame is not free to enter.
  SHOAL_FLATTEN void operator()([[maybe_unused]] int thread) const {
#if !defined(SHOAL_GPU_PASS)
    using T = typename Work::Element;
    const Size end = items * (thread + 1) / threads;
    for (Size index = items * thread / threads; index < end; ++index) {
      const WorkItem item = work.item(index);
      const Pack<RealOf<T>> status(work.operands.apply([&]<class... Ops>(const Ops&... operands) {
        const auto run = [&](auto exec) {
          return run_staged(work.job, exec, PackedCopy<T, Capacity, Ops>(operands, item)...);
        };
        if constexpr (Capacity == unbounded) {
          Prefetcher prefetcher(first_of(operands...), work.item(min(index + 1, end - 1)));
          return run(InMemory<PrefetchingThread>{{{}, &prefetcher}});
        } else {
          const WorkItem later = work.item(min(index + 3, end - 1));
          (Prefetcher(operands, later).fetch(8192), ...);
          return run(Serial{});
        }
      }));
      for_each(Range<simd_width<T>>{0, item.matrices},
               [&](int lane) { work.report(item, lane, static_cast<int>(status.lanes[lane])); });
    }
#endif
  }
};

template <class Exec, class Work>
void launch_packed(const char* label, const Exec& exec, const Work& work) {
  constexpr int width = simd_width<typename Work::Element>;
  const Work cut = work.cut(width, packed_columns);
  const auto threads = static_cast<int>(min<Size>(exec.concurrency(), cut.items()));
  const auto launch = [&]<int Capacity>(Fixed<Capacity>) {
    Kokkos::parallel_for(label, Kokkos::RangePolicy<Exec>(exec, 0, threads, Kokkos::ChunkSize(1)),
                         PackedKernel<Work, Capacity>{cut, cut.items(), threads});
  };
  const bool is_square = work.rows == work.cols && work.rows > 0;
  if (is_square && work.rows <= packed_tiny_order) launch(Fixed<packed_tiny_order>{});
  else if (is_square && work.rows <= packed_small_order) launch(Fixed<packed_small_order>{});
  else launch(Fixed<unbounded>{});
}

}  // namespace shoal::detail::inline SHOAL_SIMD_ABI
