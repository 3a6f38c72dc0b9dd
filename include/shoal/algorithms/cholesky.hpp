#pragma once

#include <shoal/algorithms/status.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::detail {

// Factors A = L L^H in place, in the lower triangle. A step that fails leaves NaN on the diagonal,
// so that no solve with that factor looks plausible.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto factor_cholesky(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  const auto rows = A.rows();
  const auto a = exec.distribute(A);
  Status<T> status(rows.begin);

  for_each(rows, [&](int k) {
    const Real pivot = real_part(exec.share_row(a, k, rows.only(k))(k));
    const auto is_positive = Real(0) < pivot && is_finite(pivot);
    status.record(k, is_positive);
    const Real root = sqrt(select(is_positive, pivot, Real(1)));
    const Real inverse_root = Real(1) / root;

    exec.transform_column(a, rows.after(k), k, [&](const T& x) { return scaled(x, inverse_root); });
    const auto l = exec.share_column(a, rows.after(k), k);
    exec.assign(A(k, k), select(is_positive, root, nan_element<Real>()));
    exec.template subtract_outer<Part::lower>(a, rows.after(k), rows.after(k), column(a, k),
                                              [&](int j) { return conjugate(l(j)); });
  });
  return status.code();
}

}  // namespace shoal::detail
