#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/execution/row_update.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Takes Width runs of B at a time. Rows go in the order in which each needs only those that are
// still unchanged.
template <Part Triangle, class Run, int Width, class Executor, class T, class Matrix, class Target,
          class Runs>
SHOAL_INLINE constexpr void multiply_strips_by_triangle(const Executor& exec, const T& alpha,
                                                        const Matrix& A, const Target& B,
                                                        Runs runs) {
  using Values = typename Run::Values;
  const Range<> cols{0, B.cols().end};
  exec.for_all(Runs{0, (runs.size() + Width - 1) / Width}, [&](int strip) {
    const auto start = [&](int w) {
      return min(runs.begin + strip * Width + w, runs.end - 1) * Run::length;
    };
    for_each<is_lower(Triangle) ? Direction::backward : Direction::forward>(A.rows(), [&](int i) {
      Values minus_sum[Width]{};
      const auto add = [&](const T& a, int k) {
        repeat<Width>([&](int w) {
          minus_sum[w] =
              Run::subtract(minus_sum[w], a, Run::as_factor(Run::load(B, k, start(w), cols)));
        });
      };
      if constexpr (is_strict(Triangle)) add(as_element<T>(1), i);
      for_each(columns_in_part(Triangle, i, A.cols()), [&](int k) { add(A(i, k), k); });
      repeat<Width>([&](int w) {
        Run::store(B, i, start(w), cols,
                   Run::subtract(Values{}, alpha, Run::as_factor(minus_sum[w])));
      });
    });
  });
}

// A CPU needs several sums at once to keep its multipliers busy.
template <Part Triangle, class Run, class Executor, class T, class Matrix, class Target>
SHOAL_INLINE constexpr void multiply_runs_by_triangle(const Executor& exec, const T& alpha,
                                                      const Matrix& A, const Target& B) {
  auto runs = B.cols().before((B.cols().end + Run::length - 1) / Run::length);
  if constexpr (!compiling_for_gpu && !IsUserScalar<T> && decltype(runs)::capacity == unbounded) {
    constexpr int width = Complex<T> ? 2 : 4;
    const int wide = min((runs.end + 1) / width * width, runs.end);
    multiply_strips_by_triangle<Triangle, Run, width>(exec, alpha, A, B, runs.before(wide));
    runs = runs.from(wide);
  }
  multiply_strips_by_triangle<Triangle, Run, 1>(exec, alpha, A, B, runs);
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
