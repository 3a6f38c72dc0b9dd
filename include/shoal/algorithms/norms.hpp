// Sums and norms. A sum is taken by each worker for itself, so it does not depend on the team.
#pragma once

#include <shoal/detail/pack.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/detail/scaling.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/detail/sums.hpp>
#include <shoal/execution/runs.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Calls add(part, i) for each index. Four partial sums keep a processor's adders busy.
template <class Indices, class Add>
SHOAL_INLINE constexpr void in_four_parts(Indices indices, const Add& add) {
  int i = indices.begin;
  for (; i + 4 <= indices.end; i += 4) repeat<4>([&](int part) { add(part, i + part); });
  repeat<3>([&](int part) {
    if (i + part < indices.end) add(part, i + part);
  });
}

template <class T>
SHOAL_INLINE constexpr T total(const T (&sums)[4]) {
  return plus(plus(sums[0], sums[1]), plus(sums[2], sums[3]));
}

template <class Left, class Right>
SHOAL_INLINE constexpr auto sum_of_products(const Left& x, const Right& y) {
  using T = typename Right::Element;
  return sum_over<4>(y.rows(), [&](auto rows) {
    T sums[4]{};
    in_four_parts(
        rows, [&](int part, int i) { sums[part] = plus_product(sums[part], T(x(i)), T(y(i))); });
    return total(sums);
  });
}

template <class Matrix, class Rows>
SHOAL_INLINE constexpr auto column_two_norm(const Matrix& A, Rows rows, int j) {
  using Real = RealOf<typename Matrix::Element>;
  return root_of_squares<Real>([&](const auto& add) {
    Real sum(0);
    for_each(rows, [&](int i) { sum = add(sum, A(i, j)); });
    return sum;
  });
}

template <class Matrix, class Rows, class Cols, class Add>
SHOAL_INLINE constexpr auto sum_of_squares(const Matrix& A, Rows rows, Cols cols, const Add& add) {
  using T = typename Matrix::Element;
#if !defined(SHOAL_GPU_PASS)
  if constexpr (IsBuiltIn<T> && Rows::capacity == unbounded) {
    if (!in_constant_expression() && A.row_stride == 1 && rows.size() >= 4) {
      using Lanes = Pack<RealOf<T>>;
      Lanes sums[2]{};
      for_each(cols, [&](int j) {
        for_each_run<SimdRun<T>>(rows, [&](int i, Range<> valid) {
          sums[0] = std::exchange(sums[1],
                                  add(sums[0], Lanes(SimdRun<T>::load(transpose(A), j, i, valid))));
        });
      });
      return simd::sum_of_lanes<RealOf<T>>((addable(sums[0]) + addable(sums[1])).lanes);
    }
  }
#endif
  RealOf<T> sums[4]{};
  for_each(cols, [&](int j) {
    in_four_parts(rows, [&](int part, int i) { sums[part] = add(sums[part], A(i, j)); });
  });
  repeat<4>([&](int part) { sums[part] = addable(sums[part]); });
  return total(sums);
}

template <class Matrix>
SHOAL_INLINE constexpr auto frobenius_norm(const Matrix& A) {
  using Real = RealOf<typename Matrix::Element>;
  const auto down_columns = [](const auto& M) {
    return root_of_squares<Real>([&](const auto& add) {
      constexpr int most_entries = 4 * longest_chain;
      if (Size{M.rows().size()} * M.cols().size() <= most_entries)
        return sum_of_squares(M, M.rows(), M.cols(), add);
      CompensatedSum<Real> sum;
      for_each_piece(M.rows(), most_entries, [&](Range<> rows) {
        for_each_piece(M.cols(), most_entries / rows.size(),
                       [&](Range<> cols) { sum.add(sum_of_squares(M, rows, cols, add)); });
      });
      return sum.value();
    });
  };
  if constexpr (Unrolled<Matrix> || compiling_for_gpu) {
    return A.is_row_major() ? down_columns(transpose(A)) : down_columns(A);
  } else {
    auto lines = either(A.is_row_major(), transpose(with_plain_strides(A)), with_plain_strides(A));
    if (are_dense_alike(lines))
      lines = resized(lines, lines.row_extent * lines.col_extent, Size{1});
    return down_columns(lines);
  }
}

// The largest sum of moduli in a column. A strict triangle has a unit diagonal.
template <Part Where = Part::all, class Executor, class Matrix>
SHOAL_INLINE constexpr auto largest_column_sum(const Executor& exec, const Matrix& A) {
  using Real = RealOf<typename Matrix::Element>;
  return exec.greatest(A.cols(), [&](int j) {
    const Real stored =
        sum_over(columns_in_part(transposed_part(Where), j, A.rows()), [&](auto rows) {
          Real sum(0);
          for_each(rows, [&](int i) { sum += modulus(A(i, j)); });
          return sum;
        });
    return is_strict(Where) ? stored + Real(1) : stored;
  });
}

template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto largest_modulus(const Executor& exec, const Matrix& A) {
  return exec.greatest(A.rows(), [&](int i) {
    RealOf<typename Matrix::Element> largest(0);
    for_each(A.cols(), [&](int j) { largest = max_or_nan(largest, modulus(A(i, j))); });
    return largest;
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
