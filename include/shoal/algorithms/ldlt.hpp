// Bunch and Kaufman's factorization of a symmetric or Hermitian matrix, in its lower triangle.
//
// Every column is a step, also the second of a 2 x 2 pivot, so that matrices whose pivots differ
// can share a pack or a barrier. Such a pair of steps stores -1 - p for its exchange with row p.
#pragma once

#include <shoal/algorithms/pivoting.hpp>
#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/execution/choice.hpp>
#include <shoal/execution/row_exchange.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool Hermitian>
struct Symmetry {
  // The entry across the diagonal.
  template <class T>
  SHOAL_INLINE static constexpr T mirror(const T& x) {
    if constexpr (Hermitian) return conjugate(x);
    else return x;
  }

  template <class T>
  SHOAL_INLINE static constexpr T on_diagonal(const T& x) {
    if constexpr (Hermitian) return T(real_part(x));
    else return x;
  }
};

// Solves with the block of D that starts at k. A pair is scaled by its off-diagonal entry, which is
// its largest.
template <class Sym, class T>
class PivotBlock {
 public:
  template <class Matrix>
  SHOAL_INLINE constexpr PivotBlock(const Matrix& A, int k, const MaskOf<T>& is_pair)
      : is_pair_(is_pair) {
    const T one = as_element<T>(1);
    const T first = Sym::on_diagonal(A(k, k));
    const int next = min(k + 1, A.rows().end - 1);
    by_largest_ = Divisor(one_if_zero(select(is_pair, A(next, k), first)));
    if (!any(is_pair)) return;
    first_ = by_mirror(first);
    second_ = by_largest_(Sym::on_diagonal(A(next, next)));
    inverse_ = reciprocal(select(is_pair, negated(minus_product(one, first_, second_)), one));
  }

  // Lanes that hold no pair get a zero in y.
  SHOAL_INLINE constexpr void solve(T& x, T& y) const {
    const T upper = by_mirror(x);
    const T lower = by_largest_(y);
    x = select(is_pair_, product(plus_product(negated(lower), second_, upper), inverse_),
               by_largest_(x));
    y = select(is_pair_, product(plus_product(negated(upper), first_, lower), inverse_),
               as_element<T>(0));
  }

 private:
  SHOAL_INLINE constexpr T by_mirror(const T& x) const {
    return Sym::mirror(by_largest_(Sym::mirror(x)));
  }

  MaskOf<T> is_pair_;
  Divisor<T> by_largest_;
  T first_{};
  T second_{};
  T inverse_{};
};

template <class T>
struct SymmetricPivot {
  MaskOf<T> is_pair;
  IndexOf<T> row;  // To exchange with the last row of the block
  MaskOf<T> is_finite;
};

template <class Sym, class Executor, class Matrix, class T = typename Matrix::Element>
SHOAL_INLINE constexpr SymmetricPivot<T> choose_symmetric_pivot(const Executor& exec,
                                                                const Matrix& A, int k,
                                                                const MaskOf<T>& is_due) {
  using Real = RealOf<T>;
  using Index = IndexOf<T>;
  // (1 + sqrt(17)) / 8 minimizes the bound on growth.
  const Real alpha(0.6403882032022076);
  const auto below = A.rows().after(k);
  const Real diagonal = magnitude(Sym::on_diagonal(A(k, k)));
  Real column_max(0);
  Index heaviest(k);
  for_each(below, [&](int i) {
    heaviest = select(column_max < magnitude(A(i, k)), Index(i), heaviest);
    column_max = max_or_nan(column_max, magnitude(A(i, k)));
  });

  const auto is_weak = is_due && diagonal < alpha * column_max;
  Real row_max = column_max;
  Real other_diagonal(0);
  for_each_choice(select(is_weak, heaviest, Index(k)), below, [&](int r, const auto& chosen) {
    Real largest(0);
    for_each(below.before(r), [&](int j) { largest = max(magnitude(A(r, j)), largest); });
    for_each(below.after(r), [&](int i) { largest = max(magnitude(A(i, r)), largest); });
    row_max = select(chosen, max(largest, row_max), row_max);
    other_diagonal = select(chosen, magnitude(Sym::on_diagonal(A(r, r))), other_diagonal);
  });
  exec.sync();

  const auto moves =
      is_weak &&
      (is_zero(diagonal) || diagonal < alpha * column_max * (column_max / one_if_zero(row_max)));
  return {moves && other_diagonal < alpha * row_max, select(moves, heaviest, Index(k)),
          is_finite(column_max)};
}

