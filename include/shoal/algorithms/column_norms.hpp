// The norms of a matrix's columns, for a search that goes from left to right. A CPU sums several
// columns at once, because each sum is one chain of additions. They only choose pivots, so a long
// one need not keep all its digits.
#pragma once

#include <shoal/algorithms/norms.hpp>
#include <shoal/execution/row_update.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool IsModerate, class Matrix, class Rows>
class ColumnNorms {
  using Real = RealOf<typename Matrix::Element>;
  static constexpr bool sums_ahead = !compiling_for_gpu && !Unrolled<Matrix> && !IsUserScalar<Real>;
  static constexpr bool has_runs = sums_ahead && std::floating_point<typename Matrix::Element>;
  static constexpr int width = sums_ahead ? 8 : 1;
  static constexpr int run_width = 4 * simd_bytes / sizeof(Real);

 public:
  SHOAL_INLINE constexpr ColumnNorms(const Matrix& A, Rows rows) : A_(A), rows_(rows) {}

  // Something that grows with the norm. For a moderate matrix it saves the root.
  SHOAL_INLINE constexpr Real operator()(int j) {
    Real sum(0);
    if (!sums_ahead || rows_.size() < 12) {
      for_each(rows_, [&](int i) { sum = plus_unchecked_square(sum, A_(i, j)); });
    } else {
      if (!summed_.contains(j)) sum_from(j);
      sum = sums_[j - summed_.begin];
    }
    if (!any(!is_safe_sum(sum))) [[likely]]
      return IsModerate ? sum : sqrt(sum);
    const Real norm = column_two_norm(A_, rows_, j);
    return IsModerate ? select(is_safe_sum(sum), sum, norm * sqrt(Real(least_safe_sum<Real>)))
                      : norm;
  }

 private:
  SHOAL_INLINE constexpr void sum_from(int first) {
#if !defined(SHOAL_GPU_PASS)
    if constexpr (has_runs) {
      if (has_long_rows(A_, A_.cols().end)) return sum_runs_from(first);
    }
#endif
    summed_ = {first, first + width};
    Real sums[width]{};
    for_each(rows_, [&](int i) {
      repeat<width>([&](int w) {
        sums[w] = plus_unchecked_square(sums[w], A_(i, min(first + w, A_.cols().end - 1)));
      });
    });
    repeat<width>([&](int w) { sums_[w] = sums[w]; });
  }

#if !defined(SHOAL_GPU_PASS)
  SHOAL_INLINE void sum_runs_from(int first) {
    using Run = SimdRun<Real>;
    summed_ = {first, min(first + run_width, A_.cols().end)};
    const auto start = [&](int w) {
      return min(w, (summed_.size() - 1) / Run::length) * Run::length;
    };
    Pack<Real> sums[4]{};
    for_each(rows_, [&](int i) {
      repeat<4>([&](int w) {
        sums[w] =
            plus_unchecked_square(sums[w], Pack<Real>(Run::load(A_, i, first + start(w), summed_)));
      });
    });
    repeat<4>([&](int w) { simd::store(sums_ + start(w), sums[w].lanes); });
  }
#endif

  Matrix A_;
  Rows rows_;
  Range<> summed_{0, 0};
  Real sums_[has_runs ? max(width, run_width) : width];
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
