// Chooses where a matrix lives during a call inside a kernel.
#pragma once

#include <shoal/detail/stack.hpp>
#include <shoal/execution/jordan.hpp>
#include <shoal/routines/across_lanes.hpp>
#include <shoal/routines/exact_order.hpp>
#include <shoal/routines/simd_copy.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// With a barrier at each end, calls chain with each other and with the caller's loops.
template <class Job, class Workers, class... Ops>
SHOAL_INLINE constexpr auto run_in_place(const Job& job, const Workers& workers,
                                         const Ops&... operands) {
  // An inversion keeps its pivots on the stack, and a pack has some for each lane.
  using T = typename FirstOf<Ops...>::Element;
  constexpr int bytes =
      KeepsAllColumns<Job> && IsPack<T> ? largest_inverse_order * simd_bytes + page_bytes : 0;
  return with_large_frame<bytes>([=] {
    workers.sync();
    const auto result = job(InMemory<Workers>{workers}, operands.ref...);
    workers.sync();
    return result;
  });
}

template <class Job, class... Ops>
inline constexpr bool may_unroll = Job::form >= Form::by_rows && !(has_many_columns<Ops> || ...);

// The order of a square A, or else one that no capacity takes.
template <class Op>
SHOAL_INLINE constexpr int square_order(const Op& A) {
  return A.ref.row_extent == A.ref.col_extent ? A.ref.rows().size() : INT_MAX;
}

template <class Job, class... Ops>
  requires(form_for<Job, Ops...> < Form::by_rows)
SHOAL_INLINE constexpr auto run_alone(const Job& job, const Ops&... operands) {
  if constexpr (form_for<Job, Ops...> < Form::dense) return job(Serial{}, operands.ref...);
  else if constexpr (all_fit_locally<Ops...>())
    return run_staged(job, Serial{}, whole_stage(operands)...);
  else return run_in_place(job, OneThread{}, with_run_time_extents(operands)...);
}

template <class Job, class... Ops>
  requires(form_for<Job, Ops...> >= Form::by_rows)
SHOAL_INLINE constexpr auto run_alone(const Job& job, const Ops&... operands) {
  using Matrix = FirstOf<Ops...>;
  using T = typename Matrix::Element;
  const Matrix& A = first_of(operands...);
  [[maybe_unused]] const int order = square_order(A);
  constexpr bool is_static = IsFixed<decltype(A.ref.row_extent)>;
  constexpr bool eliminates =
      Job::form == Form::blocked && Matrix::use != Use::read && Matrix::part == Part::all;
  constexpr bool has_simd_rows = !compiling_for_gpu && std::floating_point<T> && eliminates;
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

  if constexpr (FitsLocally<decltype(A.ref)>) {
    return run_on_static_copy(job, operands...);
  } else {
    if constexpr (!is_static && !has_exact_orders<Job, Ops...> && may_unroll<Job, Ops...>) {
      if (order <= local_tiny_order)
        return out_of_line(
            [=] { return run_in_capacity<local_tiny_order>(job, order, operands...); });
      if constexpr (scalar_order > local_tiny_order) {
        if (order <= scalar_order)
          return out_of_line(
              [=] { return run_in_capacity<scalar_order>(job, order, operands...); });
      }
    }
    return run_in_place(job, OneThread{}, with_run_time_extents(operands)...);
  }
}

template <class Job, class... Ops>
SHOAL_INLINE constexpr auto run_job(const Job& job, OneThread, const Ops&... operands) {
  if constexpr (has_exact_orders<Job, Ops...>) {
    constexpr int most = largest_exact_local_order<Job, Ops...>;
    const Size order = first_of(operands...).ref.row_extent;
    if (2 <= order && order <= most && are_square_of_order(order, operands...))
      return run_at_order<most>(job, operands...);
  }
  return run_alone(job, operands...);
}

template <class Job, class Member, class... Ops>
SHOAL_INLINE auto run_job(const Job& job, const FirstLane<Member>& lane, const Ops&... operands) {
  return lane.run([&] { return run_job(job, OneThread{}, operands...); });
}

template <class Job, class Workers, class... Ops>
SHOAL_INLINE auto run_job(const Job& job, const Workers& workers, const Ops&... operands) {
#if defined(SHOAL_WARP_PASS)
  if constexpr (may_unroll<Job, Ops...> && !ReturnsValue<Job> &&
                IsBuiltIn<typename FirstOf<Ops...>::Element>) {
    int status = 0;
    if (try_across_lanes(status, job, workers, square_order(first_of(operands...)), operands...))
      return status;
  }
#elif !defined(SHOAL_GPU_PASS)
  // One thread's kernels round complex products otherwise, and a team's size must not show.
  if constexpr (!Complex<typename FirstOf<Ops...>::Element>) {
    if (workers.count == 1) return run_job(job, OneThread{}, with_run_time_extents(operands)...);
  }
#endif
  return run_in_place(job, workers, with_run_time_extents(operands)...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
