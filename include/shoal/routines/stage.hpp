// Running a job on copies of its operands.
#pragma once

#include <shoal/routines/job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

SHOAL_BEGIN_PARTLY_LOADED

// A stage holds a copy of an operand in faster memory: load fills it, and store empties it. The
// storage is an object of its own, so that indexing it does not force the stage into memory too.
template <class Job, class Executor, class... Stages>
SHOAL_INLINE constexpr auto run_staged(const Job& job, const Executor& exec, Stages... stages) {
  return [&](typename Stages::Storage&&... storage) {
    (stages.load(storage), ...);
    auto status = job(exec, stages.ref(storage)...);
    (stages.store(storage), ...);
    return status;
  }(typename Stages::Storage()...);
}

SHOAL_END_PARTLY_LOADED

// The stage of an operand that stays where it is.
template <class Ref>
struct NoCopy {
  struct Storage {};

  Ref home;

  SHOAL_INLINE constexpr Ref ref(Storage) const { return home; }
  SHOAL_INLINE constexpr void load(Storage) const {}
  SHOAL_INLINE constexpr void store(Storage) const {}
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
