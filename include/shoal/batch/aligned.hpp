// The CPU mapping for factoring matrices that are too large for packs: one at a time, in a copy
// whose lines are aligned, share no cache sets, and run the way that the algorithm's updates do.
#pragma once

#include <shoal/batch/interleave.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/detail/stack.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An odd number of cache lines.
template <class T>
constexpr Size aligned_pitch(Size length) {
  constexpr Size line = 64 / sizeof(T);
  return (divide_up(length, line) | 1) * line;
}

#if !defined(SHOAL_GPU_PASS)

// A triangle is held by columns, and a whole matrix by rows.
template <class Op>
class AlignedCopy {
  using T = typename Op::Element;
  static constexpr bool by_columns = Op::part != Part::all;
  static constexpr Part part = by_columns ? transposed_part(Op::part) : Op::part;

 public:
  struct Storage {};

  AlignedCopy(const MatrixRef<T>& home, void* place)
      : home_(transpose<by_columns>(home)), place_(static_cast<T*>(place)) {}

  MatrixRef<T> ref(Storage) const { return transpose<by_columns>(lines()); }
  void load(Storage) const { transfer<Transfer::pack>(lines()); }
  void store(Storage) const {
    if constexpr (Op::is_output) transfer<Transfer::unpack>(lines());
  }

 private:
  MatrixRef<T> lines() const {
    return {place_, home_.row_extent, home_.col_extent, aligned_pitch<T>(home_.col_extent), 1};
  }

  // A register's worth of columns moves as if each were a matrix of a pack.
  template <Transfer Way>
  void transfer(const MatrixRef<T>& copy) const {
    constexpr int width = simd::width<RealOf<T>>;
    for (int first = 0; first < copy.cols().end; first += width) {
      const Range<> cols{first, min(first + width, copy.cols().end)};
      const int whole_rows = Complex<T> ? 0 : by_columns ? first + 1 : copy.rows().end;
      if constexpr (!Complex<T>) {
        Interleaver<Way, T, T>(home_.col_stride, cols.size())
            .move_out_of_line(Part::all, {&home_(0, first), whole_rows, 1, home_.row_stride, 0},
                              {reinterpret_cast<Pack<T>*>(&copy(0, first)), whole_rows, 1,
                               copy.row_stride / width, 0});
      }
      for_each(Range<>{whole_rows, by_columns ? cols.end : copy.rows().end}, [&](int i) {
        for_each(columns_in_part(part, i, cols), [&](int j) {
          if constexpr (Way == Transfer::pack) copy(i, j) = home_(i, j);
          else home_(i, j) = copy(i, j);
        });
      });
    }
  }

  MatrixRef<T> home_;
  T* place_;
};

#endif

template <class Work>
struct AlignedKernel {
  Work work;
  Size bytes;

  void operator()([[maybe_unused]] Size index) const {
#if !defined(SHOAL_GPU_PASS)
    with_stack_buffer(bytes, page_bytes, [&](char* place) { run(index, place); });
#endif
  }

#if !defined(SHOAL_GPU_PASS)
  __attribute__((noinline, flatten)) void run(Size index, void* __restrict place) const {
    const WorkItem item = work.item(index);
    const auto stage = [&]<class Op>(const Op& operand) {
      if constexpr (Op::kind == Kind::matrix) return AlignedCopy<Op>(item.slice(operand), place);
      else return NoCopy<decltype(operand.ref)>{item.slice(operand)};
    };
    work.report(item, 0, work.operands.apply([&](const auto&... operands) {
      return run_staged(work.job, Serial{}, stage(operands)...);
    }));
  }
#endif
};

// Whether the matrix is as good where it is.
template <class Op>
bool needs_no_copy(const Op& A) {
  if (Op::part != Part::all) return A.ref.row_stride == 1;
  return A.ref.col_stride == 1 && A.ref.row_stride * sizeof(typename Op::Element) % 1024 != 0;
}

// Returns false if the matrices are only read, need no copy, or do not fit.
template <class Exec, class Work>
bool launch_aligned(const char* label, const Exec& exec, const Work& work) {
  using T = typename Work::Element;
  if constexpr (Work::Matrix::use != Use::read) {
    // A job with no panels passes over the whole matrix at each step, and always gains.
    if (decltype(work.job)::form == Form::blocked && needs_no_copy(work.matrix())) return false;
    if (max(max(work.rows, work.cols), work.columns) > aligned_bytes) return false;
    const Size bytes = work.rows * aligned_pitch<T>(work.cols) * Size{sizeof(T)};
    if (bytes > aligned_bytes) return false;
    using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
    Kokkos::parallel_for(label, Policy(exec, 0, work.count),
                         AlignedKernel<Work>{work.cut(1, INT_MAX), bytes});
    return true;
  } else {
    return false;
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
