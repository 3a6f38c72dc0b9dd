// One CPU thread's way with the smallest square operands: a copy of the job for each order. Loops
// with run-time bounds would cost more than the arithmetic.
#pragma once

#include <shoal/routines/local_copy.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Job, class... Ops>
inline constexpr bool has_exact_orders =
    !compiling_for_gpu && UnrollsByOrder<Job> && !Complex<typename FirstOf<Ops...>::Element> &&
    !StaysInPlace<typename FirstOf<Ops...>::Element> &&
    (!IsFixed<decltype(Ops::ref.row_extent)> && ...);

template <class Job, class... Ops>
inline constexpr int largest_exact_local_order =
    local_exact_orders[Job::form != Form::dense && (int{!Ops::is_vector} + ...) == 1];

template <class... Ops>
SHOAL_INLINE constexpr bool are_square_of_order(Size order, const Ops&... operands) {
  return (
      (operands.ref.row_extent == order && (Ops::is_vector || operands.ref.col_extent == order)) &&
      ...);
}

template <int Order, class Op>
SHOAL_INLINE constexpr auto of_order(const Op& operand) {
  return operand.with(resized(operand.ref, Fixed<Order>{}, Fixed<Op::is_vector ? 1 : Order>{}));
}

template <int Order, class Job, class... Ops>
SHOAL_INLINE constexpr auto run_at_order(const Job& job, const Ops&... operands) {
  if constexpr (Order > 2) {
    if (first_of(operands...).ref.row_extent < Order)
      return run_at_order<Order - 1>(job, operands...);
  }
  return out_of_line([=] {
    if constexpr (Job::form < Form::dense) return job(Serial{}, of_order<Order>(operands).ref...);
    else return run_staged(job, Serial{}, whole_stage(of_order<Order>(operands))...);
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
