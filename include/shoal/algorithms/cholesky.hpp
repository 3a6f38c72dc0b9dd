#pragma once

#include <shoal/algorithms/panels.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Factors A = L L^H in place, in the lower triangle. A step that fails leaves NaN on the diagonal,
// so that no solve with that factor looks plausible. A may be just the first columns.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto factor_cholesky(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  auto rows = A.rows();
  auto a = exec.template distribute<Part::lower>(A);
  Status<T> status(rows.begin);

  const auto step = [&](int k, auto panel) {
    const Real pivot = real_part(exec.share_row(a, k, A.cols().only(k))(k, k));
    const auto is_positive = Real(0) < pivot && is_finite(pivot);
    status.record(k, is_positive);
    const Real root = sqrt(select(is_positive, pivot, Real(1)));
    const Real inverse = reciprocal(root);

    const auto below = panel.within(rows.after(k));
    exec.transform_column(a, below, k, [&](const T& x) { return scaled(x, inverse); });
    auto L = exec.share_column(a, below, k);
    exec.set_diagonal(a, k, select(is_positive, root, nan_element<Real>()));
    exec.template subtract_product<Part::lower>(a, below, panel.within(A.cols().after(k)), a,
                                                conjugate_transpose(L), One{k});
  };

  const auto finish_panel = [&](const auto& in_memory, auto panel) {
    const auto rest = rows.from(panel.end());
    // Complete the panel's columns of L, then update everything to their right at once.
    in_memory.template solve_panel<Part::lower, true>(conjugate_if<true>(A), transpose(A), panel,
                                                      rest);
    in_memory.template subtract_product<Part::lower>(A, rest, rest, A, conjugate_transpose(A),
                                                     panel);
  };

  sweep<Direction::forward, T>(exec, diagonal_indices(A), step, finish_panel);
  exec.template collect<Part::lower>(a);
  return status.code();
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
