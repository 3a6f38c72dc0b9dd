// A = U [T 0; 0 0] V^H, with a triangular T whose order is the rank.
#pragma once

#include <shoal/algorithms/qr.hpp>
#include <shoal/algorithms/rank_revealing.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/results.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

SHOAL_INLINE constexpr Size complete_orthogonal_work(Size rows, Size cols) {
  return 3 * min(rows, cols) + cols;
}

// Pivoted QR gives A P = Q R. The rows of R past the rank are dropped, and reflectors from the
// right clear the columns past it. Lanes of a pack differ in rank, so each reflector spans all
// columns.
template <class Executor, class Matrix, class Work>
class CompleteOrthogonal {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  using Index = IndexOf<T>;

 public:
  SHOAL_INLINE constexpr CompleteOrthogonal(const Executor& exec, const Matrix& A, const Work& work)
      : exec_(exec), A_(A), work_(work) {}

  // Leaves nothing in A but T.
  template <class Left, class Right>
  SHOAL_INLINE constexpr StatusAndRank<Index> decompose(ScalarOf<T> tolerance, const Left& U,
                                                        const Right& V) {
    factor_from_left();
    form_product(exec_, A_, left_tau(), steps(), U);
    factor_from_right<true>(tolerance, transpose(U));
    make_identity(exec_, V);
    multiply_by_v(V);
    exec_.for_all_entries(A_, [&](int i, int j) {
      A_(i, j) = select(Index(j) < rank_, i <= j ? scaled(A_(i, j), undo_) : as_element<T>(0),
                        as_element<T>(0));
    });
    return {status_, rank_};
  }

  // B has max(rows, columns) rows. The first ones become the least-squares solution of least norm.
  template <class RightHandSides>
  SHOAL_INLINE constexpr StatusAndRank<Index> solve(ScalarOf<T> tolerance,
                                                    const RightHandSides& B) {
    const Real undo_b = keep_off_the_limits(exec_, resized(B, A_.row_extent, B.col_extent));
    factor_from_left();
    multiply_by_q<true, true>(exec_, A_, left_tau(), B);
    factor_from_right<false>(tolerance, B);

    // Past the rank, T continues as the identity and the right-hand sides as zero.
    const auto square = resized(A_, diagonal_length(A_), diagonal_length(A_));
    auto X = resized(B, A_.col_extent, B.col_extent);
    exec_.for_all_entries(
        X, [&](int i, int j) { X(i, j) = select(Index(i) < rank_, X(i, j), as_element<T>(0)); });
    exec_.for_all(steps(),
                  [&](int k) { A_(k, k) = select(Index(k) < rank_, A_(k, k), as_element<T>(1)); });
    substitute<Part::upper>(exec_, square, resized(B, diagonal_length(A_), B.col_extent));
    multiply_by_v(X);

    if (exec_.anywhere(!(undo_ == Real(1) && undo_b == Real(1)))) [[unlikely]] {
      // Scalings that pull different ways are undone at once, or the first could leave the range.
      const auto at_once =
          (undo_ < Real(1) && undo_b < Real(1)) || (Real(1) < undo_ && Real(1) < undo_b);
      const Real first = select(at_once, undo_b, Real(1)) / undo_;
      const Real second = select(at_once, Real(1), undo_b);
      exec_.for_all_entries(
          X, [&](int i, int j) { X(i, j) = scaled(scaled(X(i, j), first), second); });
    }
    return {status_, rank_};
  }

 private:
  SHOAL_INLINE constexpr void factor_from_left() {
    const Moderated<Real> input = moderate(exec_, A_);
    undo_ = input.undo;
    status_ = select(input.is_finite, Index(0), Index(1));
    factor_pivoted_qr<true>(exec_, A_, left_tau(), [&](int k, const Index& p) {
      exec_.assign(exchanges()(k), Real(p));
      return p;
    });
  }

  // A singular value counts if it exceeds the tolerance times the longest column. Q has been used
  // up on the rows of C, or of its conjugate.
  template <bool Conjugate, class Rows>
  SHOAL_INLINE constexpr void factor_from_right(ScalarOf<T> tolerance, const Rows& C) {
    const Real least = steps().size() > 0 ? Real(tolerance) * abs(real_part(A_(0, 0))) : Real(0);
    auto counts = everywhere<T>();
    auto is_doubtful = !counts;
    Real beyond_doubt = least;
    for_each(steps(), [&](int k) {
      const Real entry = abs(real_part(A_(k, k)));
      counts = counts && entry > least;
      rank_ = select(counts, Index(k + 1), rank_);
      // Pivoting keeps the smallest singular value so far above the entry over 2^k.
      is_doubtful = is_doubtful || (counts && entry < beyond_doubt);
      beyond_doubt = min(beyond_doubt + beyond_doubt, two_to_the<Real, term_exponent<Real>>());
    });
    if (exec_.anywhere(is_doubtful)) check_rank<Conjugate>(is_doubtful, least, C);

    is_deficient_ = exec_.anywhere(rank_ < Index(A_.cols().end));
    if (is_deficient_) for_each<Direction::backward>(steps(), [&](int k) { clear_row(k); });
  }

