// The diagonal of a pivoted QR factor can hide a small singular value, as in Kahan's matrix. Chan's
// method finds a column that depends on the others, and moves it past the rank.
#pragma once

#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/norms.hpp>
#include <shoal/algorithms/probe.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Works on the leading triangle of a moderate R, whose order is the rank. A singular value counts
// if it exceeds `least`. Lanes of a pack differ in rank, and all go through every row.
template <class Matrix, class Vector>
struct LeadingTriangle {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  using Index = IndexOf<T>;

  Matrix R;
  Vector y;  // Work space, with an entry for each step
  Real least;
  Index rank;

  // False for nearly all matrices, at the cost of one substitution. Solving magnifies a probe by
  // about the reciprocal of the smallest singular value, and seldom by much less.
  template <class Executor>
  SHOAL_INLINE constexpr auto is_suspect(const Executor& exec) const {
    const Real margin(32);
    exec.for_all(y.rows(), [&](int i) { y(i) = T(least * margin * Real(probe<ScalarOf<T>>(i))); });
    auto has_grown = !everywhere<T>();
    for (int k = y.rows().end - 1; k >= 0; --k) {
      const auto counts = Index(k) < rank && !has_grown;
      const T known =
          quotient(select(counts, y(k), T{}), select(counts, real_part(R(k, k)), Real(1)));
      has_grown = has_grown || Real(1) < magnitude(known);
      exec.for_all(Range<>{0, k}, [&](int i) { y(i) = minus_product(y(i), R(i, k), known); });
    }
    return has_grown;
  }

  // For one worker. Clears R's lower triangle, and rotates the rows of C, or of its conjugate, with
  // those of R. From the last k on, the column at moved(k) has moved up to position k.
  template <bool Conjugate, class Rows, class Record>
  SHOAL_INLINE constexpr void reveal_rank(MaskOf<T> is_suspect, const Rows& C,
                                          const Record& moved) {
    Serial{}.for_all(y.rows(), [&](int i) {
      moved(i) = Real(i);
      for_each(Range<>{0, i}, [&](int j) { R(i, j) = T{}; });
    });
    for (int last = y.rows().end - 1; last > 0; --last) {
      const auto is_due = is_suspect && rank == Index(last + 1);
      if (!any(is_due)) continue;
      const auto is_deficient = is_due && smallest_value(last + 1, is_due) <= least;
      is_suspect = is_suspect && (!is_due || is_deficient);
      const Index dependent =
          Serial{}.heaviest_row(Range<>{0, last + 1}, [&](int i) { return magnitude(y(i)); });
      for (int k = 0; k < last; ++k)
        exchange_columns<Conjugate>(k, is_deficient && dependent <= Index(k), C);
      moved(last) = select(is_deficient, Real(dependent), moved(last));
      rank = select(is_deficient, Index(last), rank);
    }
  }

 private:
  // An upper bound that is seldom far off, by inverse iteration. y becomes the right vector.
  SHOAL_INLINE constexpr Real smallest_value(int order, const MaskOf<T>& is_due) const {
    const Range<> rows{0, order};
    const auto normalize = [&] {
      const Real length = one_if_zero(column_two_norm(y, rows, 0));
      for_each(rows, [&](int i) { y(i) = quotient(y(i), length); });
    };
    // A diagonal entry that rotations have made negligible need only be small.
    const Real floor =
        max(least * Real(ulp<ScalarOf<T>>), two_to_the<Real, -max_exponent<ScalarOf<T>> / 2>());
    const auto solve_for = [&](int k, Range<> solved, const auto& entry) {
      T sum = y(k);
      for_each(solved, [&](int j) { sum = minus_product(sum, entry(j), y(j)); });
      y(k) = quotient(select(is_due, sum, T{}),
                      select(magnitude(entry(k)) < floor, T(floor), entry(k)));
      const Real size = select(magnitude(y(k)) > Real(1), magnitude(y(k)), Real(1));
      if (any(Real(1) < size)) for_each(rows, [&](int i) { y(i) = quotient(y(i), size); });
    };
    for_each(rows, [&](int i) { y(i) = T(Real(probe<ScalarOf<T>>(i))); });
    for (int turn = 0; turn < 3; ++turn) {
      for_each(rows, [&](int k) {
        solve_for(k, rows.before(k), [&](int j) { return conjugate(R(j, k)); });
      });
      normalize();
      for_each<Direction::backward>(
          rows, [&](int k) { solve_for(k, rows.after(k), [&](int j) { return R(k, j); }); });
      normalize();
    }
    return length_of_image(rows);
  }

  SHOAL_INLINE constexpr Real length_of_image(Range<> rows) const {
    Real sum(0);
    for_each(rows, [&](int i) {
      T entry{};
      for_each(rows.from(i), [&](int j) { entry = plus_product(entry, R(i, j), y(j)); });
      sum = plus_square(sum, entry);
    });
    return sqrt(sum);
  }

  // Columns k and k + 1. A rotation restores the triangle.
  template <bool Conjugate, class Rows>
  SHOAL_INLINE constexpr void exchange_columns(int k, const MaskOf<T>& where, const Rows& C) const {
    if (!any(where)) return;
    for_each(Range<>{0, k + 2}, [&](int i) { swap_where(where, R(i, k), R(i, k + 1)); });
    const Rotation<T> rotation = givens(R(k, k), R(k + 1, k));
    const auto rotate = [&](const auto& M, const T& sine) {
      for_each(M.cols(), [&](int j) {
        T upper = M(k, j);
        T lower = M(k + 1, j);
        rotate_pair(rotation.c, sine, upper, lower);
        M(k, j) = select(where, upper, M(k, j));
        M(k + 1, j) = select(where, lower, M(k + 1, j));
      });
    };
    rotate(R, rotation.s);
    rotate(C, Conjugate ? conjugate(rotation.s) : rotation.s);
    R(k + 1, k) = T{};
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
