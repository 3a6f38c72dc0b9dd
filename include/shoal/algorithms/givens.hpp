// Plane rotations.
#pragma once

#include <shoal/detail/scaling.hpp>
#include <shoal/execution/row_update.hpp>
#include <shoal/results.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// For real f and g, with r not negative. Moderate ones have squares that cannot overflow.
template <bool AreModerate = false, class Real>
SHOAL_INLINE constexpr Rotation<Real> real_rotation(Real f, Real g) {
  const auto from_sum = [&](const Real& sum) {
    const auto [r, inverse] = root_and_inverse(sum);
    return Rotation<Real>{f * inverse, g * inverse, r};
  };
  const Real sum = AreModerate ? multiply_add(f, f, g * g)
                               : plus_unchecked_square(plus_unchecked_square(Real(0), g), f);
  const auto from_scaled_terms = [&] {
    const Scaling<Real> scaling = scaling_for_sum(sum);
    const auto both_zero = is_zero(f) && is_zero(g);
    f = select(both_zero, Real(1), f * scaling.factor);
    g *= scaling.factor;
    Rotation<Real> rotation = from_sum(multiply_add(f, f, g * g));
    rotation.r = select(both_zero, Real(0), rotation.r * scaling.inverse);
    return rotation;
  };
  if (may_compute_ahead()) {
    Rotation<Real> rotation = from_sum(sum);
    if (any(!is_safe_sum(sum))) [[unlikely]]
      rotation = from_scaled_terms();
    return rotation;
  }
  if (any(!is_safe_sum(sum))) [[unlikely]]
    return from_scaled_terms();
  return from_sum(sum);
}

// x = phase length. Zero has phase one.
template <class T>
struct Polar {
  T phase;
  RealOf<T> length;
};

template <class T>
SHOAL_INLINE constexpr Polar<T> polar_form(const T& x) {
  if constexpr (Complex<T>) {
    const auto [c, s, r] = real_rotation(x.real(), x.imag());
    return {T(c, s), r};
  } else {
    return {select(x < T(0), T(-1), T(1)), abs(x)};
  }
}

// LAPACK's rotation: c is not negative, and r has the phase of f.
template <class T>
SHOAL_INLINE constexpr Rotation<T> givens(const T& f, const T& g) {
  const Polar<T> first = polar_form(f);
  const Polar<T> second = polar_form(g);
  const auto [c, s, r] = real_rotation(first.length, second.length);
  return {select(is_zero(g), RealOf<T>(1), c),
          scaled(product(first.phase, conjugate(second.phase)), s),
          select(is_zero(g), f, scaled(first.phase, r))};
}

// (x, y) = (c x + s y, c y - conj(s) x). A real s may rotate complex entries.
template <class Real, class Sine, class T>
SHOAL_INLINE constexpr void rotate_pair(const Real& c, const Sine& s, T& x, T& y) {
  const T old_x = x;
  const T old_y = y;
  if constexpr (std::same_as<Sine, T>) {
    x = plus_product(scaled(old_x, c), s, old_y);
    y = minus_product(scaled(old_y, c), conjugate(s), old_x);
  } else {
    Real parts[] = {old_x.real(), old_x.imag(), old_y.real(), old_y.imag()};
    rotate_pair(c, s, parts[0], parts[2]);
    rotate_pair(c, s, parts[1], parts[3]);
    x = T(parts[0], parts[1]);
    y = T(parts[2], parts[3]);
  }
}

// Rotates rows k and k + 1.
template <class Sine, class Matrix, class Cols>
SHOAL_INLINE constexpr void rotate_rows(const Rotation<Sine>& rotation, const Matrix& A, int k,
                                        Cols cols) {
  if constexpr (has_simd_runs<Sine> && std::floating_point<typename Matrix::Element> &&
                Cols::capacity == unbounded && requires { A.col_stride; }) {
    if (has_long_rows(A, cols.size())) {
      using Run = SimdRun<Sine>;
      return for_each_run<Run>(cols, [&](int j, Range<> valid) {
        const auto x = Run::factor(A, k, j, valid);
        const auto y = Run::factor(A, k + 1, j, valid);
        Run::store(A, k, j, valid,
                   Run::subtract(Run::scale(x.times[0], rotation.c), -rotation.s, y));
        Run::store(A, k + 1, j, valid,
                   Run::subtract(Run::scale(y.times[0], rotation.c), rotation.s, x));
      });
    }
  }
  for_each(cols, [&](int j) { rotate_pair(rotation.c, rotation.s, A(k, j), A(k + 1, j)); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
