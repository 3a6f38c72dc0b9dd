// The mapping for a batch that the user keeps in packs: a serial call for each group.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/detail/traps.hpp>
#include <shoal/routines/run_job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Exec, class Work>
void launch_prepacked(const char* label, const Exec& exec, const Work& work) {
  constexpr int width = RealOf<typename Work::Element>::width;
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  Kokkos::parallel_for(label, Policy(exec, 0, divide_up(work.count, width)),
                       [work](Size group) SHOAL_FLATTEN {
                         const auto own = [&](auto operand) {
                           operand.ref.data += group * operand.step;
                           return operand;
                         };
                         const Size first = group * width;
                         const int matrices = int(min<Size>(width, work.count - first));
                         const auto result = holding_traps(matrices < width, [&] {
                           return work.operands.apply_on_host([&](const auto&... operands) {
                             return run_job(work.job, OneThread{}, own(operands)...);
                           });
                         });
                         work.info.template set_lanes<width>(first, matrices, result);
                       });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
