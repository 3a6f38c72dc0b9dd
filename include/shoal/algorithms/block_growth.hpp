// Block elimination exchanges no rows between blocks. It writes U as D W and subtracts L W from the
// next diagonal block, so it commits errors as large as |D| |W| and |L| |W| times the rounding
// unit.
#pragma once

#include <shoal/detail/scaling.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Compares those errors with the blocks that they fall on, in the 1-norm.
template <class T>
class BlockGrowth {
  using Real = RealOf<T>;

  // Beyond this, a solve's residual can pass LAPACK's threshold.
  static constexpr int most_growth = 24;
  // Terms that cancel, as in a positive definite matrix, leave far less than their bound.
  static constexpr int most_cancelled = 160;
  // A W within this needs no closer look. Diagonal dominance keeps it near one.
  static constexpr int harmless_norm = 8;

 public:
  // D holds its LU factors.
  template <class Executor, class Below, class Diagonal, class Above>
  SHOAL_INLINE void measure(const Executor& exec, const Below& L, const Diagonal& D,
                            const Above& W) {
    is_suspect_ = norm(exec, W) > Real(harmless_norm);
    is_due_ = exec.anywhere(is_suspect_);
    if (is_due_) [[unlikely]] {
      // D's lower factor has no entry above one, and is left out.
      const auto upper = [&](int i, int k) { return i <= k ? D(i, k) : T{}; };
      const auto times_w = [&](const auto& X, bool cancels) {
        return norm_of(exec, W, [&](int i, int j) {
          T sum{};
          Real bound(0);
          for_each(W.rows(), [&](int k) {
            sum = plus_product(sum, T(X(i, k)), W(k, j));
            bound = multiply_add(magnitude(T(X(i, k))), magnitude(W(k, j)), bound);
          });
          return cancels ? magnitude(sum) : bound;
        });
      };
      const Real above = times_w(upper, false) / Real(most_cancelled);
      const Real norm_of_d = norm_of(exec, W, [&](int i, int j) { return magnitude(upper(i, j)); });
      const Real needed =
          max(max(times_w(L, true) / Real(most_growth), times_w(L, false) / Real(most_cancelled)),
              select(above > norm_of_d, above, Real(0)));
      wanted_ = select(needed > max(norm(exec, L), times_w(upper, true)), needed, Real(0));
    }
  }

  // The next diagonal block, before its update, may be large enough to bear the errors.
  template <class Executor, class Diagonal>
  SHOAL_INLINE MaskOf<T> is_harmless(const Executor& exec, const Diagonal& next) const {
    if (!is_due_) [[likely]]
      return everywhere<T>();
    const auto is_too_small = norm(exec, next) < wanted_;
    return !(is_suspect_ && is_too_small);
  }

 private:
  template <class Executor, class Matrix, class Size>
  SHOAL_INLINE static Real norm_of(const Executor& exec, const Matrix& shape, const Size& size_at) {
    return exec.greatest(shape.cols(), [&](int j) {
      Real sum(0);
      for_each(shape.rows(), [&](int i) { sum += size_at(i, j); });
      return sum;
    });
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE static Real norm(const Executor& exec, const Matrix& A) {
    return norm_of(exec, A, [&](int i, int j) { return magnitude(A(i, j)); });
  }

  MaskOf<T> is_suspect_{};
  bool is_due_ = false;
  Real wanted_{0};  // Of the next diagonal block
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
