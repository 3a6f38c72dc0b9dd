// Sums and norms. A sum is taken by each worker for itself, so it does not depend on the team.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/detail/scaling.hpp>

namespace shoal::detail {

template <class Left, class Right>
SHOAL_INLINE constexpr auto sum_of_products(const Left& x, const Right& y) {
  using T = typename Right::Element;
  // Four partial sums keep a processor's adders busy.
  T sums[4]{};
  const int length = y.rows().size();
  const auto add = [&](int part, int i) { sums[part] = plus_product(sums[part], T(x(i)), T(y(i))); };
  int i = 0;
  for (; i + 4 <= length; i += 4) repeat<4>([&](int part) { add(part, i + part); });
  repeat<3>([&](int part) {
    if (i + part < length) add(part, i + part);
  });
  return plus(plus(sums[0], sums[1]), plus(sums[2], sums[3]));
}

template <class Matrix, class Rows>
SHOAL_INLINE constexpr auto column_two_norm(const Matrix& A, Rows rows, int j) {
  return root_of_squares<RealOf<typename Matrix::Element>>([&](const auto& visit) { for_each(rows, [&](int i) { visit(A(i, j)); }); });
}

template <class Matrix>
SHOAL_INLINE constexpr auto frobenius_norm(const Matrix& A) {
  return root_of_squares<RealOf<typename Matrix::Element>>([&](const auto& visit) {
    for_each(A.rows(), [&](int i) { for_each(A.cols(), [&](int j) { visit(A(i, j)); }); });
  });
}

// The largest sum of moduli in a column. A strict triangle has a unit diagonal.
template <Part Where = Part::all, class Executor, class Matrix>
SHOAL_INLINE constexpr auto largest_column_sum(const Executor& exec, const Matrix& A) {
  return exec.greatest(A.cols(), [&](int j) {
    RealOf<typename Matrix::Element> sum(is_strict(Where) ? 1 : 0);
    for_each(columns_in_part(transposed_part(Where), j, A.rows()), [&](int i) { sum += modulus(A(i, j)); });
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
