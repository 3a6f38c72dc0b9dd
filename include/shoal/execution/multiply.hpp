// C = alpha X Y + beta C. A worker sums a tile of C in registers, in the order of the inner index,
// so the rounding does not depend on who shares the work.
#pragma once

#include <shoal/execution/in_memory.hpp>

namespace shoal::detail {

template <class Workers>
SHOAL_INLINE constexpr Workers for_transposed_product(const Workers& workers) {
  if constexpr (std::same_as<Workers, SeriesThread>)
    return {{},
            workers.matrices,
            workers.lookahead,
            workers.right_step,
            workers.left_step,
            workers.target_step};
  else return workers;
}

template <class Matrix>
SHOAL_INLINE constexpr void advance_by(Matrix& A, Size step) {
  if constexpr (requires { A.data; }) A.data += step;
  else if constexpr (requires { A.plain; }) advance_by(A.plain, step);
  else if constexpr (requires { A.lower; }) advance_by(A.lower, step);
  else advance_by(A.original, step);
}

template <Part Where, class Left, class Right, class Matrix>
struct Product {
  using T = typename Matrix::Element;
  static constexpr Part part = Where;

  NumberOf<T> alpha;
  Left X;
  Right Y;
  NumberOf<T> beta;
  Matrix C;

  // The tile starts at (top, left). Its rows and runs past the edge repeat the last one. On a CPU
  // the runs are neighbours, and must all begin inside.
  template <class Run, int Height, int Width, bool Fits = false>
  SHOAL_INLINE constexpr void tile(int top, int row_spacing, int left, int col_spacing) const {
    const int last_row = C.rows().end - 1;
    const int last_col = C.cols().end - 1;
    const auto row_at = [&](int r) {
      return r == 0 || Fits ? top + r * row_spacing : min(top + r * row_spacing, last_row);
    };
    const auto col_at = [&](int w) {
      return compiling_for_gpu ? min(left + w * col_spacing, last_col) : left + w * Run::length;
    };
    const auto valid_at = [&](int w) {
      return Range<>{col_at(w),
                     w + 1 < Width || Run::length == 1 ? col_at(w) + Run::length : last_col + 1};
    };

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

    // A CPU stores a repeat again, which is cheaper than a test. On a GPU it is another thread's.
    const auto for_stored_runs = [&](const auto& visit) {
      repeat<Height>([&](int r) {
        repeat<Width>([&](int w) {
          if (compiling_for_gpu &&
              (top + r * row_spacing > last_row || left + w * col_spacing > last_col))
            return;
          const int j = col_at(w);
          const Range<> valid = columns_in_part(Where, row_at(r), valid_at(w));
          if (Where == Part::all || (valid.begin < j + Run::length && j < valid.end))
            visit(minus_sum[r][w], row_at(r), j, valid);
        });
      });
    };
    const T a = as_element<T>(alpha);
    const T minus_b = negated(as_element<T>(beta));
    const bool reads_target = !is_zero(beta);
    repeat<Height>([&](int r) {
      repeat<Width>([&](int w) {
        minus_sum[r][w] = Run::subtract(typename Run::Values{}, a, Run::as_factor(minus_sum[r][w]));
      });
    });
    if (reads_target) {
      for_stored_runs([&](auto& values, int i, int j, Range<> valid) {
        values = Run::subtract(values, minus_b, Run::as_factor(Run::load(C, i, j, valid)));
      });
    }
    for_stored_runs(
        [&](auto& values, int i, int j, Range<> valid) { Run::store(C, i, j, valid, values); });
  }
};

template <Part Where, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE constexpr Product<Where, Left, Right, Matrix> product_of(const Number& alpha,
                                                                      const Left& X, const Right& Y,
                                                                      const Number& beta,
                                                                      const Matrix& C) {
  return {alpha, X, Y, beta, C};
}

inline constexpr int tile_height = 4;

// The same place in a later matrix. If the factors are square, the tiles of C cover them too.
template <class Run, int Height, int Width, class Matrix>
SHOAL_INLINE void prefetch_tile([[maybe_unused]] const Matrix& A, [[maybe_unused]] int top,
                                [[maybe_unused]] int left, [[maybe_unused]] Size offset) {
  if constexpr (requires { A.data; }) {
    repeat<Height>([&](int r) {
      repeat<Width>([&](int w) {
        prefetch(A.data + offset + (top + r) * A.row_stride +
                 (left + w * Run::length) * A.col_stride);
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
    Whole product = given;
    if constexpr (std::same_as<Workers, SeriesThread>) {
      for (int left_over = workers.matrices; left_over > 0; --left_over) {
        if constexpr (Prefetches) {
          prefetch_tile<Run, Height, Width>(product.X, top, left,
                                            workers.lookahead * workers.left_step);
          prefetch_tile<Run, Height, Width>(product.Y, top, left,
                                            workers.lookahead * workers.right_step);
          prefetch_tile<Run, Height, Width>(product.C, top, left,
                                            workers.lookahead * workers.target_step);
        }
        product.template tile<Run, Height, Width, Fits>(top, 1, left, Run::length);
        advance_by(product.X, workers.left_step);
        advance_by(product.Y, workers.right_step);
        advance_by(product.C, workers.target_step);
      }
    } else {
      product.template tile<Run, Height, Width, Fits>(top, 1, left, Run::length);
    }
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
    constexpr bool is_tuned = std::same_as<Workers, SeriesThread> && Run::length > 1 &&
                              requires { Fixed<1>(product.Y.col_stride); };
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

template <class Matrix>
SHOAL_INLINE constexpr bool has_contiguous_columns([[maybe_unused]] const Matrix& A) {
  if constexpr (requires { A.row_stride; }) return A.row_stride == 1;
  else return false;
}

// For a C whose rows are contiguous.
template <Part Where, class Workers, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE void multiply_along_rows(const Workers& workers, const Number& alpha, const Left& X,
                                      const Right& Y, const Number& beta, const Matrix& C) {
  using T = typename Matrix::Element;
  const auto contiguous = [](const auto& A) {
    return matrix_ref(A.data, Size(A.row_extent), Size(A.col_extent), Size(A.row_stride),
                      Fixed<1>{});
  };
  if constexpr (requires { Y.col_stride; }) {
    if (Y.col_stride == 1) {
      return multiply_in_strips<SimdRun<T>, tile_width<T>>(
          workers, product_of<Where>(alpha, X, contiguous(Y), beta, contiguous(C)));
    }
  }
  multiply_in_strips<SimdRun<T>, 1>(workers, product_of<Where>(alpha, X, Y, beta, contiguous(C)));
}

// A GPU thread's rows and columns are spread out, so that neighbouring lanes touch neighbouring
// entries. The tile shrinks until every thread has one.
template <int Height, int Width, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_spread_tiles(const Workers& workers, const Whole& product) {
  const int down = (product.C.rows().end + Height - 1) / Height;
  const int across = (product.C.cols().end + Width - 1) / Width;
  if constexpr (Height > 1 && !std::same_as<Workers, OneThread>) {
    if (2 * Size{down} * across <= workers.count)
      return multiply_in_spread_tiles<Height / 2, (Width + 1) / 2>(workers, product);
  }
  const auto along = workers.inner(across);
  workers.outer(across).share(Range<>{0, down}, [&](int top) {
    along.share(Range<>{0, across}, [&](int left) {
      product.template tile<ElementRun<typename Whole::T>, Height, Width>(top, down, left, across);
    });
  });
}

template <Part Where = Part::all, class Workers, class Number, class Left, class Right,
          class Matrix>
SHOAL_INLINE constexpr void multiply(const InMemory<Workers>& exec, const Number& alpha,
                                     const Left& X, const Right& Y, const Number& beta,
                                     const Matrix& C) {
  using T = typename Matrix::Element;
  constexpr int m = decltype(C.rows())::capacity;
  constexpr int n = decltype(C.cols())::capacity;
  auto product = product_of<Where>(alpha, X, Y, beta, C);
  if constexpr (m > 0 && n > 0 && m * n <= (compiling_for_gpu ? 36 : 16) &&
                std::same_as<Workers, OneThread>) {
    product.template tile<ElementRun<T>, m, n>(0, 1, 0, 1);
  } else if constexpr (compiling_for_gpu) {
    multiply_in_spread_tiles<tile_height, n == 1           ? 1
                                          : sizeof(T) <= 8 ? 4
                                                           : 2>(exec.workers, product);
  } else {
    if constexpr (has_simd_runs<T>) {
      // Setting out on a strip costs more than so small a product.
      if constexpr (!std::same_as<Workers, SeriesThread>) {
        if (Size{C.rows().end} * C.cols().end <= (n == 1 ? 12 : 9)) {
          exec.for_all(C.rows(), [&](int i) {
            for_each(C.cols(),
                     [&](int j) { product.template tile<ElementRun<T>, 1, 1>(i, 1, j, 1); });
          });
          return;
        }
      }
      if constexpr (n != 1) {
        if (!in_constant_expression() && C.col_stride == 1 && C.cols().end > 1) {
          multiply_along_rows<Where>(exec.workers, alpha, X, Y, beta, C);
          return exec.sync();
        }
      }
      if (!in_constant_expression() && C.row_stride == 1 && (n != 1 || has_contiguous_columns(X))) {
        multiply_along_rows<transposed_part(Where)>(for_transposed_product(exec.workers), alpha,
                                                    transpose(Y), transpose(X), beta, transpose(C));
        return exec.sync();
      }
    }
    multiply_in_strips<ElementRun<T>, n == 1      ? 1
                                      : IsPack<T> ? tile_width<T>
                                                  : 2>(exec.workers, product);
  }
  exec.sync();
}

}  // namespace shoal::detail
