// Forward substitution with the small triangle of one panel, for many columns at once.
#pragma once

#include <shoal/detail/divisor.hpp>
#include <shoal/execution/product.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A worker holds the panel's rows of one run in registers. A diagonal that counts is real.
template <Part Triangle, class Run, class Workers, class Factor, class Matrix, class Steps>
SHOAL_INLINE constexpr void solve_in_runs(Workers workers, Factor L, Matrix C, Steps k,
                                          Range<> cols) {
  using T = typename Matrix::Element;
  RealOf<T> inverses[Steps::count]{};
  if constexpr (!is_strict(Triangle)) {
    repeat<Steps::count>([&](int d) {
      // A step that failed has left NaN there, and divides by one.
      const RealOf<T> diagonal = real_part(T(L(k[d], k[d])));
      inverses[d] = reciprocal(select(is_finite(diagonal), diagonal, RealOf<T>(1)));
    });
  }
  workers.share(Range<>{0, (cols.size() + Run::length - 1) / Run::length}, [&](int run) {
    const int j = cols.begin + run * Run::length;
    typename Run::Values c[Steps::count];
    repeat<Steps::count>([&](int d) { c[d] = Run::load(C, k[d], j, cols); });
    repeat<Steps::count>([&](int d) {
      if constexpr (!is_strict(Triangle)) c[d] = Run::scale(c[d], inverses[d]);
      Run::store(C, k[d], j, cols, c[d]);
      const auto solved = Run::as_factor(c[d]);
      repeat<Steps::count>([&](int e) {
        if (e > d) c[e] = Run::subtract(c[e], L(k[e], k[d]), solved);
      });
    });
  });
}

// Transposed: C is the transpose of the matrix that is being factored.
template <Part Triangle, bool Transposed, class Workers, class Factor, class Matrix, class Steps>
SHOAL_INLINE constexpr void solve_panel(const Workers& workers, const Factor& L, const Matrix& C,
                                        Steps k, Range<> cols) {
  using T = typename Matrix::Element;
  if constexpr (has_simd_runs<T>) {
    if (!in_constant_expression() && C.col_stride == 1)
      return out_of_line([=] { solve_in_runs<Triangle, SimdRun<T>>(workers, L, C, k, cols); });
    // The rest is then updated along its columns. Equal rows stay equal only if both round alike.
    if constexpr (Complex<T> && !Transposed) {
      if (C.row_stride == 1)
        return out_of_line(
            [=] { solve_in_runs<Triangle, ElementRun<T, true>>(workers, L, C, k, cols); });
    }
  }
  out_of_line([=] { solve_in_runs<Triangle, ElementRun<T, Transposed>>(workers, L, C, k, cols); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
