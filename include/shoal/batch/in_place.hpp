// The mappings for matrices that are too large to copy, or not worth copying.
#pragma once

#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/execution/in_memory.hpp>
#include <stdexcept>
#include <string>

namespace shoal::detail {

template <class Work>
struct InPlaceKernel {
  Work work;
  Size first_item = 0;

  KOKKOS_FUNCTION void operator()(Size index) const { run(OneThread{}, index); }

  template <class Member>
    requires(!std::integral<Member>)
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    run(TeamWorkers<Member>(member, all_vector_lanes()), first_item + member.league_rank());
  }

  template <class Workers>
  SHOAL_FLATTEN SHOAL_INLINE void run(const Workers& workers, Size index) const {
    const WorkItem item = work.item(index);
    const int status = work.operands.apply([&](const auto&... operands) {
      return work.job(InMemory<Workers>{workers}, item.slice(operands)...);
    });
    if (workers.is_leader()) work.report(item, 0, status);
  }
};

template <class Work>
InPlaceKernel<Work> in_place_kernel(const char* label, const Work& work) {
  // Slices can share a matrix that is only read.
  constexpr int slice_width = Work::Matrix::use == Use::read ? 64 : INT_MAX;
  const Work cut = work.cut(1, slice_width);
  if (max(work.rows, work.cols) > INT_MAX || (slice_width == INT_MAX && cut.slices > 1)) {
    throw std::invalid_argument(std::string(label) + ": an extent must fit an int");
  }
  return {cut};
}

template <class Exec, class Work>
void launch_thread_per_matrix(const char* label, const Exec& exec, const Work& work) {
  const auto kernel = in_place_kernel(label, work);
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  Kokkos::parallel_for(label, Policy(exec, 0, kernel.work.items()), kernel);
}

template <class Exec, class Work>
void launch_team_per_matrix(const char* label, const Exec& exec, const Work& work) {
  launch_teams<Kokkos::TeamPolicy<Exec, Kokkos::LaunchBounds<256>>>(
      label, exec, in_place_kernel(label, work), team_threads_for_order(max(work.rows, work.cols)));
}

}  // namespace shoal::detail
