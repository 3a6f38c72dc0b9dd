// C -= X Y for a short inner dimension: the update in which the factorizations spend their time.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/execution/runs.hpp>
#include <shoal/execution/workers.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A worker keeps `depth` rows and `width` runs of Y in registers while it goes down C.
struct ProductTile {
  int depth;
  int width;
};

template <class Workers, class T>
inline constexpr ProductTile product_tile = [] {
  constexpr int parts = Complex<T> ? 2 : 1;
  constexpr int spare_registers = simd_bytes == 64 ? 16 : 8;
  if constexpr (!compiling_for_gpu) {
    constexpr int depth = has_simd_runs<T> && spare_registers == 16 ? 8 : 4;
    return ProductTile{depth, spare_registers / depth / parts};
  } else if constexpr (requires { Workers::panel_width; }) {
    return ProductTile{Workers::panel_width, Workers::panel_width * sizeof(T) <= 128 ? 2 : 1};
  } else {
    return ProductTile{4, (std::same_as<Workers, OneThread> ? 4 : 2) / parts};
  }
}();

template <Part Where, class Run, class Workers, class Matrix, class Left, class Right, class Inner>
SHOAL_INLINE constexpr void subtract_in_strips(Workers workers, Matrix C, Range<> rows,
                                               Range<> cols, Left X, Right Y, Inner k) {
  using T = typename Matrix::Element;
  constexpr int width = product_tile<Workers, T>.width;
  const int runs = (cols.size() + width - 1) / width;
  const auto along = workers.inner(runs);
  const auto down = workers.outer(runs);
  const int spacing = along.count * Run::length;

  for (int start = cols.begin; start < cols.end; start += width * spacing) {
    const Range<> strip{start, start + width * spacing};
    const auto for_runs_in = [&](Range<> valid, const auto& visit) {
      repeat<width>([&](int w) {
        const int j = start + along.rank * Run::length + w * spacing;
        const bool has_begun =
            Where == Part::all || is_lower(Where) || valid.begin < j + Run::length;
        if (has_begun && j < valid.end) visit(w, j);
      });
    };

    typename Run::Factor y[Inner::count][width]{};
    for_runs_in(cols, [&](int w, int j) {
      repeat<Inner::count>([&](int d) { y[d][w] = Run::factor(Y, k[d], j, cols); });
    });

    const Range<> rows_met = is_lower(Where)      ? rows.from(max(rows.begin, strip.begin))
                             : Where == Part::all ? rows
                                                  : rows.before(min(rows.end, strip.end));
    down.share(rows_met, [&](int i) {
      const Range<> valid = columns_in_part(Where, i, cols);
      const auto update = [&](Range<> columns) {
        T x[Inner::count];
        typename Run::Values c[width]{};
        repeat<Inner::count>([&](int d) { x[d] = X(i, k[d]); });
        // All loads come before the stores, which the compiler could not move them past.
        for_runs_in(columns, [&](int w, int j) { c[w] = Run::load(C, i, j, columns); });
        const auto subtract = [&](int w) {
          repeat<Inner::count>([&](int d) { c[w] = Run::subtract(c[w], x[d], y[d][w]); });
        };
        // A GPU interleaves the runs only if no test stands between them.
        if constexpr (compiling_for_gpu) repeat<width>(subtract);
        for_runs_in(columns, [&](int w, int j) {
          if constexpr (!compiling_for_gpu) subtract(w);
          Run::store(C, i, j, columns, c[w]);
        });
      };
      // For a whole strip the tests fold away.
      if (!compiling_for_gpu && valid.begin <= strip.begin && strip.end <= valid.end) update(strip);
      else update(valid);
    });
  }
}

// For vectors, for matrices in registers, and for rows too short to repay strips.
template <Part Where, class Workers, class Matrix, class Rows, class Cols, class Left, class Right,
          class Inner>
SHOAL_INLINE constexpr void subtract_by_columns(const Workers& workers, const Matrix& C, Rows rows,
                                                Cols cols, const Left& X, const Right& Y, Inner k) {
  using T = typename Matrix::Element;
  for_each(cols, [&](int j) {
    T y[Inner::count];
    repeat<Inner::count>([&](int d) { y[d] = Y(k[d], j); });
    workers.share(columns_in_part(transposed_part(Where), j, rows), [&](int i) {
      T c = C(i, j);
      repeat<Inner::count>([&](int d) { c = minus_product(c, T(X(i, k[d])), y[d]); });
      C(i, j) = c;
    });
  });
}

// A function of its own, because nvcc cannot evaluate this lambda at compile time inside another.
template <Part Where, class Run, class Workers, class Matrix, class Left, class Right, class Inner>
SHOAL_INLINE constexpr void call_strips(const Workers& workers, const Matrix& C, Range<> rows,
                                        Range<> cols, const Left& X, const Right& Y, Inner k) {
  out_of_line([=] { subtract_in_strips<Where, Run>(workers, C, rows, cols, X, Y, k); });
}

// Picks the loop that suits C's layout and size.
template <Part Where, class Workers, class Matrix, class Rows, class Cols, class Left, class Right,
          class Inner>
SHOAL_INLINE constexpr void subtract_product(const Workers& workers, const Matrix& C, Rows rows,
                                             Cols cols, const Left& X, const Right& Y, Inner k) {
  using T = typename Matrix::Element;
  constexpr Part flipped = transposed_part(Where);
  const Range<> all_rows{rows.begin, rows.end};
  const Range<> all_cols{cols.begin, cols.end};
  const auto along_rows = [&]<class Run>(Run) {
    call_strips<Where, Run>(workers, C, all_rows, all_cols, X, Y, k);
  };
  const auto along_columns = [&]<class Run>(Run) {
    call_strips<flipped, Run>(workers, transpose(C), all_cols, all_rows, transpose(Y), transpose(X),
                              k);
  };
  const auto plainly = [&] { subtract_by_columns<Where>(workers, C, rows, cols, X, Y, k); };

  if constexpr (Cols::capacity != unbounded) {
    plainly();
  } else if (rows.size() <= 0 || cols.size() <= 0) {
    return;
  } else if constexpr (compiling_for_gpu) {
    // Neighbouring lanes go along the unit stride.
    if constexpr (!std::same_as<Workers, OneThread>) {
      if (!C.is_row_major()) return along_columns(ElementRun<T, true>{});
    }
    along_rows(ElementRun<T>{});
  } else {
    if constexpr (has_simd_runs<T>) {
      // In a small matrix the next step's loads would stall on the masked stores.
      if (!in_constant_expression() && (Inner::count > 1 || max(rows.size(), cols.size()) >= 16)) {
        if (C.col_stride == 1) return along_rows(SimdRun<T>{});
        if (C.row_stride == 1) return along_columns(SimdRun<T>{});
      }
    }
    if constexpr (Inner::count > 1 || !std::derived_from<Workers, OneThread>) {
      along_rows(ElementRun<T>{});
    } else if (C.is_row_major() && (Where != Part::all || cols.size() > 3)) {
      subtract_by_columns<flipped>(workers, transpose(C), cols, rows, transpose(Y), transpose(X),
                                   k);
    } else {
      plainly();
    }
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
