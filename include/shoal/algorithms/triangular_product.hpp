#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/execution/row_update.hpp>

namespace shoal::detail {

// Rows go in the order in which each needs only those that are still unchanged.
template <Part Triangle, class Run, class Executor, class T, class Matrix, class Target>
SHOAL_INLINE constexpr void multiply_runs_by_triangle(const Executor& exec, const T& alpha,
                                                      const Matrix& A, const Target& B) {
  using Values = typename Run::Values;
  const Range<> cols{0, B.cols().end};
  exec.for_all(B.cols().before((cols.end + Run::length - 1) / Run::length), [&](int run) {
    const int j = run * Run::length;
    for_each<is_lower(Triangle) ? Direction::backward : Direction::forward>(A.rows(), [&](int i) {
      Values minus_sum{};
      const auto add = [&](const T& a, int k) {
        minus_sum = Run::subtract(minus_sum, a, Run::as_factor(Run::load(B, k, j, cols)));
      };
      if constexpr (is_strict(Triangle)) add(as_element<T>(1), i);
      for_each(columns_in_part(Triangle, i, A.cols()), [&](int k) { add(A(i, k), k); });
      Run::store(B, i, j, cols, Run::subtract(Values{}, alpha, Run::as_factor(minus_sum)));
    });
  });
}

// B = alpha A B, for the given triangle of A. A strict triangle has a unit diagonal.
template <Part Triangle, class Executor, class Matrix, class Target>
SHOAL_INLINE constexpr void multiply_by_triangle(const Executor& exec,
                                                 const NumberOf<typename Target::Element>& alpha,
                                                 const Matrix& A, const Target& B) {
  using T = typename Target::Element;
  if (is_zero(alpha)) return exec.for_all_entries(B, [&](int i, int j) { B(i, j) = T{}; });
  if constexpr (has_simd_runs<T>) {
    if (has_long_rows(B, 2 * B.cols().size()))
      return multiply_runs_by_triangle<Triangle, SimdRun<T>>(exec, alpha, A, B);
  }
  multiply_runs_by_triangle<Triangle, ElementRun<T>>(exec, as_element<T>(alpha), A, B);
}

}  // namespace shoal::detail
