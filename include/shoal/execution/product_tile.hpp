// One tile of C = alpha X Y + beta C. A worker sums it in registers, in the order of the inner
// index, so the rounding does not depend on who shares the work.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/execution/runs.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A tile starts at (top, left). Its rows and runs past the edge repeat the last one. On a CPU the
// runs are neighbours, and must all begin inside.
template <class Run, int Width, bool Fits = false>
struct TilePlaces {
  int top, row_spacing, last_row;
  int left, col_spacing, last_col;

  SHOAL_INLINE constexpr int row(int r) const {
    return r == 0 || Fits ? top + r * row_spacing : min(top + r * row_spacing, last_row);
  }
  SHOAL_INLINE constexpr int col(int w) const {
    return compiling_for_gpu ? min(left + w * col_spacing, last_col) : left + w * Run::length;
  }
  SHOAL_INLINE constexpr Range<> valid(int w) const {
    return {col(w), w + 1 < Width || Run::length == 1 ? col(w) + Run::length : last_col + 1};
  }
  SHOAL_INLINE constexpr bool is_repeat(int r, int w) const {
    return top + r * row_spacing > last_row || left + w * col_spacing > last_col;
  }
};

template <Part Where, class Left, class Right, class Matrix>
struct Product {
  using T = typename Matrix::Element;
  static constexpr Part part = Where;

  NumberOf<T> alpha;
  Left X;
  Right Y;
  NumberOf<T> beta;
  Matrix C;

  template <class Run, int Height, int Width, bool Fits = false, int Unroll = 0>
  SHOAL_INLINE constexpr void tile(int top, int row_spacing, int left, int col_spacing) const {
    TilePlaces<Run, Width, Fits> at{top,  row_spacing, C.rows().end - 1,
                                    left, col_spacing, C.cols().end - 1};

    // As in BLAS, a factor of zero means that the operand is not read.
    typename Run::Values minus_sum[Height][Width]{};
    if (!is_zero(alpha)) {
      for_each_unrolled<Unroll>(X.cols(), [&](int k) {
        typename Run::Factor y[Width];
        repeat<Width>([&](int w) { y[w] = Run::kept(Run::factor(Y, k, at.col(w), at.valid(w))); });
        // A GPU starts all its loads before it waits for one. A CPU has no registers for that.
        T early[Height]{};
        if constexpr (compiling_for_gpu) repeat<Height>([&](int r) { early[r] = X(at.row(r), k); });
        repeat<Height>([&](int r) {
          const T x = compiling_for_gpu ? early[r] : T(X(at.row(r), k));
          repeat<Width>([&](int w) { minus_sum[r][w] = Run::subtract(minus_sum[r][w], x, y[w]); });
        });
      });
    }
    finish<Run>(minus_sum, at);
  }

  template <class Run, int Height, int Width, class Places>
  SHOAL_INLINE constexpr void finish(typename Run::Values (&minus_sum)[Height][Width],
                                     const Places& at) const {
    // A CPU stores a repeat again, which is cheaper than a test. On a GPU it is another thread's.
    const auto for_stored_runs = [&](const auto& visit) {
      repeat<Height>([&](int r) {
        repeat<Width>([&](int w) {
          if (compiling_for_gpu && at.is_repeat(r, w)) return;
          const int j = at.col(w);
          const Range<> valid = columns_in_part(Where, at.row(r), at.valid(w));
          if (Where == Part::all || (valid.begin < j + Run::length && j < valid.end))
            visit(minus_sum[r][w], at.row(r), j, valid);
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
