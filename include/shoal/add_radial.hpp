// Shifting a diagonal away from zero.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/add_radial.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(tiny, A)` moves each diagonal entry away from zero by |tiny|, by the sign of its real
/// part. Zero moves up.
SHOAL_KERNEL_LEVELS(AddRadial);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

/// `tiny` is a number, or a View with one for each matrix.
template <class Exec, class Tiny, class Matrices>
void add_radial(const Exec& exec, const Tiny& tiny, Matrices&& A) {
  detail::run_batch<detail::AddRadial>("shoal::batch::add_radial", exec, detail::no_results, tiny,
                                       A);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
