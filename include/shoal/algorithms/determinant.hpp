#pragma once

#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/lu.hpp>

namespace shoal::detail {

// A product that keeps its own exponent, and so cannot overflow or underflow on the way.
template <class T>
class LongProduct {
  using Real = RealOf<T>;

 public:
  SHOAL_INLINE constexpr void multiply(const T& factor) {
    fraction_ = moderated(product(fraction_, moderated(factor)));
  }

  template <class Mask>
  SHOAL_INLINE constexpr void negate_unless(const Mask& condition) {
    fraction_ = select(condition, fraction_, negated(fraction_));
  }

  SHOAL_INLINE constexpr T value() const {
    constexpr int step = moderate_exponent<Real>;
    T result = fraction_;
    // Past this many steps, any fraction has become infinite or zero.
    Real left = max(min(exponent_, Real(20 * step)), Real(-20 * step));
    while (any(!is_zero(left))) {
      result = scaled(result, select(is_zero(left), Real(1),
                                     select(left < Real(0), two_to_the<Real, -step>(),
                                            two_to_the<Real, step>())));
      left -= max(min(left, Real(step)), Real(-step));
    }
    return result;
  }

  SHOAL_INLINE constexpr SignAndLog<T> logarithm() const {
    const auto [phase, length] = polar_form(fraction_);
    const T sign = select(is_finite(fraction_), phase, nan_element<T>());
    return {select(is_zero(length), as_element<T>(0), sign),
            log(length) + exponent_ * Real(log_of_two<ScalarOf<T>>)};
  }

 private:
  SHOAL_INLINE constexpr T moderated(const T& x) {
    if (!any(!is_moderate(largest_part(x)))) [[likely]]
      return x;
    const PowerOfTwo<Real> power = moderating_power(one_if_zero(largest_part(x)));
    exponent_ -= power.exponent;
    return scaled(x, power.factor);
  }

  T fraction_ = as_element<T>(1);
  Real exponent_{0};
};

template <class Matrix>
SHOAL_INLINE constexpr auto diagonal_product(const Matrix& A) {
  LongProduct<typename Matrix::Element> result;
  for_each(A.rows(), [&](int k) { result.multiply(A(k, k)); });
  return result;
}

// By pivoted elimination, which overwrites A.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto determinant_by_elimination(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  RealOf<T> sign(1);
  factor_lu(exec, A, [&](auto& executor, const auto& a, auto cols, const auto& b, int k) {
    sign = select(partial_pivoting()(executor, a, cols, b, k) == IndexOf<T>(k), sign, -sign);
  });
  auto result = diagonal_product(A);
  result.negate_unless(RealOf<T>(0) < sign);
  return result;
}

}  // namespace shoal::detail
