#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::detail {

// B = alpha A B, for the given triangle of A. A strict triangle has a unit diagonal. Rows go in the
// order in which each needs only those that are still unchanged.
template <Part Triangle, class Executor, class Matrix, class Target>
SHOAL_INLINE constexpr void multiply_by_triangle(const Executor& exec, const NumberOf<typename Target::Element>& alpha, const Matrix& A, const Target& B) {
  using T = typename Target::Element;
  exec.for_all(B.cols(), [&](int j) {
    for_each<is_lower(Triangle) ? Direction::backward : Direction::forward>(A.rows(), [&](int i) {
      T sum = is_strict(Triangle) ? B(i, j) : T{};
      for_each(columns_in_part(Triangle, i, A.cols()), [&](int k) { sum = plus_product(sum, T(A(i, k)), B(k, j)); });
      B(i, j) = is_zero(alpha) ? T{} : product(as_element<T>(alpha), sum);
    });
  });
}

}  // namespace shoal::detail
