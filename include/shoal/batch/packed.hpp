// The CPU mapping: the serial algorithm on packs, with one matrix in each SIMD lane.
#pragma once

#include <shoal/batch/interleave.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal {

/// How many matrices of element type T a CPU thread works on at once, under the current flags.
template <class T>
inline constexpr int simd_width = detail::simd_bytes / sizeof(detail::RealOf<T>);

}  // namespace shoal

namespace shoal::detail {

#if !defined(SHOAL_GPU_PASS)

template <class T, class Op>
class PackedCopy {
  using Packed = std::conditional_t<Op::kind == Kind::pivots, Pack<RealOf<T>>, PackOf<T>>;
  using Stored = std::remove_pointer_t<decltype(std::declval<Op>().ref.data)>;

  static constexpr int most_columns = Op::kind == Kind::matrix ? packed_extent<T> : packed_columns;
  static constexpr int capacity = packed_extent<T> * (Op::is_vector ? 1 : most_columns + 1);

 public:
  PackedCopy(const Op& operand, const WorkItem& item)
      : home_(item.slice(operand)), step_(operand.step), matrices_(item.matrices) {}

  auto ref() {
    if constexpr (Op::is_vector) {
      return matrix_ref(entries_, home_.row_extent, Fixed<1>{}, Fixed<1>{}, Fixed<0>{});
    } else {
      // Rows a power of two apart would compete for the same cache sets.
      const Size pitch = home_.col_extent + (home_.col_extent % 16 == 0 ? 1 : 0);
      return matrix_ref(entries_, home_.row_extent, home_.col_extent, pitch, Fixed<1>{});
    }
  }

  void load() {
    if constexpr (Op::is_input) transfer<Transfer::pack>();
  }

  void store() {
    if constexpr (Op::is_output) transfer<Transfer::unpack>();
  }

 private:
  template <Transfer Way>
  void transfer() {
    Interleaver<Way, Stored, RealOf<T>>(step_, matrices_)(Op::part, general(home_), general(ref()));
  }

  decltype(Op::ref) home_;
  Size step_;
  int matrices_;
  Packed entries_[capacity];
};

#endif

// The width is a parameter so that files compiled with different flags do not share this kernel.
template <class Work, int Width>
struct PackedKernel {
  Work work;
  Size items;
  int threads;

  // One call for each thread, because a large stack frame is not free to enter.
  SHOAL_FLATTEN void operator()([[maybe_unused]] int thread) const {
#if !defined(SHOAL_GPU_PASS)
    using T = typename Work::Element;
    for (Size index = items * thread / threads; index < items * (thread + 1) / threads; ++index) {
      const WorkItem item = work.item(index);
      const Pack<RealOf<T>> status(work.operands.apply([&]<class... Ops>(const Ops&... operands) {
        return run_staged(work.job, Serial{}, PackedCopy<T, Ops>(operands, item)...);
      }));
      for_each(Range<Width>{0, item.matrices},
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
  Kokkos::parallel_for(label, Kokkos::RangePolicy<Exec>(exec, 0, threads, Kokkos::ChunkSize(1)),
                       PackedKernel<Work, width>{cut, cut.items(), threads});
}

}  // namespace shoal::detail
