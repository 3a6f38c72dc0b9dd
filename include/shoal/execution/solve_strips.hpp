// Substitution by workers that each own some columns of B, and so never wait for each other. A
// worker takes a tile of rows through all earlier steps in registers, in the order of those steps.
#pragma once

#include <shoal/detail/divisor.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/detail/stack.hpp>
#include <shoal/execution/runs.hpp>
#include <shoal/execution/turns.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Some neighbouring rows of a triangle. Those before turn `first` lie outside it.
template <Part Triangle, int Height, class Matrix>
class SolveTile {
  using T = typename Matrix::Element;
  static constexpr Direction way = is_lower(Triangle) ? Direction::forward : Direction::backward;
  static constexpr int divisors = is_strict(Triangle) ? 0 : Height;

 public:
  // The tile ends after `end` steps.
  SHOAL_INLINE constexpr SolveTile(const Matrix& A, int end)
      : A_(A),
        rows_{is_lower(Triangle) ? end - Height : A.rows().end - end},
        first_(max(Height - end, 0)) {
    repeat_from<divisors>(first_, [&](int d) {
      inverses_[d] = diagonal(d);
      if (any(!is_ordinary(diagonal(d)))) [[unlikely]] {
        needs_scaling_ = true;
        inverses_[d] = scaled(diagonal(d), ordinary_scale(diagonal(d)));
      }
      inverses_[d] = reciprocal(inverses_[d]);
    });
  }

  // In the runs that start at the given columns. Two of them may be the same.
  template <class Run, int Width, class RightHandSides>
  SHOAL_INLINE constexpr void solve(const RightHandSides& B, const int (&starts)[Width]) const {
    const Range<> cols{0, B.cols().end};
    const int last = A_.rows().end - 1;
    typename Run::Values x[Height][Width]{};
    typename Run::Factor known[Width]{};

    repeat_from<Height>(first_, [&](int d) {
      repeat<Width>([&](int w) { x[d][w] = Run::load(B, rows_[d], starts[w], cols); });
    });
    for_each_unrolled<(Width * sizeof(T) <= 8 ? 4 : 2)>(
        Range<>{0, is_lower(Triangle) ? rows_.begin : last + 1 - rows_.end()}, [&](int step) {
          const int k = is_lower(Triangle) ? step : last - step;
          repeat<Width>([&](int w) { known[w] = Run::kept(Run::factor(B, k, starts[w], cols)); });
          eliminate<Run>(x, 0, k, known);
        });
    repeat_from<Height>(first_, [&](int d) {
      repeat<Width>([&](int w) { known[w] = Run::as_factor(x[d][w] = divided<Run>(x[d][w], d)); });
      eliminate<Run>(x, d + 1, rows_[d], known);
    });
    repeat_from<Height>(first_, [&](int d) {
      repeat<Width>([&](int w) { Run::store(B, rows_[d], starts[w], cols, x[d][w]); });
    });
  }

 private:
  SHOAL_INLINE constexpr T diagonal(int d) const { return A_(rows_[d], rows_[d]); }

  template <class Run, class Values>
  SHOAL_INLINE constexpr Values divided(Values x, [[maybe_unused]] int d) const {
    if constexpr (divisors > 0) {
      if (needs_scaling_) [[unlikely]]
        x = Run::scale(x, ordinary_scale(diagonal(d)));
      x = Run::times(inverses_[d], x);
    }
    return x;
  }

  // Takes unknown k out of the tile's rows from the given turn on.
  template <class Run, class Values, class Factor, int Width>
  SHOAL_INLINE constexpr void eliminate(Values (&x)[Height][Width], int turn, int k,
                                        const Factor (&known)[Width]) const {
    repeat_from<Height>(turn, [&](int d) {
      const T a = A_(rows_[d], k);
      repeat<Width>([&](int w) { x[d][w] = Run::subtract(x[d][w], a, known[w]); });
    });
  }

  Matrix A_;
  Consecutive<Height, way> rows_;
  int first_;
  bool needs_scaling_ = false;
  T inverses_[Height]{};
};

// The short tile comes first, where it has no earlier steps.
template <Part Triangle, class Run, int Height, int Width, class Workers, class Matrix,
          class RightHandSides>
