// A run is what one worker takes of a row at a time: a single element, or on a CPU a SIMD register
// of neighbouring ones. Each operation touches only those of its columns that lie in `valid`.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/simd.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The factors of a transposed product go back in their order, on which complex rounding depends.
template <class T, bool Transposed = false>
struct ElementRun {
  static constexpr int length = 1;
  using Values = T;
  using Factor = T;

  template <class Matrix>
  SHOAL_INLINE static constexpr T load(const Matrix& A, int i, int j, Range<>) {
    return A(i, j);
  }
  template <class Matrix>
  SHOAL_INLINE static constexpr void store(const Matrix& A, int i, int j, Range<>,
                                           const T& values) {
    A(i, j) = values;
  }
  template <class Matrix>
  SHOAL_INLINE static constexpr T factor(const Matrix& Y, int i, int j, Range<>) {
    return Y(i, j);
  }
  SHOAL_INLINE static constexpr T kept(const T& factor) { return factor; }
  SHOAL_INLINE static constexpr T as_factor(const T& values) { return values; }
  SHOAL_INLINE static constexpr T scale(const T& values, const RealOf<T>& by) {
    return scaled(values, by);
  }
  SHOAL_INLINE static constexpr T times(const T& x, const T& y) { return product(x, y); }
  SHOAL_INLINE static constexpr T subtract(const T& c, const T& x, const T& y) {
    return Transposed ? minus_product(c, y, x) : minus_product(c, x, y);
  }
};

// Calls visit(j, valid) for each run in the columns. Only the last one needs a mask.
template <class Run, class Visit>
SHOAL_INLINE constexpr void for_each_run(Range<> cols, const Visit& visit) {
  int j = cols.begin;
  for (; j + Run::length <= cols.end; j += Run::length) visit(j, Range<>{j, j + Run::length});
  if (j < cols.end) visit(j, cols);
}

// Whether SimdRun exists for T in this compiler pass.
template <class T>
inline constexpr bool has_simd_runs = !compiling_for_gpu && IsBuiltIn<T>;

template <class T>
struct SimdRun;

#if !defined(SHOAL_GPU_PASS)

// For a matrix whose rows are contiguous. Complex numbers stay interleaved.
template <class T>
struct SimdRun {
  using Real = RealOf<T>;
  using Values = simd::Register<Real>;
  static constexpr int parts = Complex<T> ? 2 : 1;
  static constexpr int length = simd::width<Real> / parts;

  // The values y, and if they are complex also i y.
  struct Factor {
    Values times[parts];
  };

  template <class Matrix>
  SHOAL_INLINE static Values load(const Matrix& A, int i, int j, Range<> valid) {
    return simd::load_some(lanes(j, valid), reinterpret_cast<const Real*>(&A(i, j)));
  }

  template <class Matrix>
  SHOAL_INLINE static void store(const Matrix& A, int i, int j, Range<> valid, Values values) {
    simd::store_some(lanes(j, valid), reinterpret_cast<Real*>(&A(i, j)), values);
  }

  template <class Matrix>
  SHOAL_INLINE static Factor factor(const Matrix& Y, int i, int j, Range<> valid) {
    return as_factor(gather(Y, i, j, valid));
  }

  SHOAL_INLINE static Factor kept(Factor y) {
    y.times[0] = simd::kept_in_register<Real>(y.times[0]);
    return y;
  }

  SHOAL_INLINE static Values scale(Values values, Real by) { return values * by; }

  SHOAL_INLINE static Factor as_factor(Values y) {
    if constexpr (Complex<T>) {
      const Values swapped = simd::swap_neighbours<Real>(y);
      return {{y, (simd::lane_numbers<Real>() & 1) ? swapped : -swapped}};
    } else {
      return {{y}};
    }
  }

  SHOAL_INLINE static Values times(const T& x, Values y) {
    const Values values = y * real_part(x);
    if constexpr (Complex<T>)
      return simd::minus_product<Real>(values, -x.imag() - Values{}, as_factor(y).times[1]);
    else return values;
  }

  SHOAL_INLINE static Values subtract(Values c, const T& x, const Factor& y) {
    const auto step = [&](Real by, Values values) {
      c = simd::minus_product<Real>(c, by - Values{}, values);
    };
    step(real_part(x), y.times[0]);
    if constexpr (Complex<T>) step(x.imag(), y.times[1]);
    return c;
  }

 private:
  SHOAL_INLINE static Range<> lanes(int j, Range<> valid) {
    return {max(valid.begin - j, 0) * parts, min(valid.end - j, length) * parts};
  }

  template <class Matrix>
  SHOAL_INLINE static Values gather(const Matrix& Y, int i, int j, Range<> valid) {
    if constexpr (requires { Y.col_stride; }) {
      if (Y.col_stride == 1) return load(Y, i, j, valid);
    }
    Values y{};
    repeat<length>([&](int e) {
      const T entry = Y(i, min(j + e, valid.end - 1));
      y[e * parts] = real_part(entry);
      if constexpr (Complex<T>) y[e * parts + 1] = entry.imag();
    });
    return y;
  }
};

// Minus the products of some real rows of X with the one row of y. The lanes of a register share
// each sum.
template <class Left, class RowAt, class Right, class T, int Height>
SHOAL_INLINE void minus_dots(const Left& X, const RowAt& row_at, const Right& y, Range<> inner,
                             T (&result)[Height]) {
  using Run = SimdRun<T>;
  typename Run::Values sums[Height]{};
  for_each_run<Run>(inner, [&](int k, Range<> valid) {
    const auto factor = Run::load(y, 0, k, valid);
    repeat<Height>([&](int r) {
      sums[r] = simd::minus_product<T>(sums[r], Run::load(X, row_at(r), k, valid), factor);
    });
  });
  repeat<Height>([&](int r) { result[r] = simd::sum_of_lanes<T>(sums[r]); });
}

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
