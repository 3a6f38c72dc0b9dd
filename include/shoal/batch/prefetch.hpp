// Brings a CPU thread's next matrices into cache while it works on the present ones. Packing reads
// several matrices in turn, which the hardware does not recognize as one stream.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/execution/turns.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// How many entries lie from a matrix's first to its last.
template <class Ref>
Size span_of(const Ref& A) {
  return (A.row_extent - 1) * A.row_stride + (A.col_extent - 1) * A.col_stride + 1;
}

class Prefetcher {
  static constexpr Size line = 64;

 public:
  // Does nothing unless each matrix lies close together.
  template <class Op>
  Prefetcher(const Op& operand, const WorkItem& next) {
    constexpr Size element = sizeof(*operand.ref.data);
    const auto A = next.slice(operand);
    const Size entries = A.row_extent * operand.ref.col_extent;
    Size run = 0;
    if constexpr (std::same_as<decltype(Op::step), Listed>) {
      run = span_of(A);
      if (next.first_column > 0 || run < entries || run > 2 * entries) return;
      later_ = next.spacing(operand);
      later_runs_ = next.matrices - 1;
    } else {
      if (next.first_column > 0 || operand.step < entries || operand.step > 2 * entries) return;
      run = next.matrices * operand.step;
    }
    run_bytes_ = min<Size>(run * element, 1 << 18);
    next_ = reinterpret_cast<const char*>(A.data);
    end_ = next_ + run_bytes_;
    // A group has up to a line for each entry, and each step syncs at least twice.
    portion_ = A.row_extent * line / 2;
  }

  void fetch(Size bytes) {
    while (true) {
      const Size now = min(bytes, end_ - next_);
      for (const char* stop = next_ + now; next_ < stop; next_ += line) prefetch(next_);
      bytes -= now;
      if (later_runs_ == 0 || bytes == 0) return;
      --later_runs_;
      next_ = in_later_matrix(end_ - run_bytes_, later_, 1);
      later_ = spacing_from(later_, 1);
      end_ = next_ + run_bytes_;
    }
  }

  void fetch_portion() { fetch(portion_); }

 private:
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  Size portion_ = 0;
  Size run_bytes_ = 0;
  Listed later_{};  // Each matrix of a list is a run of its own
  int later_runs_ = 0;
};

// A long burst of prefetches stalls, so this fetches a little wherever a team would synchronize.
struct PrefetchingThread : OneThread {
  Prefetcher* prefetcher;
  SHOAL_INLINE void sync() const { prefetcher->fetch_portion(); }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
