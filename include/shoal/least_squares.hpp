// Least squares, and the complete orthogonal factorization, for matrices of any shape and rank.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/least_squares.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

SHOAL_INLINE constexpr std::ptrdiff_t least_squares_work_size(std::ptrdiff_t m, std::ptrdiff_t n) {
  return detail::complete_orthogonal_work(m, n);
}

SHOAL_INLINE constexpr std::ptrdiff_t utv_work_size(std::ptrdiff_t m, std::ptrdiff_t n) {
  return detail::complete_orthogonal_work(m, n);
}

/// `invoke(A, B, work[, tolerance])` finds the X of least norm that minimizes |A X - B|, and uses A
/// as work space. B has max(m, n) rows: the first m hold B, and the first n receive X. Returns a
/// StatusAndRank, whose status is 1 if A is not finite.
SHOAL_KERNEL_LEVELS(LeastSquares);

/// `invoke(A, U, V, work[, tolerance])` factors A = U T V^H. T replaces A, and is zero outside an
/// upper triangle whose order is the rank. Returns the same.
SHOAL_KERNEL_LEVELS(UTV);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class RightHandSides, class Work, class Info, class Ranks,
          class Tolerance = detail::DefaultTolerance>
void least_squares(const Exec& exec, Matrices&& A, RightHandSides&& B, Work&& work, Info&& info,
                   Ranks&& rank, Tolerance tolerance = {}) {
  detail::run_batch<detail::LeastSquares>("shoal::batch::least_squares", exec,
                                          detail::indices_into(info, rank), A, B, work, tolerance);
}

template <class Exec, class Matrices, class Lefts, class Rights, class Work, class Info,
          class Ranks, class Tolerance = detail::DefaultTolerance>
void utv(const Exec& exec, Matrices&& A, Lefts&& U, Rights&& V, Work&& work, Info&& info,
         Ranks&& rank, Tolerance tolerance = {}) {
  detail::run_batch<detail::UTV>("shoal::batch::utv", exec, detail::indices_into(info, rank), A, U,
                                 V, work, tolerance);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
