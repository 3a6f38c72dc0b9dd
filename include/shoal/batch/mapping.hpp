// Picks the way in which a batch call runs on its machine.
#pragma once

#include <shoal/batch/aligned.hpp>
#include <shoal/batch/by_warps.hpp>
#include <shoal/batch/exact.hpp>
#include <shoal/batch/in_lanes.hpp>
#include <shoal/batch/in_place.hpp>
#include <shoal/batch/in_shared.hpp>
#include <shoal/batch/packed.hpp>
#include <shoal/batch/series.hpp>
#include <shoal/batch/tiled.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Exec, class Job, class Info, class... Ops>
void launch_on_cpu(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr (HasExactKernels<Job>) {
    if (launch_exact(label, exec, work)) return;
  }
  if constexpr (Job::form >= Form::dense || TakesBlocks<Job>) {
    if (launch_packed(label, exec, work)) return;
  }
  if constexpr (Job::form == Form::blocked || KeepsAllColumns<Job>) {
    if (launch_aligned(label, exec, work)) return;
  }
  if constexpr (IsProduct<Job>) launch_products(label, exec, work);
  else launch_thread_per_matrix(label, exec, work);
}

template <class Rows, class Cols, class Exec, class Job, class Info, class... Ops>
void launch(const char* label, const Exec& exec, const Work<Job, Info, Ops...>& work) {
  if constexpr (form_for<Job, Ops...> == Form::in_place || !(is_cpu<Exec> || has_warps<Exec>)) {
    launch_thread_per_matrix(label, exec, work);
  } else if constexpr (is_cpu<Exec>) {
    launch_on_cpu(label, exec, work);
  } else {
#if defined(SHOAL_HAS_WARPS)
    if constexpr (Job::form >= Form::by_rows) {
      if (launch_in_lanes<Rows, Cols>(label, exec, work)) return;
    }
    if constexpr (NeedsNoSync<Job>) {
      if (launch_by_warps(label, exec, work)) return;
    }
    if constexpr (Job::form == Form::blocked) {
      if (launch_tiled(label, exec, work)) return;
    } else {
      if (launch_in_shared(label, exec, work)) return;
    }
    launch_block_per_matrix(label, exec, work);
#endif
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