// Exchanges rows and columns `to` and p in the part of A from column k on.
template <class Sym, class Executor, class Matrix, class Index>
SHOAL_INLINE constexpr void exchange_symmetrically(const Executor& exec, const Matrix& A, int k,
                                                   int to, const Index& p) {
  for_each_choice(p, A.rows().after(to), [&](int r, const auto& chosen) {
    exec.for_own_rows(A.rows().after(r), [&](int i) { swap_where(chosen, A(i, to), A(i, r)); });
    exec.for_own_rows(Range<>{to + 1, r}, [&](int i) {
      const auto old = A(i, to);
      A(i, to) = select(chosen, Sym::mirror(A(r, i)), old);
      A(r, i) = select(chosen, Sym::mirror(old), A(r, i));
    });
    exec.for_own_rows(A.rows().only(r), [&](int) {
      A(r, to) = select(chosen, Sym::mirror(A(r, to)), A(r, to));
      swap_where(chosen, A(to, to), A(r, r));
      if (k < to) swap_where(chosen, A(to, k), A(r, k));
    });
  });
}

// The one-based number of a row that equals an earlier one, or zero. Elimination in one triangle
// rounds such rows differently, and would leave a pivot of rounding error.
template <class Sym, class Executor, class Matrix>
SHOAL_INLINE constexpr auto repeated_row(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  using Index = IndexOf<T>;
  const auto entry = [&](int i, int j) {
    return i == j ? Sym::on_diagonal(A(i, i)) : i > j ? A(i, j) : Sym::mirror(A(j, i));
  };
  return exec.greatest(A.rows(), [&](int i) {
    auto is_candidate = !everywhere<T>();
    auto is_repeated = is_candidate;
    for_each(A.cols().before(i), [&](int j) {
      is_candidate = is_candidate || real_part(A(i, j)) == real_part(A(i, i));
    });
    if (any(is_candidate)) [[unlikely]] {
      for_each(A.rows().before(i), [&](int other) {
        auto is_same = everywhere<T>();
        for (int j = i; any(is_same) && j < i + A.cols().end; ++j)
          is_same =
              is_same && are_equal(entry(i, j % A.cols().end), entry(other, j % A.cols().end));
        is_repeated = is_repeated || is_same;
      });
    }
    return select(is_repeated, Index(i + 1), Index(0));
  });
}

