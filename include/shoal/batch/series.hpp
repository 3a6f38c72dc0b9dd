// The CPU mapping for products: where they lie, several at a time, unless packs suit them better.
#pragma once

#include <shoal/batch/in_place.hpp>
#include <shoal/batch/packed.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Work>
struct SeriesKernel {
  Work work;
  bool prefetches;

  SHOAL_FLATTEN void operator()([[maybe_unused]] Size index) const {
#if !defined(SHOAL_GPU_PASS)
    const WorkItem item = work.item(index);
    work.operands.apply([&](const auto& C, const auto&... factors) {
      const Tuple<decltype(factors.step)...> steps(item.spacing(factors)...);
      const auto left = field<0>(steps);
      const auto right = field<sizeof...(factors) - 1>(steps);
      const bool has_more = item.first_matrix + 2 * item.matrices <= work.count;
      using Thread = SeriesThread<std::remove_const_t<decltype(left)>,
                                  std::remove_const_t<decltype(right)>, decltype(C.step)>;
      const Thread thread{{},   item.matrices, prefetches && has_more ? item.matrices : 0,
                          left, right,         item.spacing(C)};
      work.job(InMemory<Thread>{thread}, item.slice(C), item.slice(factors)...);
    });
#endif
  }
};

template <class Exec, class Job, class Info, class... Ops>
void launch_products(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  const auto wants_packs = [](const Ops&... operands) { return Job::wants_packs(operands.ref...); };
  if (work.operands.apply_on_host(wants_packs) && launch_packed(label, exec, work)) return;

  if constexpr (NeedsNoSync<Job>) {
    const Size bytes = work.operands.apply_on_host([](const Ops&... operands) {
      return (
          (operands.ref.row_extent * operands.ref.col_extent * Size{sizeof(*operands.ref.data)}) +
          ...);
    });
    const auto cut = work.cut(int(max<Size>(1, series_bytes / max<Size>(bytes, 1))), INT_MAX);
    using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
    Kokkos::parallel_for(label, Policy(exec, 0, cut.items()),
                         SeriesKernel<Work<Job, Info, Ops...>>{
                             cut, bytes * work.count > cached_bytes * exec.concurrency()});
  } else {
    launch_thread_per_matrix(label, exec, work);
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
