// What the QR iterations on a tridiagonal and on a bidiagonal matrix share. Both are real, with
// diagonal d and off-diagonal e, and both chase a bulge down a block until its last e vanishes.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/algorithms/rotated_vectors.hpp>
#include <shoal/algorithms/status.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The statuses of an iteration.
inline constexpr int input_not_finite = 1;
inline constexpr int not_converged = 2;

// LAPACK's limit. Two are typical.
inline constexpr int sweeps_per_value = 30;

// The steps of a sweep. In a pack they cover the block of every lane.
template <class Diagonal, class Index>
SHOAL_INLINE constexpr auto sweep_steps(const Diagonal& d, [[maybe_unused]] const Index& first,
                                        int last) {
  if constexpr (IsPack<Index>) return d.rows().before(last);
  else return d.rows().before(last).from(first);
}

// Calls begin(k, lanes) where a block begins, and then step(k, lanes) for each k up to its end.
template <class Diagonal, class Index, class Begin, class Step>
SHOAL_INLINE constexpr void chase(const Diagonal& d, const Index& first, int last,
                                  const Begin& begin, const Step& step) {
  if constexpr (IsPack<Index> || decltype(d.rows())::capacity != unbounded) {
    for_each(sweep_steps(d, first, last), [&](int k) {
      if (!any(first <= Index(k))) return;
      if (any(first == Index(k))) begin(k, first == Index(k));
      step(k, first <= Index(k));
    });
  } else {
    begin(first, true);
    for_each(sweep_steps(d, first, last), [&](int k) { step(k, true); });
  }
}

template <class Mask, class Real>
SHOAL_INLINE constexpr void set_where(const Mask& condition, Real& entry, const Real& value) {
  if constexpr (IsPack<Real>) entry = select(condition, value, entry);
  else if (condition) entry = value;
}

// Has one worker call sweep(first, last, on_rotation...) on unreduced blocks until none is left. In
// a pack some lanes may have first == last, and the sweep must leave those alone.
template <class Executor, class Diagonal, class OffDiagonal, class Real, class Sweep,
          class... Rotated>
SHOAL_INLINE constexpr auto diagonalize(const Executor& exec, const Diagonal& d,
                                        const OffDiagonal& e, const Moderated<Real>& input,
                                        ScalarOf<Real> tolerance, const Sweep& sweep,
                                        const Rotated&... vectors) {
  using Index = IndexOf<Real>;
  const Real floor = input.size * Real(tolerance * tolerance);
  Index status = select(input.is_finite, Index(0), Index(input_not_finite));
  Index sweeps_left(sweeps_per_value * d.rows().size());

  for_each<Direction::backward>(d.rows().after(0), [&](int last) {
    while (true) {
      Index first = exec.greatest(d.rows().before(last), [&](int k) {
        const Real negligible = multiply_add(Real(tolerance), abs(d(k)) + abs(d(k + 1)), floor);
        return select(abs(e(k)) > negligible, Index(0), Index(k + 1));
      });
      const auto gives_up = first < Index(last) && sweeps_left == Index(0);
      status = select(gives_up, Index(not_converged), status);
      first = select(gives_up, Index(last), first);
      const auto goes_on = first < Index(last);
      if (!exec.anywhere(goes_on)) break;
      sweeps_left = select(goes_on, sweeps_left - Index(1), sweeps_left);
      // Two copies of the sweep keep that choice out of its loop.
      if (exec.workers.is_leader() && any(goes_on)) {
        if ((vectors.defers() || ...)) sweep(first, last, vectors.noting()...);
        else sweep(first, last, vectors.rotating()...);
      }
      exec.sync();
      (vectors.catch_up(first, last), ...);
    }
  });
  return status;
}

// The rotation of (f, g) where the sweep is active, and elsewhere the identity.
template <class Real>
SHOAL_INLINE constexpr Rotation<Real> rotation_where(const MaskOf<Real>& is_active, const Real& f,
                                                     const Real& g) {
  return real_rotation<true>(select(is_active, f, Real(1)), select(is_active, g, Real(0)));
}

// Sorts d, and with it the rows of the other matrices.
template <Direction Way, class Executor, class Diagonal, class... Vectors>
SHOAL_INLINE constexpr void sort_values(const Executor& exec, const Diagonal& d,
                                        const Vectors&... vectors) {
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
