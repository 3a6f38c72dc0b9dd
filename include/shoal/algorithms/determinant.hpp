#pragma once

#include <shoal/algorithms/givens.hpp>
#include <shoal/algorithms/lu.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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

// A zero that carries a derivative cannot be passed over, nor divided by. Complete pivoting leaves
// zeros for last. Two rows of them have a formula, and more have no first or second derivative.
template <class Executor, class Matrix>
  requires IsUserScalar<typename Matrix::Element>
SHOAL_INLINE auto determinant_by_elimination(const Executor& exec, const Matrix& A) {
  using T = typename Matrix::Element;
  LongProduct<T> result;
  for (int k = 0; k < A.rows().end; ++k) {
    const auto heaviest_in = [&](int j) {
      return Serial{}.heaviest_row(A.rows().from(k), [&](int i) { return abs(A(i, j)); });
    };
    const int q =
        Serial{}.heaviest_row(A.cols().from(k), [&](int j) { return abs(A(heaviest_in(j), j)); });
    const int p = heaviest_in(q);
    const T pivot = A(p, q);
    // Lanes that hold different matrices go through the same syncs.
    const bool is_last_pair = is_zero(pivot) && k + 2 == A.rows().end;
    const T factor = is_last_pair ? A(k, k) * A(k + 1, k + 1) - A(k, k + 1) * A(k + 1, k) : pivot;
    result.multiply(factor);
    result.negate_unless((p == k) == (q == k));
    exec.sync();
    exec.exchange(k, p, A, A.cols().from(k));
    exec.exchange(k, q, transpose(A), A.rows().from(k));
    exec.for_all(A.rows().after(k), [&](int i) {
      if (is_last_pair) A(i, i) = T(1);
      else if (!is_zero(pivot)) subtract_row(A, i, A.cols().after(k), A(i, k) / pivot, k);
    });
  }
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
