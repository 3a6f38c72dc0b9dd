// Chooses where a matrix lives during a call inside a kernel.
#pragma once

#include <shoal/routines/across_lanes.hpp>
#include <shoal/routines/local_copy.hpp>

namespace shoal::detail {

// With a barrier at each end, calls chain with each other and with the caller's loops.
template <class Job, class Workers, class... Ops>
SHOAL_OUT_OF_LINE constexpr int run_in_place(Job job, Workers workers, Ops... operands) {
  workers.sync();
  const int status = job(InMemory<Workers>{workers}, operands.ref...);
  workers.sync();
  return status;
}

// Runs a square A of up to this order in unrolled code, or does nothing and returns false.
template <int Capacity, class Job, class Workers, class... Ops>
SHOAL_INLINE constexpr bool try_unrolled(int& status, const Job& job,
                                         [[maybe_unused]] const Workers& workers, int order,
                                         const Ops&... operands) {
  if (order > Capacity) return false;
  if constexpr (std::same_as<Workers, OneThread>) {
    status = run_in_capacity<Capacity>(job, order, operands...);
  } else {
#if defined(SHOAL_GPU_PASS)
    if (order > lanes_in_step(workers, order) || order == 0) return false;
    status = run_across_lanes<Capacity>(job, workers, order, operands...);
#endif
  }
  return true;
}

// The largest order that these workers can hold in registers.
template <class Workers, class T>
inline constexpr int register_order = std::same_as<Workers, OneThread> ? (Complex<T> ? 5 : 8)
                                      : compiling_for_gpu              ? (sizeof(T) <= 8 ? 32 : 16)
                                                                       : 0;

template <class Job, class Workers, class... Ops>
SHOAL_INLINE constexpr int run_job(const Job& job, const Workers& workers, const Ops&... operands) {
  const auto& A = first_of(operands...);
  using Rows = decltype(A.ref.row_extent);
  constexpr bool is_alone = std::same_as<Workers, OneThread>;
  constexpr int capacity = register_order<Workers, typename decltype(A.ref)::Element>;

  if constexpr (is_alone && !WorksInPlace<Job> && FitsLocally<decltype(A.ref)>) {
    return run_on_static_copy(job, operands...);
  } else {
    if constexpr (capacity > 0 && !WorksInPlace<Job> && !(has_many_columns<Ops> || ...)) {
      int status = 0;
      const auto fits = [&]<int Capacity>(Fixed<Capacity>) {
        return A.ref.row_extent == A.ref.col_extent &&
               try_unrolled<Capacity>(status, job, workers, A.ref.rows().size(), operands...);
      };
      if constexpr (!IsFixed<Rows>) {
        if (fits(Fixed<is_alone ? 4 : 8>{}) || fits(Fixed<capacity>{})) return status;
      } else if constexpr (!is_alone && 0 < Rows::value && Rows::value <= capacity) {
        if (fits(Rows{})) return status;
      }
    }
    return run_in_place(job, workers, with_run_time_extents(operands, A)...);
  }
}

}  // namespace shoal::detail
