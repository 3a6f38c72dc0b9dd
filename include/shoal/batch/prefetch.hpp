// Brings a CPU thread's next matrices into cache while it works on the present ones. Packing reads
// several matrices in turn, which the hardware does not recognize as one stream.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/execution/turns.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::detail {

class Prefetcher {
  static constexpr Size line = 64;

 public:
  // Does nothing unless the matrices lie close together, one after another.
  template <class Op>
  Prefetcher(const Op& operand, const WorkItem& next) {
    const Size rows = operand.ref.row_extent;
    const Size entries = rows * operand.ref.col_extent;
    if (next.first_column > 0 || operand.step < entries || operand.step > 2 * entries) return;
    next_ = reinterpret_cast<const char*>(next.slice(operand).data);
    end_ = next_ + min<Size>(next.matrices * operand.step * sizeof(*operand.ref.data), 1 << 18);
    // A group has up to a line for each entry, and each step syncs at least twice.
    portion_ = rows * line / 2;
  }

  void fetch(Size bytes) {
    for (const char* stop = next_ + min(bytes, end_ - next_); next_ < stop; next_ += line) {
      prefetch(next_);
    }
  }

  void fetch_portion() { fetch(portion_); }

 private:
  const char* next_ = nullptr;
  const char* end_ = nullptr;
  Size portion_ = 0;
};

// A long burst of prefetches stalls, so this fetches a little wherever a team would synchronize.
struct PrefetchingThread : OneThread {
  Prefetcher* prefetcher;
  SHOAL_INLINE void sync() const { prefetcher->fetch_portion(); }
};

}  // namespace shoal::detail

#endif
