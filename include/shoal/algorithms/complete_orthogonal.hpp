// A = U [T 0; 0 0] V^H, with a triangular T whose order is the rank.
#pragma once

#include <shoal/algorithms/qr.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/results.hpp>

namespace shoal::detail {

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

  // A diagonal entry of R counts if it exceeds the tolerance times the first.
  SHOAL_INLINE constexpr StatusAndRank<Index> factor(ScalarOf<T> tolerance) {
    const Moderated<Real> input = moderate(exec_, A_);
    undo_ = input.undo;
    factor_pivoted_qr(exec_, A_, left_tau(), [&](int k, const Index& p) {
      exec_.assign(exchanges()(k), Real(p));
      return p;
    });

    auto counts = everywhere<T>();
    for_each(steps(), [&](int k) {
      counts = counts && abs(real_part(A_(k, k))) > Real(tolerance) * abs(real_part(A_(0, 0)));
      rank_ = select(counts, Index(k + 1), rank_);
    });
    is_deficient_ = exec_.anywhere(rank_ < Index(A_.cols().end));
    if (is_deficient_) for_each<Direction::backward>(steps(), [&](int k) { clear_row(k); });
    return {select(input.is_finite, Index(0), Index(1)), rank_};
  }

  template <class Result>
  SHOAL_INLINE constexpr void form_u(const Result& U) const {
    form_product(exec_, A_, left_tau(), steps(), U);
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
    for_each<Direction::backward>(
        steps(), [&](int k) { exec_.exchange(k, Index(exchanges()(k)), X, X.cols()); });
  }

  // Leaves nothing in A but T. The reflectors are lost.
  SHOAL_INLINE constexpr void isolate_t() const {
    exec_.for_all_entries(A_, [&](int i, int j) {
      A_(i, j) = select(Index(j) < rank_, i <= j ? scaled(A_(i, j), undo_) : as_element<T>(0),
                        as_element<T>(0));
    });
  }

  // B has max(rows, columns) rows. The first ones become the least-squares solution of least norm.
  template <class RightHandSides>
  SHOAL_INLINE constexpr void solve(const RightHandSides& B) const {
    multiply_by_q<true, true>(exec_, A_, left_tau(), B);

    // Past the rank, T continues as the identity and the right-hand sides as zero.
    const auto square = resized(A_, diagonal_length(A_), diagonal_length(A_));
    auto X = resized(B, A_.col_extent, B.col_extent);
    exec_.for_all_entries(
        X, [&](int i, int j) { X(i, j) = select(Index(i) < rank_, X(i, j), as_element<T>(0)); });
    exec_.for_all(steps(),
                  [&](int k) { A_(k, k) = select(Index(k) < rank_, A_(k, k), as_element<T>(1)); });
    if (exec_.anywhere(!(undo_ == Real(1)))) scale_by_real(exec_, X, Real(1) / undo_);
    substitute<Part::upper>(exec_, square, resized(B, diagonal_length(A_), B.col_extent));
    multiply_by_v(X);
  }

 private:
  SHOAL_INLINE constexpr auto steps() const { return diagonal_indices(A_); }
  template <class Length>
  SHOAL_INLINE constexpr auto work_part(int part, Length length) const {
    return carved(work_, part * steps().size(), length, Fixed<1>{});
  }
  SHOAL_INLINE constexpr auto left_tau() const { return work_part(0, diagonal_length(A_)); }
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
  Index rank_{0};
  Real undo_{1};
  bool is_deficient_ = false;
};

}  // namespace shoal::detail
