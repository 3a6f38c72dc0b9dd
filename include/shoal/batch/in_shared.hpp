// The GPU mapping for operands of any shape. A block copies all operands of its matrices to shared
// memory, where a group of threads works on each.
#pragma once

#include <bit>
#include <shoal/batch/block_copy.hpp>
#include <shoal/batch/gpu_launch.hpp>
#include <shoal/batch/tuning.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/shared_array.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct SharedPlan {
  int lanes;  // For each matrix
  int matrices;
  int threads;
  bool is_batch_fastest;
};

template <class Op>
class SharedPlace {
  using T = typename Op::Element;

 public:
  // An odd pitch spreads a column over the banks, as a row is.
  static Size pitch_of(const Op& operand) { return columns_of(operand) | 1; }
  static Size bytes_of(const Op& operand) {
    return operand.ref.row_extent * pitch_of(operand) * Size{sizeof(T)};
  }

  // Takes its place after the `units` of 16 bytes that are in use.
  SharedPlace(const Op& operand, const SharedPlan& plan, int& units)
      : operand_(operand),
        memory_{units},
        pitch_(int(pitch_of(operand))),
        matrix_stride_(stride_for(int(operand.ref.row_extent) * pitch_, plan)),
        copy_(plan.threads,
              {CopyAxis::matrices, plan.matrices, step_of(operand.step), matrix_stride_},
              {CopyAxis::rows, int(operand.ref.row_extent), operand.ref.row_stride, pitch_},
              {CopyAxis::columns, int(columns_of(operand)), operand.ref.col_stride, 1}) {
    units += int(divide_up(plan.matrices * matrix_stride_ * Size{sizeof(T)}, 16));
  }

  SHOAL_DEVICE auto ref(const WorkItem& item, int matrix) const {
    const auto home = item.slice(operand_);
    T* data = &memory_[matrix * matrix_stride_];
    if constexpr (Op::is_vector)
      return matrix_ref(data, home.row_extent, Fixed<1>{}, Fixed<1>{}, Fixed<0>{});
    else return matrix_ref(data, home.row_extent, home.col_extent, pitch_, Fixed<1>{});
  }

  template <class Job>
  SHOAL_DEVICE void load(const Job& job, const WorkItem& item, int thread) const {
    if (needs_loading<Op>(job)) fetch(item, thread);
  }

  // With an offset, of the block that lies that many entries further on.
  SHOAL_DEVICE void fetch(const WorkItem& item, int thread, Size offset = 0) const {
    if constexpr (Op::is_input) {
      for_own_entries(item, thread, offset,
                      [](const T& global, T& shared) { warp::start_copy(shared, global); });
    }
  }

  SHOAL_DEVICE void store(const WorkItem& item, int thread, Size offset = 0) const {
    if constexpr (Op::is_output)
      for_own_entries(item, thread, offset,
                      [](T& global, const T& shared) { warp::copy_back(global, shared); });
  }

 private:
  static Size columns_of(const Op& operand) {
    return has_many_columns<Op> ? min<Size>(operand.ref.col_extent, shared_columns)
                                : operand.ref.col_extent;
  }

  // Groups of lanes share no bank if their matrices are an odd number of groups apart. A copy that
  // runs across the matrices needs them an odd number of entries apart.
  static int stride_for(int entries, const SharedPlan& plan) {
    const int unit =
        plan.is_batch_fastest || plan.lanes * sizeof(T) >= 128 || entries < 4 * plan.lanes
            ? 1
            : plan.lanes;
    return (int(divide_up(entries, unit)) | 1) * unit;
  }

  template <class Visit>
  SHOAL_DEVICE void for_own_entries(const WorkItem& item, int thread, Size offset,
                                    const Visit& visit) const {
    const auto global = item.slice(operand_);
    copy_.template for_own_entries<Op::part>(thread, item.matrices, int(global.col_extent),
                                             global.data + offset, item.spacing(operand_),
                                             &memory_[0], visit);
  }

  Op operand_;
  SharedArray<T> memory_;
  int pitch_;
  int matrix_stride_;
  BlockCopy<T> copy_;
};

template <class Place>
struct SharedSlot {
  const Place& place;
  const WorkItem& item;
  int thread;
  int matrix;

  SHOAL_DEVICE auto ref(Size) const { return place.ref(item, matrix); }
  SHOAL_DEVICE void fetch(Size offset, Size) const { place.fetch(item, thread, offset); }
  SHOAL_DEVICE void store(Size offset) const { place.store(item, thread, offset); }
  template <class Executor>
  SHOAL_DEVICE void await(const Executor& exec) const {
    warp::finish_copies();
    exec.sync();
  }
};