SHOAL_INLINE constexpr void solve_in_strips(Workers workers, Matrix A, RightHandSides B) {
  const int n = A.rows().end;
  const int runs = (B.cols().end + Run::length - 1) / Run::length;
  const int strips = (compiling_for_gpu ? runs + Width - 1 : runs) / Width;
  SHOAL_NO_UNROLL
  for (int end = (n + Height - 1) % Height + 1; end <= n; end += Height) {
    SolveTile<Triangle, Height, Matrix> tile(A, end);
    workers.share(Range<>{0, strips}, [&](int strip) {
      int starts[Width]{};
      repeat<Width>([&](int w) { starts[w] = min(strip * Width + w, runs - 1) * Run::length; });
      tile.template solve<Run>(B, starts);
    });
    if constexpr (Width > 1 && !compiling_for_gpu) {
      workers.share(Range<>{strips * Width, runs}, [&](int run) {
        const int starts[] = {run * Run::length};
        tile.template solve<Run>(B, starts);
      });
    }
  }
}

#if !defined(SHOAL_GPU_PASS)

inline constexpr int most_transposed_rows = 256;

template <Part Triangle, class Workers, class Matrix, class RightHandSides>
SHOAL_INLINE void solve_in_simd_runs(const Workers& workers, const Matrix& A,
                                     const RightHandSides& B) {
  out_of_line(
      [=] { solve_in_strips<Triangle, SimdRun<typename Matrix::Element>, 8, 1>(workers, A, B); });
}

// Contiguous columns are solved in a transposed copy, a register's width of them at a time.
template <Part Triangle, class Workers, class Matrix, class RightHandSides>
SHOAL_INLINE void solve_transposed_strips(Workers workers, Matrix A, RightHandSides B) {
  using T = typename Matrix::Element;
  constexpr int width = simd::width<T>;
  const int n = B.rows().end;
  alignas(simd_bytes) T entries[most_transposed_rows * width];
  const auto copy = matrix_ref(entries, Size{n}, Size{width}, Size{width}, Fixed<1>{});

  workers.share(Range<>{0, int(divide_up(B.cols().end, width))}, [&](int strip) {
    const auto at = [&](int i, int e) { return &B(i, min(strip * width + e, B.cols().end - 1)); };
    simd::Register<T> square[width];
    for (int i = 0; i < n; i += width) {
      repeat<width>([&](int e) { square[e] = simd::load_some({0, min(n - i, width)}, at(i, e)); });
      simd::transpose<T>(square);
      repeat<width>([&](int e) { simd::store(&copy(i + e, 0), square[e]); });
    }
    solve_in_simd_runs<Triangle>(OneThread{}, A, copy);
    for (int i = 0; i < n; i += width) {
      repeat<width>([&](int e) { square[e] = simd::load(&copy(i + e, 0)); });
      simd::transpose<T>(square);
      repeat<width>([&](int e) { simd::store_some({0, min(n - i, width)}, at(i, e), square[e]); });
    }
  });
}

#endif

// Picks the runs and the tile that suit B's layout and the registers.
template <Part Triangle, class Workers, class Matrix, class RightHandSides>
SHOAL_INLINE constexpr void solve_own_columns(const Workers& workers, const Matrix& A,
                                              const RightHandSides& B) {
  using T = typename Matrix::Element;
  constexpr bool is_vector = decltype(B.cols())::capacity == 1;
#if !defined(SHOAL_GPU_PASS)
  if constexpr (has_simd_runs<T> && !is_vector) {
    if (!in_constant_expression() && B.cols().end > 1) {
      if (B.col_stride == 1)
        return solve_in_simd_runs<Triangle>(workers, A, with_contiguous_rows(B));
      if constexpr (!Complex<T>) {
        if (B.row_stride == 1 && B.rows().end <= most_transposed_rows && B.cols().end > 2)
          return with_large_frame<most_transposed_rows * simd_bytes>(
              [=] { solve_transposed_strips<Triangle>(workers, A, B); });
      }
    }
  }
#endif
  constexpr bool is_alone = !compiling_for_gpu || std::same_as<Workers, OneThread>;
  constexpr int most = (compiling_for_gpu || simd_bytes == 64 ? 4 : 2) / (Complex<T> ? 2 : 1);
  constexpr int width = is_vector || !is_alone || has_simd_runs<T> || IsUserScalar<T> ? 1 : most;
  constexpr int height = width == 1 && std::floating_point<T> && !compiling_for_gpu ? 8 : 4;
  out_of_line([=] { solve_in_strips<Triangle, ElementRun<T>, height, width>(workers, A, B); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
