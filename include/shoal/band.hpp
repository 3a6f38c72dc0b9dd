// Band matrices, in LAPACK's storage: each diagonal of A is a row of AB, and keeps its columns.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/band.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal {

/// `invoke(AB, piv, kl, ku[, rows])` factors a matrix with kl diagonals below the main one and ku
/// above. A(i, j) is AB(kl + ku + i - j, j). The status is that of LU.
SHOAL_KERNEL_LEVELS(BandLU);

/// `invoke(AB, piv, B, kl, ku)` solves with those factors. AB may be `transposed` or `adjoint`.
SHOAL_KERNEL_LEVELS(SolveBandLU);

/// `invoke(AB[, upper])` factors a positive definite matrix whose diagonal is the first row of AB,
/// or with `upper` the last. The status is that of Cholesky.
SHOAL_KERNEL_LEVELS(BandCholesky);

/// `invoke(AB, B[, upper])` solves with that factor.
SHOAL_KERNEL_LEVELS(SolveBandCholesky);

/// `invoke(AB, B, options...)` is SolveTriangular for a triangle that is stored in that way, on the
/// left.
SHOAL_KERNEL_LEVELS(SolveBandTriangular);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Bands, class Pivots, class Info, std::integral... Rows>
void band_lu(const Exec& exec, Bands&& AB, Pivots&& piv, std::ptrdiff_t kl, std::ptrdiff_t ku,
             Info&& info, Rows... rows) {
  detail::run_batch<detail::BandLU>("shoal::batch::band_lu", exec, info, AB, piv, kl, ku, rows...);
}

template <class Exec, class Bands, class Pivots, class RightHandSides>
void solve_band_lu(const Exec& exec, Bands&& AB, Pivots&& piv, RightHandSides&& B,
                   std::ptrdiff_t kl, std::ptrdiff_t ku) {
  detail::run_batch<detail::SolveBandLU>("shoal::batch::solve_band_lu", exec, detail::no_results,
                                         AB, piv, B, kl, ku);
}

template <class Exec, class Bands, class Info, class Triangle = Lower>
void band_cholesky(const Exec& exec, Bands&& AB, Info&& info, Triangle triangle = {}) {
  detail::run_batch<detail::BandCholesky>("shoal::batch::band_cholesky", exec, info, AB, triangle);
}

template <class Exec, class Bands, class RightHandSides, class Triangle = Lower>
void solve_band_cholesky(const Exec& exec, Bands&& AB, RightHandSides&& B, Triangle triangle = {}) {
  detail::run_batch<detail::SolveBandCholesky>("shoal::batch::solve_band_cholesky", exec,
                                               detail::no_results, AB, B, triangle);
}

template <class Exec, class Bands, class RightHandSides, class Info, class... Options>
void solve_band_triangular(const Exec& exec, Bands&& AB, RightHandSides&& B, Info&& info,
                           Options... options) {
  detail::run_batch<detail::SolveBandTriangular>("shoal::batch::solve_band_triangular", exec, info,
                                                 AB, B, options...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
