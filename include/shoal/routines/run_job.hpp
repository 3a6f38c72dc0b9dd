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

template <class Job, class... Ops>
inline constexpr bool may_unroll = !WorksInPlace<Job> && !(has_many_columns<Ops> || ...);

// The order of a square A, or else one that no capacity takes.
template <class Op>
SHOAL_INLINE constexpr int square_order(const Op& A) {
  return A.ref.row_extent == A.ref.col_extent ? A.ref.rows().size() : INT_MAX;
}

template <class Job, class... Ops>
SHOAL_INLINE constexpr auto run_job(const Job& job, OneThread alone, const Ops&... operands) {
  using Matrix = FirstOf<Ops...>;
  using T = typename Matrix::Element;
  const Matrix& A = first_of(operands...);
  [[maybe_unused]] const int order = square_order(A);
  constexpr bool is_static = IsFixed<decltype(A.ref.row_extent)>;
  constexpr bool has_simd_rows =
      !compiling_for_gpu && std::floating_point<T> && is_eliminated<Matrix> && !WorksInPlace<Job>;
  // Rows in SIMD registers pay sooner where they are exchanged.
  constexpr int scalar_order = has_simd_rows && ExchangesRows<Job> ? local_tiny_order
                               : is_static                         ? local_static_order<T>
                                                                   : local_order<T>;
#if !defined(SHOAL_GPU_PASS)
  if constexpr (has_simd_rows) {
    int status = 0;
    if (!in_constant_expression() && try_simd_rows<scalar_order>(status, job, order, operands...))
      return status;
  }
#endif

  if constexpr (FitsLocally<decltype(A.ref)> && !WorksInPlace<Job>) {
    return run_on_static_copy(job, operands...);
  } else {
    if constexpr (!is_static && may_unroll<Job, Ops...>) {
      if (order <= local_tiny_order)
        return run_in_capacity<local_tiny_order>(job, order, operands...);
      if (order <= scalar_order) return run_in_capacity<scalar_order>(job, order, operands...);
    }
    return run_in_place(job, alone, with_run_time_extents(operands, A)...);
  }
}

template <class Job, class Workers, class... Ops>
SHOAL_INLINE auto run_job(const Job& job, const Workers& workers, const Ops&... operands) {
  const auto& A = first_of(operands...);
#if defined(SHOAL_GPU_PASS)
  if constexpr (may_unroll<Job, Ops...>) {
    int status = 0;
    if (try_across_lanes(status, job, workers, square_order(A), operands...)) return status;
  }
#endif
  return run_in_place(job, workers, with_run_time_extents(operands, A)...);
}

}  // namespace shoal::detail
