// How a CPU covers a product with tiles.
#pragma once

#include <shoal/detail/spacing.hpp>
#include <shoal/execution/product_tile.hpp>
#include <shoal/execution/turns.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Workers>
SHOAL_INLINE constexpr Workers for_transposed_product(const Workers& workers) {
  return workers;
}

template <class Left, class Right, class Target>
SHOAL_INLINE constexpr SeriesThread<Right, Left, Target> for_transposed_product(
    const SeriesThread<Left, Right, Target>& series) {
  return {{},
          series.matrices,
          series.lookahead,
          series.right_step,
          series.left_step,
          series.target_step};
}

template <class Matrix, class Step>
SHOAL_INLINE constexpr void go_to_next(Matrix& A, Step& step) {
  if constexpr (requires { A.data; }) {
    A.data = in_later_matrix(A.data, step, 1);
    step = spacing_from(step, 1);
  } else if constexpr (requires { A.plain; }) {
    go_to_next(A.plain, step);
  } else if constexpr (requires { A.lower; }) {
    go_to_next(A.lower, step);
  } else {
    go_to_next(A.original, step);
  }
}

// Takes the product to the next matrix of a series. Returns false if there is none.
template <class Workers, class Whole>
SHOAL_INLINE constexpr bool moves_on([[maybe_unused]] Workers& series,
                                     [[maybe_unused]] Whole& product) {
  if constexpr (IsSeries<Workers>) {
    if (--series.matrices == 0) return false;
    go_to_next(product.X, series.left_step);
    go_to_next(product.Y, series.right_step);
    go_to_next(product.C, series.target_step);
  }
  return IsSeries<Workers>;
}

// The same place in a later matrix. If the factors are square, the tiles of C cover them too.
template <class Run, int Height, int Width, class Matrix, class Step>
SHOAL_INLINE void prefetch_tile([[maybe_unused]] const Matrix& A, [[maybe_unused]] int top,
                                [[maybe_unused]] int left, [[maybe_unused]] Step step,
                                [[maybe_unused]] int lookahead) {
  if constexpr (requires { A.data; }) {
    const auto* later = in_later_matrix(A.data, step, lookahead);
    repeat<Height>([&](int r) {
      repeat<Width>([&](int w) {
        prefetch(later + (top + r) * A.row_stride + (left + w * Run::length) * A.col_stride);
      });
    });
  }
}

// A CPU thread goes down a strip that is Width runs wide.
template <class Run, int Width, int Height, bool Fits = false, bool Prefetches = false,
          class Workers, class Whole>
SHOAL_OUT_OF_LINE constexpr void multiply_strip(Workers workers, const Whole& given, int left,
                                                Range<> rows) {
  workers.share(Range<>{0, (rows.size() + Height - 1) / Height}, [&](int tile) {
    const int top = rows.begin + tile * Height;
    if (!in_part(Whole::part, top + Height - 1, left) &&
        !in_part(Whole::part, top, left + Width * Run::length - 1))
      return;
    // The stores could have changed the given one.
    Whole product = given;  // NOLINT(*-unnecessary-copy-*)
    Workers series = workers;
    do {
      if constexpr (Prefetches) {
        prefetch_tile<Run, Height, Width>(product.X, top, left, series.left_step, series.lookahead);
        prefetch_tile<Run, Height, Width>(product.Y, top, left, series.right_step,
                                          series.lookahead);
        prefetch_tile<Run, Height, Width>(product.C, top, left, series.target_step,
                                          series.lookahead);
      }
      product.template tile<Run, Height, Width, Fits>(top, 1, left, Run::length);
    } while (moves_on(series, product));
  });
}

// No row is repeated, at the price of more code.
template <class Run, int Width, int Height, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_exact_heights(const Workers& workers, const Whole& product,
                                                      int left, int top) {
  const int end = top + (product.C.rows().end - top) / Height * Height;
  if (top < end) {
    if (Height >= 4 && workers.lookahead > 0)
      multiply_strip<Run, Width, Height, true, (Height >= 4)>(workers, product, left, {top, end});
    else multiply_strip<Run, Width, Height, true>(workers, product, left, {top, end});
  }
  if constexpr (Height > 1)
    multiply_in_exact_heights<Run, Width, Height / 2>(workers, product, left, end);
}

template <class Run, int Width, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_strips(const Workers& workers, const Whole& product,
                                               int left = 0) {
  for (; left + (Width - 1) * Run::length < product.C.cols().end; left += Width * Run::length) {
    constexpr bool is_tuned =
        IsSeries<Workers> && Run::length > 1 && requires { Fixed<1>(product.Y.col_stride); };
    if constexpr (is_tuned)
      multiply_in_exact_heights<
          Run, Width, (Width * sizeof(typename Run::Factor) <= 128 && simd_bytes == 64 ? 8 : 4)>(
          workers, product, left, 0);
    else multiply_strip<Run, Width, tile_height>(workers, product, left, {0, product.C.rows().end});
  }
  if constexpr (Width > 1) multiply_in_strips<Run, Width - 1>(workers, product, left);
}

// The runs of a tile that a CPU's registers hold.
template <class T>
inline constexpr int tile_width = (simd_bytes == 64 ? 4 : 2) / (Complex<T> ? 2 : 1);

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
