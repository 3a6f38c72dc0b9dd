// The CPU mapping: the serial algorithm on packs, with one matrix in each SIMD lane.
#pragma once

#include <shoal/batch/interleave.hpp>
#include <shoal/batch/prefetch.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/detail/stack.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET {

/// How many matrices of element type T a CPU thread works on at once, under the current flags.
template <class T>
inline constexpr int simd_width = detail::simd_bytes / sizeof(detail::RealOf<T>);

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// How many bytes an operand's packs take when they have no capacity.
template <class Op>
SHOAL_INLINE Size packed_bytes(const Op& operand) {
  const Size cols = has_many_columns<Op> ? min<Size>(operand.ref.col_extent, packed_columns)
                                         : operand.ref.col_extent;
  return operand.ref.row_extent * packed_pitch(cols) * simd_bytes *
         (Complex<typename Op::Element> ? 2 : 1);
}

#if !defined(SHOAL_GPU_PASS)

// With a capacity, a square matrix sits in its last rows and columns, and the loops unroll. Without
// one, the copy is given a place in the thread's arena.
template <class T, int Capacity, class Op>
class PackedCopy {
  using Packed =
      PackOf<std::conditional_t<Op::kind == Kind::pivots, RealOf<T>, typename Op::Element>>;
  using Stored = std::remove_pointer_t<decltype(std::declval<Op>().ref.data)>;

  static constexpr bool is_matrix = Op::kind == Kind::matrix;
  static constexpr int most_columns = Op::is_vector ? 1 : is_matrix ? Capacity : packed_columns + 1;

 public:
  struct Storage {
    Storage() {}  // NOLINT(*-equals-default): that would clear it
    Packed entries[Capacity == unbounded ? 1 : Capacity * most_columns];
  };

  PackedCopy(const Op& operand, const WorkItem& item, bool loads, void* place = nullptr)
      : home_(item.slice(operand)),
        step_(item.spacing(operand)),
        matrices_(item.matrices),
        loads_(loads),
        place_(static_cast<Packed*>(place)) {}

  auto ref(Storage& storage) const {
    Packed* entries = Capacity == unbounded ? place_ : storage.entries;
    const auto rows = [&] {
      if constexpr (Capacity == unbounded) return home_.row_extent;
      else return Range<Capacity>{Capacity - home_.rows().size(), Capacity};
    }();
    if constexpr (Op::is_vector) {
      return matrix_ref(entries, rows, Fixed<1>{}, Fixed<1>{}, Fixed<0>{});
    } else if constexpr (is_matrix && Capacity != unbounded) {
      return matrix_ref(entries, rows, rows, Fixed<Capacity>{}, Fixed<1>{});
    } else {
      return matrix_ref(entries, rows, home_.col_extent, packed_pitch(home_.col_extent),
                        Fixed<1>{});
    }
  }

  void load(Storage& storage) const {
    if constexpr (Op::is_input) {
      if (loads_) transfer<Transfer::pack>(storage);
    }
  }

  void store(Storage& storage) const {
    if constexpr (Op::is_output) transfer<Transfer::unpack>(storage);
  }

  // The same place, for the block that lies this many entries further on.
  PackedCopy moved(Size offset) const {
    PackedCopy copy = *this;
    copy.home_.data += offset;
    return copy;
  }

  // Unless the entries of each matrix lie far apart.
  void prefetch_home() const {
    const Size span = span_of(home_);
    if (span > 2 * home_.row_extent * home_.col_extent) return;
    for (int lane = 0; lane < matrices_; ++lane) {
      const Stored* first = in_later_matrix(home_.data, step_, lane);
      for (Size e = 0; e < span; e += 64 / sizeof(Stored)) prefetch(first + e);
    }
  }

 private:
  template <Transfer Way>
  void transfer(Storage& storage) const {
    const auto packed = ref(storage);
    const MatrixRef<Packed> occupied{&packed(packed.rows().begin, packed.cols().begin),
                                     home_.row_extent, home_.col_extent, packed.row_stride,
                                     packed.col_stride};
    Interleaver<Way, Stored, RealOf<T>, decltype(Op::step)> interleaver(step_, matrices_);
    // A call is a fifth of the time for the smallest matrices.
    if constexpr (Capacity == packed_tiny_order)
      interleaver.move(Op::part, general(home_), occupied);
    else interleaver.move_out_of_line(Op::part, general(home_), occupied);
  }

  decltype(Op::ref) home_;
  decltype(Op::step) step_;
  int matrices_;
  bool loads_;
  Packed* place_;
};

