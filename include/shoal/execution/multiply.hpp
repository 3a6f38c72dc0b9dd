// C = alpha X Y + beta C. A worker sums a tile of C in registers, in the order of the inner index,
// so the rounding does not depend on who shares the work.
#pragma once

#include <shoal/execution/in_memory.hpp>

namespace shoal::detail {

template <Part Where, class Left, class Right, class Matrix>
struct Product {
  using T = typename Matrix::Element;
  static constexpr Part part = Where;

  NumberOf<T> alpha;
  Left X;
  Right Y;
  NumberOf<T> beta;
  Matrix C;

  // The tile starts at (top, left). Its rows and runs past the edge repeat the last, and are not
  // stored. SIMD runs must all begin inside.
  template <class Run, int Height, int Width>
  SHOAL_INLINE constexpr void tile(int top, int row_spacing, int left, int col_spacing) const {
    const Range<> cols{0, C.cols().end};
    const auto row_at = [&](int r) { return min(top + r * row_spacing, C.rows().end - 1); };
    const auto col_at = [&](int w) { return Run::length > 1 ? left + w * Run::length : min(left + w * col_spacing, cols.end - 1); };
    const auto valid_at = [&](int w) { return Range<>{col_at(w), w + 1 < Width ? col_at(w) + Run::length : cols.end}; };

    // As in BLAS, a factor of zero means that the operand is not read.
    typename Run::Values minus_sum[Height][Width]{};
    if (!is_zero(alpha)) {
      for_each(X.cols(), [&](int k) {
        typename Run::Factor y[Width];
        repeat<Width>([&](int w) { y[w] = Run::factor(Y, k, col_at(w), valid_at(w)); });
        repeat<Height>([&](int r) {
          const T x = X(row_at(r), k);
          repeat<Width>([&](int w) { minus_sum[r][w] = Run::subtract(minus_sum[r][w], x, y[w]); });
        });
      });
    }

    const auto for_stored_runs = [&](const auto& visit) {
      repeat<Height>([&](int r) {
        const int i = top + r * row_spacing;
        if (i >= C.rows().end) return;
        repeat<Width>([&](int w) {
          const int j = left + w * col_spacing;
          const Range<> valid = columns_in_part(Where, i, Run::length > 1 ? valid_at(w) : cols);
          const bool has_begun = Where == Part::all || valid.begin < j + Run::length;
          if (has_begun && j < valid.end) visit(minus_sum[r][w], i, j, valid);
        });
      });
    };
    const T a = as_element<T>(alpha);
    const T minus_b = negated(as_element<T>(beta));
    const bool reads_target = !is_zero(beta);
    for_stored_runs([&](auto& values, int, int, Range<>) { values = Run::subtract(typename Run::Values{}, a, Run::as_factor(values)); });
    if (reads_target) {
      for_stored_runs([&](auto& values, int i, int j, Range<> valid) {
        values = Run::subtract(values, minus_b, Run::as_factor(Run::load(C, i, j, valid)));
      });
    }
    for_stored_runs([&](auto& values, int i, int j, Range<> valid) { Run::store(C, i, j, valid, values); });
  }
};

template <Part Where, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE constexpr Product<Where, Left, Right, Matrix> product_of(const Number& alpha, const Left& X, const Right& Y, const Number& beta, const Matrix& C) {
  return {alpha, X, Y, beta, C};
}

inline constexpr int tile_height = 4;

// A CPU thread goes down strips that are Width runs wide, and then narrower ones.
template <class Run, int Width, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_strips(const Workers& workers, const Whole& product, int left = 0) {
  const int rows = product.C.rows().end;
  for (; left + (Width - 1) * Run::length < product.C.cols().end; left += Width * Run::length) {
    workers.share(Range<>{0, (rows + tile_height - 1) / tile_height}, [&](int tile) {
      const int top = tile * tile_height;
      if (!in_part(Whole::part, top + tile_height - 1, left) && !in_part(Whole::part, top, left + Width * Run::length - 1)) return;
      product.template tile<Run, tile_height, Width>(top, 1, left, Run::length);
    });
  }
  if constexpr (Width > 1) multiply_in_strips<Run, Width - 1>(workers, product, left);
}

template <class Run, int Width, class Workers, class Whole>
SHOAL_OUT_OF_LINE constexpr void multiply_out_of_line(Workers workers, const Whole& product) {
  multiply_in_strips<Run, Width>(workers, product);
}

// The runs of a tile that a CPU's registers hold.
template <class T>
inline constexpr int tile_width = (simd_bytes == 64 ? 4 : 2) / (Complex<T> ? 2 : 1);

template <class Matrix>
SHOAL_INLINE constexpr bool has_contiguous_columns([[maybe_unused]] const Matrix& A) {
  if constexpr (requires { A.row_stride; }) return A.row_stride == 1;
  else return false;
}

// For a C whose rows are contiguous.
template <Part Where, class Workers, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE void multiply_along_rows(const Workers& workers, const Number& alpha, const Left& X, const Right& Y, const Number& beta, const Matrix& C) {
  using T = typename Matrix::Element;
  const auto contiguous = [](const auto& A) {
    return matrix_ref(A.data, Size(A.row_extent), Size(A.col_extent), Size(A.row_stride), Fixed<1>{});
  };
  if constexpr (requires { Y.col_stride; }) {
    if (Y.col_stride == 1) {
      return multiply_out_of_line<SimdRun<T>, tile_width<T>>(workers, product_of<Where>(alpha, X, contiguous(Y), beta, contiguous(C)));
    }
  }
  multiply_out_of_line<SimdRun<T>, 1>(workers, product_of<Where>(alpha, X, Y, beta, contiguous(C)));
}

// A GPU thread's rows and columns are spread out, so that neighbouring lanes touch neighbouring
// entries. The tile shrinks until every thread has one.
template <int Height, int Width, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_spread_tiles(const Workers& workers, const Whole& product) {
  const int down = (product.C.rows().end + Height - 1) / Height;
  const int across = (product.C.cols().end + Width - 1) / Width;
  if constexpr (Height > 1 && !std::same_as<Workers, OneThread>) {
    if (2 * Size{down} * across <= workers.count) return multiply_in_spread_tiles<Height / 2, (Width + 1) / 2>(workers, product);
  }
  const auto along = workers.inner(across);
  workers.outer(across).share(Range<>{0, down}, [&](int top) {
    along.share(Range<>{0, across}, [&](int left) {
      product.template tile<ElementRun<typename Whole::T>, Height, Width>(top, down, left, across);
    });
  });
}

template <Part Where = Part::all, class Workers, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE constexpr void multiply(const InMemory<Workers>& exec, const Number& alpha, const Left& X, const Right& Y, const Number& beta, const Matrix& C) {
  using T = typename Matrix::Element;
  constexpr int m = decltype(C.rows())::capacity;
  constexpr int n = decltype(C.cols())::capacity;
  auto product = product_of<Where>(alpha, X, Y, beta, C);
  if constexpr (m > 0 && n > 0 && m * n <= (compiling_for_gpu ? 36 : 16) && std::same_as<Workers, OneThread>) {
    product.template tile<ElementRun<T>, m, n>(0, 1, 0, 1);
  } else if constexpr (compiling_for_gpu) {
    multiply_in_spread_tiles<tile_height, n == 1 ? 1 : sizeof(T) <= 8 ? 4 : 2>(exec.workers, product);
  } else {
    if constexpr (has_simd_runs<T>) {
      if constexpr (n != 1) {
        if (!in_constant_expression() && C.col_stride == 1 && C.cols().end > 1) {
          multiply_along_rows<Where>(exec.workers, alpha, X, Y, beta, C);
          return exec.sync();
        }
      }
      if (!in_constant_expression() && C.row_stride == 1 && (n != 1 || has_contiguous_columns(X))) {
        multiply_along_rows<transposed_part(Where)>(exec.workers, alpha, transpose(Y), transpose(X), beta, transpose(C));
        return exec.sync();
      }
    }
    multiply_out_of_line<ElementRun<T>, n == 1 ? 1 : IsPack<T> ? tile_width<T> : 2>(exec.workers, product);
  }
  exec.sync();
}

}  // namespace shoal::detail
