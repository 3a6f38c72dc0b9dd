// What the QR iterations on a tridiagonal and on a bidiagonal matrix share. Both are real, with
// diagonal d and off-diagonal e, and both chase a bulge down a block until its last e vanishes.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/execution/row_exchange.hpp>
#include <shoal/execution/turns.hpp>

namespace shoal::detail {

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

// Takes a sweep's rotations to the rows of some vectors. A sweep is one worker's job, so if there
// are others it only notes the rotations, and all apply them afterwards. The notes take two rows of
// a matrix whose superdiagonal is in use.
template <class Executor, class Vectors, class Notes>
class RotatedVectors {
  using Real = typename Notes::Element;
  static constexpr bool has_team = !std::derived_from<decltype(Executor::workers), OneThread>;

 public:
  SHOAL_INLINE constexpr RotatedVectors(const Executor& exec, const Vectors& vectors,
                                        const Notes& notes, int first_row)
      : exec_(exec),
        vectors_(vectors),
        notes_(notes),
        first_row_(first_row),
        defers_(has_team && exec.workers.count > 1 && notes.cols().end >= 4) {}

  SHOAL_INLINE constexpr bool defers() const { return has_team && has_columns<Vectors> && defers_; }

  SHOAL_INLINE constexpr auto rotating() const {
    return [this](int k, const Rotation<Real>& rotation) {
      rotate_rows(rotation, vectors_, k, vectors_.cols());
    };
  }

  SHOAL_INLINE constexpr auto noting() const {
    if constexpr (has_team && has_columns<Vectors>) {
      return [this](int k, const Rotation<Real>& rotation) {
        note(0, k) = rotation.c;
        note(1, k) = rotation.s;
      };
    } else {
      return rotating();
    }
  }

  template <class Index>
  SHOAL_INLINE constexpr void catch_up([[maybe_unused]] const Index& first,
                                       [[maybe_unused]] int last) const {
    if constexpr (has_team && has_columns<Vectors>) {
      if (!defers_ || first == last) return;
      struct Step {
        Real c, s;
        typename Vectors::Element next;
      };
      exec_.for_own_rows(vectors_.cols(), [&](int j) {
        auto carried = vectors_(first, j);
        in_batches(
            Range<>{first, last},
            [&](int k) { return Step{note(0, k), note(1, k), vectors_(k + 1, j)}; },
            [&](int k, Step step) {
              rotate_pair(step.c, step.s, carried, step.next);
              vectors_(k, j) = carried;
              carried = step.next;
            });
        vectors_(last, j) = carried;
      });
    }
  }

 private:
  SHOAL_INLINE constexpr Real& note(int which, int k) const {
    return notes_(first_row_ + which, k > first_row_ + which ? k + 1 : k);
  }

  Executor exec_;
  Vectors vectors_;
  Notes notes_;
  int first_row_;
  bool defers_;
};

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
  return real_rotation(select(is_active, f, Real(1)), select(is_active, g, Real(0)));
}

// The columns of V that go with the values, as rows. V may have no columns.
template <class Vectors, class Length>
SHOAL_INLINE constexpr auto vectors_as_rows(const Vectors& V, Length values) {
  if constexpr (has_columns<Vectors>) return transpose(resized(V, V.row_extent, values));
  else return V;
}

// Rotations run along the rows of the vectors. If only the columns are contiguous, a CPU transposes
// a square matrix in place, and again to restore it.
template <class Executor, class Vectors>
class AlongRows {
  static constexpr bool may_turn = has_simd_runs<typename Vectors::Element> &&
                                   has_columns<Vectors> && !Complex<typename Vectors::Element> &&
                                   !Unrolled<Vectors>;

 public:
  SHOAL_INLINE constexpr AlongRows(const Executor& exec, const Vectors& vectors)
      : exec_(exec), home_(vectors) {
    if constexpr (may_turn) {
      turns_ = home_.row_extent == home_.col_extent &&
               has_long_rows(transpose(home_), home_.rows().size());
    }
    restore();
  }

  SHOAL_INLINE constexpr auto rows() const {
    if constexpr (may_turn)
      return either(turns_, transpose(with_plain_strides(home_)), with_plain_strides(home_));
    else return home_;
  }

  SHOAL_INLINE constexpr void restore() const {
    if constexpr (may_turn) {
      if (!turns_) return;
      exec_.for_all(home_.rows(), [&](int i) {
        for_each(Range<>{0, i}, [&](int j) { swap_where(true, home_(i, j), home_(j, i)); });
      });
    }
  }

 private:
  Executor exec_;
  Vectors home_;
  bool turns_ = false;
};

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

}  // namespace shoal::detail