template <class Copy>
struct PackedSlot {
  Copy copy;

  auto ref(Size) const {
    typename Copy::Storage unused;
    return copy.ref(unused);
  }
  void fetch(Size offset, Size next) const {
    typename Copy::Storage unused;
    if (next != offset) copy.moved(next).prefetch_home();
    copy.moved(offset).load(unused);
  }
  void store(Size offset) const {
    typename Copy::Storage unused;
    copy.moved(offset).store(unused);
  }
  template <class Executor>
  void await(const Executor&) const {}
};

#endif

template <class Work, int Capacity>
struct PackedKernel {
  Work work;
  Size items;
  int threads;
  bool fetches_at_once;
  Size arena_size;

  // One call for each thread, because a large stack frame is not free to enter.
  void operator()([[maybe_unused]] int thread) const {
#if !defined(SHOAL_GPU_PASS)
    with_stack_buffer(Capacity == unbounded ? arena_size : 0,
                      frame_bytes<decltype(work.job)>(Capacity),
                      [&](char* arena) { run(thread, arena); });
#endif
  }

#if !defined(SHOAL_GPU_PASS)
  __attribute__((noinline, flatten)) void run(int thread, char* __restrict arena) const {
    using T = typename Work::Element;
    const Size end = items * (thread + 1) / threads;
    for (Size index = items * thread / threads; index < end; ++index) {
      const WorkItem item = work.item(index);
      char* spare = arena;
      const auto stage = [&]<class Op>(const Op& operand) {
        void* place =
            Capacity == unbounded ? std::exchange(spare, spare + packed_bytes(operand)) : nullptr;
        return PackedCopy<T, Capacity, Op>(operand, item, needs_loading<Op>(work.job), place);
      };
      const auto result = work.operands.apply([&](const auto&... operands) {
        if constexpr (TakesBlocks<decltype(work.job)>) {
          return work.job(Serial{}, PackedSlot<decltype(stage(operands))>{stage(operands)}...);
        } else if constexpr (Capacity == unbounded) {
          const WorkItem next = work.item(min(index + 1, end - 1));
          if (fetches_at_once) (Prefetcher(operands, next).fetch(16384), ...);
          Prefetcher prefetcher(first_of(operands...), next);
          return run_staged(work.job, InMemory<PrefetchingThread>{{{}, &prefetcher}},
                            stage(operands)...);
        } else {
          const WorkItem later = work.item(min(index + 3, end - 1));
          (Prefetcher(operands, later).fetch(8192), ...);
          return run_staged(work.job, Serial{}, stage(operands)...);
        }
      });
      if (item.first_column == 0)
        work.info.template set_lanes<simd_width<T>>(item.first_matrix, item.matrices, result);
    }
  }
#endif
};

template <class Exec, class Kernel>
void launch_threads(const char* label, const Exec& exec, int threads, const Kernel& kernel) {
  Kokkos::parallel_for(label, Kokkos::RangePolicy<Exec>(exec, 0, threads, Kokkos::ChunkSize(1)),
                       kernel);
}

// Returns false if the packs would not fit.
template <class Exec, class Job, class Info, class... Ops>
bool launch_packed(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  using Whole = Work<Job, Info, Ops...>;
  using T = typename Whole::Element;
  if (Job::form == Form::blocked && max(work.rows, work.cols) > packed_extent<T>) return false;
  const Size bytes = work.operands.apply_on_host(
      [](const Ops&... operands) { return (packed_bytes(operands) + ...); });
  if (bytes > arena_bytes) return false;

  const Whole cut = work.cut(simd_width<T>, packed_columns);
  const auto threads = static_cast<int>(min<Size>(exec.concurrency(), cut.items()));
  // These jobs sync too seldom to fetch their next operands on the way.
  const bool fetches_at_once =
      (IsProduct<Job> || Whole::Matrix::is_vector) && bytes * cut.items() > cached_bytes * threads;
  const auto launch = [&]<int Capacity>(Fixed<Capacity>) {
    launch_threads(
        label, exec, threads,
        PackedKernel<Whole, Capacity>{cut, cut.items(), threads, fetches_at_once, bytes});
    return true;
  };
  if constexpr (Job::form >= Form::by_rows) {
    const bool is_square = work.rows == work.cols && work.rows > 0;
    if (is_square && work.rows <= packed_tiny_order) return launch(Fixed<packed_tiny_order>{});
    if (is_square && work.rows <= packed_small_order) return launch(Fixed<packed_small_order>{});
  }
  return launch(Fixed<unbounded>{});
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