// Calls record(k, p) with each step's pivot. A zero column is reported and passed over.
template <class Sym, class Executor, class Matrix, class Record>
SHOAL_INLINE constexpr auto factor_ldlt(const Executor& exec, const Matrix& A,
                                        const Record& record) {
  using T = typename Matrix::Element;
  using Index = IndexOf<T>;
  const T zero = as_element<T>(0);
  Status<T> status(0);
  auto is_due = everywhere<T>();
  Index stored(0);
  const Index repeated = repeated_row<Sym>(exec, A);

  for_each(A.rows(), [&](int k) {
    const auto below = A.rows().after(k);
    const int next = min(k + 1, below.end - 1);
    const SymmetricPivot<T> pivot = choose_symmetric_pivot<Sym>(exec, A, k, is_due);
    const auto is_pair = pivot.is_pair;
    const auto is_single = is_due && !is_pair;
    stored = select(is_due, select(is_pair, Index(-1) - pivot.row, pivot.row), stored);
    record(k, stored);
    for (int to = k; to <= next; ++to) {
      exchange_symmetrically<Sym>(exec, A, k, to,
                                  select(to == k ? is_single : is_pair, pivot.row, Index(k)));
    }
    exec.sync();

    const T diagonal = Sym::on_diagonal(A(k, k));
    status.record(k, pivot.is_finite && is_finite(diagonal) && !(is_single && is_zero(diagonal)));
    const PivotBlock<Sym, T> block(A, k, is_pair);
    // Row i of L, in columns k and k + 1. It is zero where this step has nothing to do.
    const auto multipliers = [&](int i, T& first, T& second) {
      first = Sym::mirror(select(i == next ? is_single : is_due, A(i, k), zero));
      second = i == next ? zero : Sym::mirror(A(i, next));
      block.solve(first, second);
      first = Sym::mirror(first);
      second = Sym::mirror(second);
    };
    exec.for_all(below, [&](int i) {
      if (!any(is_due)) return;
      T first{};
      T second{};
      multipliers(i, first, second);
      const auto cols = A.cols().after(next).before(i + 1);
      const auto once = [&](int j) { return minus_product(A(i, j), first, Sym::mirror(A(j, k))); };
      const auto twice = [&](int j) {
        return minus_product(once(j), second, Sym::mirror(A(j, next)));
      };
      const auto store = [&](int j, const T& entry) { A(i, j) = entry; };
      if (any(is_pair)) in_batches(cols, twice, store);
      else in_batches(cols, once, store);
    });

    const T beside = A(next, k);
    exec.sync();
    exec.assign(A(k, k), diagonal);
    exec.for_all(below, [&](int i) {
      T first{};
      T second{};
      multipliers(i, first, second);
      const auto is_multiplier = i == next ? is_single : is_due;
      const T updated = minus_product(A(i, next), first, Sym::mirror(beside));
      A(i, next) = select(is_multiplier, select(is_pair, second, updated), A(i, next));
      A(i, k) = select(is_multiplier, first, A(i, k));
    });
    is_due = !is_pair;
  });
  status.include(0, repeated);
  return status.code();
}

// For one right-hand side and one worker. pivot(k) gives what step k stored.
template <class Sym, class Matrix, class Pivot, class Vector>
SHOAL_INLINE constexpr void solve_with_ldlt(const Matrix& A, const Pivot& pivot, const Vector& x) {
  using T = typename Matrix::Element;
  using Index = IndexOf<T>;
  const int n = A.rows().size();
  const auto exchange = [&](int k, const MaskOf<T>& is_single, const MaskOf<T>& is_pair) {
    const Index p = select(is_pair, Index(-1) - pivot(k), select(is_single, pivot(k), Index(k)));
    for_each_choice(p, A.rows().after(k), [&](int r, const auto& chosen) {
      swap_where(chosen && is_single, x(k), x(r));
      swap_where(chosen && is_pair, x(k + 1), x(r));
    });
  };
  const auto multiplier = [&](int i, int k, const MaskOf<T>& is_pair) {
    return i == k + 1 ? select(is_pair, as_element<T>(0), A(i, k)) : A(i, k);
  };

  auto is_due = everywhere<T>();
  for (int k = 0; k < n; ++k) {
    const auto is_pair = is_due && pivot(k) < Index(0);
    exchange(k, is_due && !is_pair, is_pair);
    const T known = x(k);
    for (int i = k + 1; i < n; ++i) x(i) = minus_product(x(i), multiplier(i, k, is_pair), known);
    is_due = !is_pair;
  }

  is_due = everywhere<T>();
  for (int k = 0; k < n; ++k) {
    const auto is_pair = is_due && pivot(k) < Index(0);
    T first = x(k);
    T second = x(min(k + 1, n - 1));
    PivotBlock<Sym, T>(A, k, is_pair).solve(first, second);
    // The block divides by one in place of zero, which must not pass for an answer.
    x(k) = select(is_due, select(!is_pair && is_zero(A(k, k)), nan_element<T>(), first), x(k));
    if (k + 1 < n) x(k + 1) = select(is_pair, second, x(k + 1));
    is_due = !is_pair;
  }

  auto is_pair = !everywhere<T>();
  for (int k = n - 1; k >= 0; --k) {
    T sum = x(k);
    for (int i = k + 1; i < n; ++i)
      sum = minus_product(sum, Sym::mirror(multiplier(i, k, is_pair)), x(i));
    x(k) = sum;
    const auto is_single = Index(0) <= pivot(k);
    exchange(k, is_single, is_pair);
    is_pair = !is_single && !is_pair;
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
