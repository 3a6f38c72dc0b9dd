// The driver that turns a step-by-step algorithm into a blocked one.
//
// A step updates only what lies within its panel. The rest of the matrix gets all of the panel's
// updates in one pass and in their order, so blocking does not change the rounding.
#pragma once

#include <climits>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A panel that nothing follows: its steps reach everything.
struct WholeMatrix {
  template <class Indices>
  SHOAL_INLINE constexpr Indices within(Indices indices) const {
    return indices;
  }
  SHOAL_INLINE constexpr int depends_on(int step) const { return step; }
};

struct Panel {
  Range<> reach;
  int first_step;

  template <class Indices>
  SHOAL_INLINE constexpr Indices within(Indices indices) const {
    return {max(indices.begin, reach.begin), min(indices.end, reach.end)};
  }

  // The earliest step whose results are still to be used.
  SHOAL_INLINE constexpr int depends_on(int) const { return first_step; }
};

template <class Executor, class T>
concept HasPanels = Executor::template panel_width<T> > 0;

// Calls step(k, panel) for each of `steps`, and finish_panel(exec, its steps) after all panels but
// the last. Unrolled steps work in registers, where panels would gain nothing.
template <Direction Way, class T, class Executor, int Capacity, class Step, class Finish>
SHOAL_INLINE constexpr void sweep([[maybe_unused]] const Executor& exec, Range<Capacity> steps,
                                  const Step& step, [[maybe_unused]] const Finish& finish_panel) {
  if constexpr (Capacity != unbounded || !HasPanels<Executor, T>) {
    for_each<Way>(steps, [&](int k) { step(k, WholeMatrix{}); });
  } else {
    constexpr int width = Executor::template panel_width<T>;
    constexpr bool forward = Way == Direction::forward;
    while (steps.size() > 0) {
      const bool is_last = steps.size() <= Executor::template last_panel_width<T>;
      const Consecutive<width, Way> next{forward ? steps.begin : steps.end - width};
      const Range<> now = is_last ? steps : next.steps();
      const Panel panel{is_last ? Range<>{0, INT_MAX} : now, now.begin};
      for_each<Way>(now, [&](int k) { step(k, panel); });
      if (is_last) break;
      finish_panel(exec, next);
      steps = forward ? steps.from(now.end) : steps.before(now.begin);
    }
  }
}

// An executor for a matrix whose entries lie within `width` of the diagonal.
template <class Executor>
struct InBand : Executor {
  int width;
};

// A step reaches only as far as the band.
template <Direction Way, class T, class Executor, int Capacity, class Step, class Finish>
SHOAL_INLINE constexpr void sweep(const InBand<Executor>& exec, Range<Capacity> steps,
                                  const Step& step, const Finish&) {
  for_each<Way>(steps, [&](int k) { step(k, Panel{{k - exec.width, k + exec.width + 1}, k}); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