template <class Work, class... Places>
struct SharedKernel {
  static constexpr int most_threads = shared_most_threads;
  static constexpr int least_blocks = 0;

  Work work;
  int lanes;
  Tuple<Places...> places;

  SHOAL_DEVICE void operator()(const WorkItem& item, int thread) const {
    const int lane_bits = __ffs(lanes) - 1;
    const int matrix = thread >> lane_bits;
    const int watched = min(matrix, item.matrices - 1);
    const InMemory<StagedWorkers> exec{{thread, lanes, matrix < item.matrices}};
    const auto run = [&](const auto&... operands) {
      const auto result = work.job(exec, operands...);
      if (exec.workers.is_leader()) work.report(item, matrix, result);
    };
    places.apply([&](const Places&... place) {
      if constexpr (TakesBlocks<decltype(work.job)>) {
        run(SharedSlot<Places>{place, item, thread, watched}...);
      } else {
        (place.load(work.job, item, thread), ...);
        warp::finish_copies();
        __syncthreads();
        if (lanes > 32 || (thread & -32) >> lane_bits < item.matrices)
          run(place.ref(item, watched)...);
        __syncthreads();
        (place.store(item, thread), ...);
      }
    });
  }
};

// How many threads can share the work on one matrix.
template <class Job, class... Refs>
Size useful_lanes(const Refs&... refs) {
  if constexpr (requires { Job::useful_lanes(refs...); }) return Job::useful_lanes(refs...);
  else return std::max({max<Size>(refs.row_extent, refs.col_extent)...});
}

template <class Job, class... Ops>
SharedPlan plan_shared(int bytes, const Gpu& gpu, const Ops&... operands) {
  const int most_bytes = gpu.shared_bytes;
  const auto& A = first_of(operands...);
  const auto fitting = [&](int room) {
    return max(1, int(std::bit_floor(unsigned(room / bytes))));
  };
  SharedPlan plan{};
  plan.is_batch_fastest = ((step_of(operands.step) == 1 && operands.ref.row_extent > 1) || ...);
  const Size wanted =
      min(useful_lanes<Job>(operands.ref...), divide_up(bytes, shared_bytes_per_thread));
  plan.lanes = int(std::bit_ceil(std::size_t(std::clamp<Size>(wanted, 1, shared_most_threads))));

  // Fill a warp. If the batch index runs fastest, also fill a sector of memory, or for a job that
  // does little else a whole line.
  const int element = sizeof(*A.ref.data);
  int least = max(gpu.warp_size / plan.lanes, plan.is_batch_fastest ? 32 / element : 1);
  if (plan.is_batch_fastest && Job::form == Form::streaming)
    least = max(least, fitting(min(128 / element * bytes, most_bytes / 4)));
  least = min(least, fitting(most_bytes / 2));
  plan.lanes = min(plan.lanes, shared_most_threads / least);
  plan.matrices =
      std::clamp(fitting(shared_bytes_per_block), least, shared_most_threads / plan.lanes);
  // The threads that fill a slot must be those that a sync holds together.
  if (TakesBlocks<Job>) plan.matrices = max(1, gpu.warp_size / plan.lanes);
  plan.threads = max(plan.matrices * plan.lanes, gpu.warp_size);
  return plan;
}

// Returns false if one matrix's operands do not fit.
template <class Exec, class Job, class Info, class... Ops>
bool launch_in_shared(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  const Gpu gpu(exec);
  const int most_bytes = gpu.shared_bytes;
  return work.operands.apply_on_host([&](const Ops&... operands) {
    const Size bytes = max<Size>(1, (SharedPlace<Ops>::bytes_of(operands) + ...));
    if (bytes > most_bytes ||
        ((operands.ref.col_extent > most_bytes && !has_many_columns<Ops>) || ...))
      return false;
    const SharedPlan plan = plan_shared<Job>(int(bytes), gpu, operands...);
    int units = 0;
    const SharedKernel<Work<Job, Info, Ops...>, SharedPlace<Ops>...> kernel{
        work.cut(plan.matrices, shared_columns), plan.lanes,
        Tuple<SharedPlace<Ops>...>({operands, plan, units}...)};
    if (units * 16 > most_bytes) return false;
    launch_blocks(label, exec, kernel, plan.threads, units * 16);
    return true;
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
