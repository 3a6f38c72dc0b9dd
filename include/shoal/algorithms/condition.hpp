// Hager's estimate of the 1-norm of an inverse, with Higham's safeguards, as in LAPACK.
#pragma once

#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/norms.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// 1 / (norm times the estimate), or zero if that is not finite. solve() and solve_adjoint()
// multiply x by the inverse and by its adjoint.
template <class Executor, class Vector, class Solve, class SolveAdjoint>
SHOAL_INLINE constexpr auto reciprocal_condition(const Executor& exec,
                                                 const RealOf<typename Vector::Element>& norm,
                                                 const Vector& x, const Solve& solve,
                                                 const SolveAdjoint& solve_adjoint) {
  using T = typename Vector::Element;
  using Real = RealOf<T>;
  using Index = IndexOf<T>;
  constexpr int most_rounds = 6;
  const int n = x.rows().size();
  if (n == 0) return Real(1);

  // With probes of this length, neither they nor the solutions leave the range.
  const Real length = sqrt(norm);
  Real estimate(0);
  Real previous(0);
  Index steepest(0);
  auto is_rising = everywhere<T>();
  for (int round = 0;; ++round) {
    // A probe that catches what the ascent can miss, then the ascent from the centre to a vertex.
    exec.for_all(x.rows(), [&](int i) {
      Real probe = Real(1) / Real(n);
      if (round == 0 && n > 1)
        probe *= Real(i % 2 == 0 ? 2 : -2) * Real(n - 1 + i) / Real(3 * (n - 1));
      if (round > 1) probe = select(steepest == Index(i), Real(1), Real(0));
      x(i) = T(probe * length);
    });
    solve();
    const Real found = largest_column_sum(exec, x);
    estimate = select(is_rising, max_or_nan(estimate, found), estimate);
    if (round == 0) continue;
    is_rising = is_rising && previous < found;
    previous = found;
    if (round + 1 == most_rounds || !exec.anywhere(is_rising)) break;

    exec.for_all(x.rows(), [&](int i) { x(i) = scaled(polar_form(x(i)).phase, length); });
    solve_adjoint();
    const Index last = steepest;
    steepest = exec.heaviest_row(x.rows(), [&](int i) { return modulus(x(i)); });
    if (round > 1) is_rising = is_rising && !(steepest == last);
    if (!exec.anywhere(is_rising)) break;
  }
  const Real condition = estimate * length;
  return select(Real(0) < condition && is_finite(condition), Real(1) / one_if_zero(condition),
                Real(0));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
