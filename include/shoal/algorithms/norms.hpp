// Sums and norms. A sum is taken by each worker for itself, so it does not depend on the team.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/detail/scaling.hpp>

namespace shoal::detail {

// Calls add(part, i) for each index below the length. Four partial sums keep a processor's adders
// busy.
template <class Add>
SHOAL_INLINE constexpr void in_four_parts(int length, const Add& add) {
  int i = 0;
  for (; i + 4 <= length; i += 4) repeat<4>([&](int part) { add(part, i + part); });
  repeat<3>([&](int part) {
    if (i + part < length) add(part, i + part);
  });
}

template <class T>
SHOAL_INLINE constexpr T total(const T (&sums)[4]) {
  return plus(plus(sums[0], sums[1]), plus(sums[2], sums[3]));
}

template <class Left, class Right>
SHOAL_INLINE constexpr auto sum_of_products(const Left& x, const Right& y) {
  using T = typename Right::Element;
  T sums[4]{};
  in_four_parts(y.rows().size(),
                [&](int part, int i) { sums[part] = plus_product(sums[part], T(x(i)), T(y(i))); });
  return total(sums);
}

template <class Matrix, class Rows>
SHOAL_INLINE constexpr auto column_two_norm(const Matrix& A, Rows rows, int j) {
  using Real = RealOf<typename Matrix::Element>;
  return root_of_squares<Real>([&](const auto& scale) {
    Real sum(0);
    for_each(rows, [&](int i) { sum = plus_square(sum, scale(A(i, j))); });
    return sum;
  });
}

template <class Matrix>
SHOAL_INLINE constexpr auto frobenius_norm(const Matrix& A) {
  using Real = RealOf<typename Matrix::Element>;
  return root_of_squares<Real>([&](const auto& scale) {
    Real sums[4]{};
    const auto add_columns = [&](const auto& lines) {
      for_each(lines.cols(), [&](int j) {
        in_four_parts(lines.rows().size(), [&](int part, int i) {
          sums[part] = plus_square(sums[part], scale(lines(i, j)));
        });
      });
    };
    if (A.is_row_major()) add_columns(transpose(A));
    else add_columns(A);
    return total(sums);
  });
}

// The largest sum of moduli in a column. A strict triangle has a unit diagonal.
template <Part Where = Part::all, class Executor, class Matrix>
SHOAL_INLINE constexpr auto largest_column_sum(const Executor& exec, const Matrix& A) {
  return exec.greatest(A.cols(), [&](int j) {
    RealOf<typename Matrix::Element> sum(is_strict(Where) ? 1 : 0);
    for_each(columns_in_part(transposed_part(Where), j, A.rows()),
             [&](int i) { sum += modulus(A(i, j)); });
    return sum;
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

}  // namespace shoal::detail
