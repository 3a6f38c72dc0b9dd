// Picks the loops that suit a CPU product's layouts.
#pragma once

#include <shoal/detail/stack.hpp>
#include <shoal/execution/product_strips.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Matrix>
SHOAL_INLINE constexpr bool has_contiguous_columns([[maybe_unused]] const Matrix& A) {
  if constexpr (requires { A.row_stride; }) return A.row_stride == 1;
  else return false;
}

inline constexpr int deepest_copied_strip = 256;

// Copies each strip of Y, so that its rows are contiguous.
template <class Workers, class Whole>
SHOAL_OUT_OF_LINE void multiply_by_copied_strips(Workers workers, Whole product,
                                                 char* __restrict place) {
  using T = typename Whole::T;
  constexpr int width = tile_width<T> * SimdRun<T>::length;
  auto* entries = reinterpret_cast<T*>(place);
  do {
    const auto& X = product.X;
    const auto& C = product.C;
    Workers on_one = workers;
    if constexpr (IsSeries<Workers>)
      on_one = {{}, 1, 0, on_one.left_step, on_one.right_step, on_one.target_step};
    for (int left = 0; left < C.cols().end; left += width) {
      const Range<> strip{left, min(left + width, C.cols().end)};
      for_each(strip, [&](int j) {
        for_each(X.cols(), [&](int k) { entries[k * width + j - left] = product.Y(k, j); });
      });
      const auto copy = matrix_ref(advanced<const T>(entries, -left), Size{X.cols().end},
                                   Size{strip.end}, Size{width}, Fixed<1>{});
      multiply_in_strips<SimdRun<T>, tile_width<T>>(
          on_one,
          product_of<Whole::part>(product.alpha, X, copy, product.beta,
                                  resized(C, C.row_extent, Size{strip.end})),
          left);
    }
  } while (moves_on(workers, product));
}

// For a C whose rows are contiguous.
template <Part Where, class Workers, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE void multiply_along_rows(const Workers& workers, const Number& alpha, const Left& X,
                                      const Right& Y, const Number& beta, const Matrix& C) {
  using T = typename Matrix::Element;
  auto target = with_contiguous_rows(C);
  if constexpr (requires { Y.col_stride; }) {
    if (Y.col_stride == 1) {
      return multiply_in_strips<SimdRun<T>, tile_width<T>>(
          workers, product_of<Where>(alpha, X, with_contiguous_rows(Y), beta, target));
    }
  }
  auto product = product_of<Where>(alpha, X, Y, beta, target);
#if !defined(SHOAL_GPU_PASS)
  if constexpr (decltype(C.rows())::capacity == unbounded) {
    if (C.rows().end > 8 && X.cols().end <= deepest_copied_strip && !is_zero(alpha)) {
      return with_stack_buffer(
          X.cols().end * tile_width<T> * simd_bytes, page_bytes / 2,
          [=](char* place) { multiply_by_copied_strips(workers, product, place); });
    }
  }
#endif
  multiply_in_strips<SimdRun<T>, 1>(workers, product);
}

// A real X whose rows are contiguous, times a contiguous vector.
template <class Workers, class Whole>
SHOAL_INLINE void multiply_by_dots([[maybe_unused]] Workers workers,
                                   [[maybe_unused]] Whole product) {
#if !defined(SHOAL_GPU_PASS)
  using T = typename Whole::T;
  const int rows = product.C.rows().end;
  const Range<> inner{0, is_zero(product.alpha) ? 0 : product.X.cols().end};
  do {
    workers.share(Range<>{0, (rows + tile_height - 1) / tile_height}, [&](int tile) {
      const int top = tile * tile_height;
      if constexpr (IsSeries<Workers>) {
        for (int k = 0; workers.lookahead > 0 && k < inner.end; k += 64 / sizeof(T))
          prefetch_tile<SimdRun<T>, tile_height, 1>(product.X, top, k, workers.left_step,
                                                    workers.lookahead);
      }
      T minus_sum[tile_height];
      minus_dots(
          with_contiguous_rows(product.X), [&](int r) { return min(top + r, rows - 1); },
          with_contiguous_rows(transpose(product.Y)), inner, minus_sum);
      repeat<tile_height>([&](int r) {
        if (top + r >= rows) return;
        T& entry = product.C(top + r, 0);
        const T term = minus_product(T(0), product.alpha, minus_sum[r]);
        entry = is_zero(product.beta) ? term : plus_product(term, product.beta, entry);
      });
    });
  } while (moves_on(workers, product));
#endif
}

// Returns false unless C has lines that SIMD registers can run along.
template <class Workers, class Whole>
SHOAL_INLINE bool try_simd_strips(const Workers& workers, const Whole& product) {
  const auto& [alpha, X, Y, beta, C] = product;
  constexpr bool is_vector = decltype(C.cols())::capacity == 1;
  if constexpr (!is_vector) {
    if (C.col_stride == 1 && C.cols().end > 1) {
      multiply_along_rows<Whole::part>(workers, alpha, X, Y, beta, C);
      return true;
    }
  }
  if constexpr (is_vector && std::floating_point<typename Whole::T> &&
                requires { X.col_stride + Y.row_stride; }) {
    if (X.col_stride == 1 && Y.row_stride == 1) {
      out_of_line([=] { multiply_by_dots(workers, product); });
      return true;
    }
  }
  if (C.row_stride != 1 || (is_vector && !has_contiguous_columns(X))) return false;
  multiply_along_rows<transposed_part(Whole::part)>(for_transposed_product(workers), alpha,
                                                    transpose(Y), transpose(X), beta, transpose(C));
  return true;
}

template <class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_on_cpu(const Workers& workers, const Whole& product) {
  using T = typename Whole::T;
  const auto& C = product.C;
  constexpr bool is_vector = decltype(C.cols())::capacity == 1;
  if constexpr (has_simd_runs<T> && !IsSeries<Workers>) {
    // Setting out on a strip costs more than so small a product. For a vector this also keeps a
    // team's sums in the order of one thread's unrolled ones.
    if (Size{C.rows().end} * C.cols().end <= (is_vector ? 8 : 4)) {
      return workers.share(C.rows(), [&](int i) {
        for_each(C.cols(), [&](int j) { product.template tile<ElementRun<T>, 1, 1>(i, 1, j, 1); });
      });
    }
  }
  if constexpr (has_simd_runs<T>) {
    if (!in_constant_expression() && try_simd_strips(workers, product)) return;
  }
  multiply_in_strips<ElementRun<T>, is_vector   ? 1
                                    : IsPack<T> ? tile_width<T>
                                                : 2>(workers, product);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
