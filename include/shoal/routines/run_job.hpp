// Chooses where a matrix lives during a call inside a kernel.
#pragma once

#include <shoal/routines/across_lanes.hpp>
#include <shoal/routines/local_copy.hpp>
#include <shoal/routines/simd_copy.hpp>

namespace shoal::detail {

// With a barrier at each end, calls chain with each other and with the caller's loops.
template <class Job, class Workers, class... Ops>
SHOAL_OUT_OF_LINE constexpr auto run_in_place(Job job, Workers workers, Ops... operands) {
  workers.sync();
  StatusOf<Ops...> status(job(InMemory<Workers>{workers}, operands.ref...));
  workers.sync();
  return status;
}

// The order of a square A, or else one that no capacity takes.
template <class Op>
SHOAL_INLINE constexpr int square_order(const Op& A) {
  return A.ref.row_extent == A.ref.col_extent ? A.ref.rows().size() : INT_MAX;
}

template <class Job, class... Ops>
SHOAL_INLINE constexpr auto run_job(const Job& job, OneThread alone, const Ops&... operands) {
  const auto& A = first_of(operands...);
  using T = typename FirstOf<Ops...>::Element;
  using Rows = decltype(A.ref.row_extent);
  constexpr bool is_static = FitsLocally<decltype(A.ref)> && !WorksInPlace<Job>;
  constexpr bool may_unroll =
      !IsFixed<Rows> && !WorksInPlace<Job> && !(has_many_columns<Ops> || ...);
  // Rows in SIMD registers pay sooner where they are exchanged.
  constexpr bool has_rows = !compiling_for_gpu && std::floating_point<T> &&
                            is_eliminated<FirstOf<Ops...>> && !WorksInPlace<Job>;
  constexpr int scalar_order = has_rows && ExchangesRows<Job> ? local_tiny_order
                               : IsFixed<Rows>                ? local_static_order<T>
                                                              : local_order<T>;
  [[maybe_unused]] const int order = square_order(A);

#if !defined(SHOAL_GPU_PASS)
  if constexpr (has_rows) {
    if (!in_constant_expression() && scalar_order < order && order <= simd_rows_order<T>) {
      if constexpr (!IsFixed<Rows>) {
        if constexpr (scalar_order < 8) {
          if (order <= 8) return run_in_simd_rows<8>(job, order, operands...);
        }
        return run_in_simd_rows<simd_rows_order<T>>(job, order, operands...);
      } else if constexpr (scalar_order < Rows::value && Rows::value <= simd_rows_order<T>) {
        return run_in_simd_rows<Rows::value>(job, Rows{}, operands...);
      }
    }
  }
#endif

  if constexpr (is_static) {
    return run_on_static_copy(job, operands...);
  } else {
    if constexpr (may_unroll) {
      if (order <= local_tiny_order)
        return run_in_capacity<local_tiny_order>(job, order, operands...);
      if constexpr (scalar_order > local_tiny_order) {
        if (order <= scalar_order) return run_in_capacity<scalar_order>(job, order, operands...);
      }
    }
    return run_in_place(job, alone, with_run_time_extents(operands, A)...);
  }
}

template <class Job, class Workers, class... Ops>
SHOAL_INLINE auto run_job(const Job& job, const Workers& workers, const Ops&... operands) {
  const auto& A = first_of(operands...);
#if defined(SHOAL_GPU_PASS)
  using Rows = decltype(A.ref.row_extent);
  constexpr int most = lanes_order<typename FirstOf<Ops...>::Element>;
  if constexpr (!WorksInPlace<Job> && !(has_many_columns<Ops> || ...)) {
    const int order = square_order(A);
    if (0 < order && order <= most && order <= lanes_in_step(workers, order)) {
      if constexpr (!IsFixed<Rows>) {
        return order <= lanes_small_order
                   ? run_across_lanes<lanes_small_order>(job, workers, order, operands...)
                   : run_across_lanes<most>(job, workers, order, operands...);
      } else if constexpr (0 < Rows::value && Rows::value <= most) {
        return run_across_lanes<Rows::value>(job, workers, order, operands...);
      }
    }
  }
#endif
  return run_in_place(job, workers, with_run_time_extents(operands, A)...);
}

}  // namespace shoal::detail
