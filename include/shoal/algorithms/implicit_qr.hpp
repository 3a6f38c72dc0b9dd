// What the QR iterations on a tridiagonal and on a bidiagonal matrix share. Both are real, with
// diagonal d and off-diagonal e, and both chase a bulge down a block until its last e vanishes.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/status.hpp>

namespace shoal::detail {

// The statuses of an iteration.
inline constexpr int input_not_finite = 1;
inline constexpr int not_converged = 2;

// LAPACK's limit. Two are typical.
inline constexpr int sweeps_per_value = 30;

// Calls sweep(first, last) on unreduced blocks until none is left. Matrices that keep step with
// others may have first == last, and then the sweep must leave them alone.
template <class Executor, class Diagonal, class OffDiagonal, class Real, class Sweep>
SHOAL_INLINE constexpr auto diagonalize(const Executor& exec, const Diagonal& d, const OffDiagonal& e, const Moderated<Real>& input, ScalarOf<Real> tolerance, const Sweep& sweep) {
  using Index = IndexOf<Real>;
  const Real floor = input.size * Real(tolerance * tolerance);
  Index status = select(input.is_finite, Index(0), Index(input_not_finite));
  Index sweeps_left(sweeps_per_value * d.rows().size());

  for_each<Direction::backward>(d.rows().after(0), [&](int last) {
    while (true) {
      Index first(last);
      auto is_coupled = everywhere<Real>();
      for_each_while<Direction::backward>(d.rows().before(last), [&](int k) {
        is_coupled = is_coupled && abs(e(k)) > multiply_add(Real(tolerance), abs(d(k)) + abs(d(k + 1)), floor);
        first = select(is_coupled, Index(k), first);
        return any(is_coupled);
      });
      const auto gives_up = first < Index(last) && sweeps_left == Index(0);
      status = select(gives_up, Index(not_converged), status);
      first = select(gives_up, Index(last), first);
      if (!exec.anywhere(first < Index(last))) break;
      sweeps_left = select(first < Index(last), sweeps_left - Index(1), sweeps_left);
      sweep(first, last);
    }
  });
  return status;
}

// The rotation of (f, g) where the sweep is active, and elsewhere the identity.
template <class Real>
SHOAL_INLINE constexpr Rotation<Real> rotation_where(const MaskOf<Real>& is_active, const Real& f, const Real& g) {
  return real_rotation(select(is_active, f, Real(1)), select(is_active, g, Real(0)));
}

// The columns of V that go with the values, as rows. V may have no columns.
template <class Vectors, class Length>
SHOAL_INLINE constexpr auto vectors_as_rows(const Vectors& V, Length values) {
  if constexpr (has_columns<Vectors>) return transpose(resized(V, V.row_extent, values));
  else return V;
}

// Sorts d, and with it the rows of the other matrices.
template <Direction Way, class Executor, class Diagonal, class... Vectors>
SHOAL_INLINE constexpr void sort_values(const Executor& exec, const Diagonal& d, const Vectors&... vectors) {
  using Real = typename Diagonal::Element;
  using Index = IndexOf<Real>;
  for_each(d.rows().before(d.rows().end - 1), [&](int k) {
    Real best = d(k);
    Index p(k);
    for_each(d.rows().after(k), [&](int i) {
      const auto is_better = Way == Direction::forward ? d(i) < best : best < d(i);
      best = select(is_better, d(i), best);
      p = select(is_better, Index(i), p);
    });
    if (exec.anywhere(Index(k) < p)) exec.exchange(k, p, d, d.cols(), vectors...);
  });
}

}  // namespace shoal::detail