  template <bool Conjugate, class Rows>
  SHOAL_INLINE constexpr void check_rank(const MaskOf<T>& is_doubtful, const Real& least,
                                         const Rows& C) {
    auto R = resized(A_, Size{steps().size()}, Size(A_.col_extent));
    auto y = resized(right_tau(), R.row_extent, Fixed<1>{});
    const LeadingTriangle<decltype(R), decltype(y)> triangle{R, y, least, rank_};
    const auto is_suspect = triangle.is_suspect(exec_) && is_doubtful;
    has_moved_ = exec_.anywhere(is_suspect);
    if (has_moved_) [[unlikely]] {
      exec_.alone([&] {
        out_of_line([triangle, is_suspect, rows = general(C), record = moved()] {
          auto own = triangle;
          own.template reveal_rank<Conjugate>(is_suspect, rows, record);
          own.y(0) = T(Real(own.rank));
        });
      });
      rank_ = Index(real_part(y(0)));
    }
  }

  template <class Target>
  SHOAL_INLINE constexpr void multiply_by_v(const Target& X) const {
    if (is_deficient_) {
      for_each(steps(), [&](int k) {
        gather_row(k);
        auto H = reflector(right_tau()(k), line(), k, A_.cols().after(k));
        reflect(exec_, transpose_of(adjoint_of(H)), X, X.cols());
      });
    }
    if (has_moved_) [[unlikely]] {
      exec_.for_all(X.cols(), [&](int j) {
        for (int last = 1; last < steps().end; ++last) {
          for (int k = last - 1; k >= 0; --k)
            swap_where(moved()(last) <= Real(k), X(k, j), X(k + 1, j));
        }
      });
    }
    for_each<Direction::backward>(
        steps(), [&](int k) { exec_.exchange(k, Index(exchanges()(k)), X, X.cols()); });
  }

  SHOAL_INLINE constexpr auto steps() const { return diagonal_indices(A_); }
  template <class Length>
  SHOAL_INLINE constexpr auto work_part(int part, Length length) const {
    return carved(work_, part * steps().size(), length, Fixed<1>{});
  }
  SHOAL_INLINE constexpr auto left_tau() const { return work_part(0, diagonal_length(A_)); }
  SHOAL_INLINE constexpr auto moved() const { return real_parts(left_tau()); }
  SHOAL_INLINE constexpr auto right_tau() const { return work_part(1, diagonal_length(A_)); }
  SHOAL_INLINE constexpr auto exchanges() const {
    return real_parts(work_part(2, diagonal_length(A_)));
  }
  SHOAL_INLINE constexpr auto line() const { return work_part(3, A_.col_extent); }

  // Whether entry (k, j) of R is one of those that the reflectors from the right clear.
  SHOAL_INLINE constexpr auto is_cleared(int k, int j) const {
    return Index(k) < rank_ && rank_ <= Index(j);
  }

  SHOAL_INLINE constexpr void gather_row(int k) const {
    exec_.for_all(A_.cols().from(k), [&](int j) {
      line()(j) = j == k ? A_(k, k) : select(is_cleared(k, j), A_(k, j), as_element<T>(0));
    });
  }

  SHOAL_INLINE constexpr void clear_row(int k) const {
    gather_row(k);
    auto H = make_reflector(exec_, line(), k, A_.cols().after(k));
    exec_.assign(right_tau()(k), H.tau);
    exec_.for_own_rows(A_.cols().from(k), [&](int j) {
      A_(k, j) = j == k ? line()(k) : select(is_cleared(k, j), line()(j), A_(k, j));
    });
    reflect(exec_, adjoint_of(H), transpose(A_), A_.rows().before(k));
  }

  Executor exec_;
  Matrix A_;
  Work work_;
  Index status_{0};
  Index rank_{0};
  Real undo_{1};
  bool is_deficient_ = false;
  bool has_moved_ = false;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
