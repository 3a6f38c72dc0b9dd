// Tridiagonal matrices, as vectors of their diagonals. These are recurrences for one worker, and
// they carry their state in registers.
#pragma once

#include <shoal/algorithms/status.hpp>
#include <shoal/detail/divisor.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Step k of the elimination, as it acts on entries k and k + 1 of a column.
template <class T>
struct TridiagonalStep {
  MaskOf<T> exchanges;
  T multiplier;

  // Returns the finished entry k, and leaves entry k + 1 in `carried`.
  SHOAL_INLINE constexpr T apply(T& carried, const T& next) const {
    const T top = select(exchanges, next, carried);
    carried = minus_product(select(exchanges, carried, next), multiplier, top);
    return top;
  }
};

// LU with partial pivoting. U goes to d, above and fill, and on_step(k, step) gets L. A zero pivot
// is reported and passed over. `fill` may be `below`.
template <class Vector, class Diagonal, class Above, class Fill, class OnStep>
SHOAL_INLINE constexpr auto eliminate_tridiagonal(const Vector& below, const Diagonal& d,
                                                  const Above& above, const Fill& fill,
                                                  const OnStep& on_step) {
  using T = typename Diagonal::Element;
  const int n = d.rows().size();
  Status<T> status(0);
  if (n == 0) return status.code();

  T diagonal = d(0);
  T beside = n > 1 ? above(0) : as_element<T>(0);
  for_each(d.rows().before(n - 1), [&](int k) {
    const T under = below(k);
    const T next_diagonal = d(k + 1);
    const T next_beside = k + 2 < n ? above(k + 1) : as_element<T>(0);
    const auto exchanges = magnitude(diagonal) < heavy_if_nan(magnitude(under));
    const T pivot = select(exchanges, under, diagonal);
    const T other = select(exchanges, diagonal, under);
    TridiagonalStep<T> step{exchanges, {}};
    if (may_compute_ahead()) step.multiplier = as_pivot(pivot, true).multiplier(other);
    if (any(!is_ordinary(pivot))) [[unlikely]] {
      status.record(k, is_usable_pivot(pivot));
      step.multiplier = scaled_multiplier(other, one_if_zero(pivot));
    } else if (!may_compute_ahead()) {
      step.multiplier = as_pivot(pivot, true).multiplier(other);
    }

    d(k) = pivot;
    above(k) = step.apply(beside, next_diagonal);
    diagonal = beside;
    beside = as_element<T>(0);
    const T second_above = step.apply(beside, next_beside);
    if (k + 2 < n) fill(k) = second_above;
    on_step(k, step);
  });
  d(n - 1) = diagonal;
  status.record(n - 1, is_usable_pivot(diagonal));
  return status.code();
}

// Solves with the U of that elimination, or going forward with its transpose.
template <Direction Way, class Diagonal, class Above, class Fill, class Vector>
SHOAL_INLINE constexpr void substitute_tridiagonal(const Diagonal& d, const Above& above,
                                                   const Fill& fill, const Vector& x) {
  using T = typename Vector::Element;
  constexpr bool forward = Way == Direction::forward;
  T last{};
  T before_last{};
  for_each<Way>(x.rows(), [&](int k) {
    const int solved = forward ? k : x.rows().end - 1 - k;
    T sum = x(k);
    if (solved > 1) sum = minus_product(sum, T(fill(forward ? k - 2 : k)), before_last);
    if (solved > 0) sum = minus_product(sum, T(above(forward ? k - 1 : k)), last);
    before_last = last;
    last = quotient(sum, T(d(k)));
    x(k) = last;
  });
}

// step_of(k) gives the steps of the elimination.
template <class StepOf, class Vector>
SHOAL_INLINE constexpr void replay_tridiagonal(const StepOf& step_of, const Vector& x) {
  const int n = x.rows().size();
  if (n == 0) return;
  auto carried = x(0);
  for_each(x.rows().before(n - 1), [&](int k) { x(k) = step_of(k).apply(carried, x(k + 1)); });
  x(n - 1) = carried;
}

template <class StepOf, class Vector>
SHOAL_INLINE constexpr void replay_tridiagonal_transposed(const StepOf& step_of, const Vector& x) {
  const int n = x.rows().size();
  if (n == 0) return;
  auto carried = x(n - 1);
  for_each<Direction::backward>(x.rows().before(n - 1), [&](int k) {
    const auto step = step_of(k);
    const auto updated = minus_product(x(k), step.multiplier, carried);
    x(k + 1) = select(step.exchanges, updated, carried);
    carried = select(step.exchanges, carried, updated);
  });
  x(0) = carried;
}

// A = L D L^H, where d is real and e lies below it. A step that fails leaves NaN in d, or else
// its pivot.
template <bool Poisons = true, class Diagonal, class Vector>
SHOAL_INLINE constexpr auto factor_positive_tridiagonal(const Diagonal& d, const Vector& e) {
  using T = typename Vector::Element;
  using Real = RealOf<T>;
  Status<T> status(0);
  Real removed(0);
  for_each(d.rows(), [&](int k) {
    const Real pivot = d(k) - removed;
    const auto is_positive = Real(0) < pivot && is_finite(pivot);
    status.record(k, is_positive);
    d(k) = !Poisons ? pivot : select(is_positive, pivot, nan_element<Real>());
    if (k + 1 == d.rows().end) return;
    const T entry = e(k);
    const Real divisor = select(is_positive, pivot, Real(1));
    const auto divided = [&](const Real& x) { return scaled_multiplier(x, divisor); };
    if constexpr (Complex<T>) e(k) = T(divided(entry.real()), divided(entry.imag()));
    else e(k) = divided(entry);
    removed = real_part(product(conjugate(entry), e(k)));
  });
  return status.code();
}

template <class Diagonal, class Multipliers, class Vector>
SHOAL_INLINE constexpr void solve_positive_tridiagonal(const Diagonal& d, const Multipliers& e,
                                                       const Vector& x) {
  using T = typename Vector::Element;
  const int n = x.rows().size();
  T last{};
  for_each(x.rows(), [&](int k) {
    last = k > 0 ? minus_product(x(k), T(e(k - 1)), last) : x(k);
    x(k) = quotient(last, RealOf<T>(d(k)));
  });
  for_each<Direction::backward>(x.rows(), [&](int k) {
    last = k + 1 < n ? minus_product(x(k), conjugate(T(e(k))), last) : x(k);
    x(k) = last;
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
