// The ways in which LU readies the pivot of step k.
#pragma once

#include <Kokkos_Abort.hpp>
#include <shoal/algorithms/radial_shift.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::detail {

// NaN counts as heaviest, so that the first step that meets one reports it.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto find_pivot_row(const Executor& exec, const Matrix& A, int k) {
  return exec.heaviest_row(A.rows().from(k), [&](auto i) { return magnitude(A(i, k)); });
}

// Partial pivoting that records its exchanges, for factors that will be used later.
template <class Pivots>
struct RecordedPivoting {
  Pivots piv;

  template <class Executor, class Matrix, class Carried>
  SHOAL_INLINE constexpr void operator()(Executor& exec, const Matrix& A, const Carried&,
                                         int k) const {
    const auto p = find_pivot_row(exec, A, k);
    exec.assign(piv(k), p - IndexOf<typename Matrix::Element>(A.rows().begin));
    exec.exchange(k, p, A, A.cols());
  }
};

// Partial pivoting that exchanges the right-hand sides at once, and so needs neither a record nor
// the multipliers of earlier steps.
struct CarriedPivoting {
  template <class Executor, class Matrix, class Carried>
  SHOAL_INLINE constexpr void operator()(Executor& exec, const Matrix& A, const Carried& B,
                                         int k) const {
    exec.exchange(k, find_pivot_row(exec, A, k), A, A.cols().from(k), B);
  }
};

// No exchanges: the diagonal entry is the pivot, moved away from zero by `shift`.
template <class Scalar>
struct NoPivoting {
  Scalar shift;

  template <class Executor, class Matrix, class Carried>
  SHOAL_INLINE constexpr void operator()(Executor& exec, const Matrix& A, const Carried&,
                                         int k) const {
    const RealOf<typename Matrix::Element> distance(shift);
    exec.transform_column(A, A.rows().only(k), k,
                          [&](const auto& pivot) { return shifted_radially(pivot, distance); });
  }
};

// Repeats recorded exchanges on B, or undoes them by going backward.
template <Direction Way, class Executor, class Pivots, class Matrix>
SHOAL_INLINE constexpr void replay_exchanges(Executor exec, const Pivots& piv, const Matrix& B) {
  using Index = IndexOf<typename Matrix::Element>;
  using Stored = typename Pivots::Element;
  const auto rows = B.rows();
  const auto b = exec.distribute(B);
  for_each<Way>(rows, [&](int k) {
    if (any(piv(k) < Stored(k - rows.begin) || Stored(rows.size()) <= piv(k))) {
      Kokkos::abort("shoal::SolveLU: piv(k) must lie in [k, n): pivots are zero-based");
    }
    exec.exchange(k, Index(piv(k)) + Index(rows.begin), b, B.cols());
  });
  exec.template collect<Part::all>(b);
}

}  // namespace shoal::detail
