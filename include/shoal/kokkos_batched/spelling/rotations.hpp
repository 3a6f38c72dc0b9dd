// Plane rotations, and the modified ones that need no square root.
#pragma once

#include <shoal/algorithms/status.hpp>
#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/entrywise.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

template <bool Conjugates>
struct Rot {
  template <class Level, class First, class Second, class Cosine, class Sine>
  SHOAL_INLINE static int call(const Level& level, const First& x, const Second& y, const Cosine& c,
                               const Sine& s) {
    static_assert(Conjugates || !Complex<Sine>, "shoal: a complex sine needs Rot<true>");
    return run<Rotate>(level, c, s, x, y);
  }
};

// As in BLAS, r takes the sign of the larger of two reals, and b then encodes the rotation.
struct Rotg {
  template <class Number, class Real>
  SHOAL_INLINE static int call(SerialLevel, const Number& a, const Number& b, const Real& c,
                               const Number& s) {
    auto rotation = givens(a(), b());
    if constexpr (!Complex<decltype(rotation.s)>) {
      const bool a_is_larger = abs(a()) > abs(b());
      if (!a_is_larger && rotation.s < 0) rotation = {-rotation.c, -rotation.s, -rotation.r};
      if (b() != 0) b() = a_is_larger ? rotation.s : 1 / one_if_zero(rotation.c);
    }
    a() = rotation.r;
    c() = rotation.c;
    s() = rotation.s;
    return 0;
  }
};

// The matrix [h11 h12; h21 h22]. BLAS stores it by columns, after a flag that says which entries go
// without saying.
template <class Real>
struct ModifiedRotation {
  static constexpr int identity = -2;
  static constexpr int full = -1;
  static constexpr int unit_diagonal = 0;
  static constexpr int unit_corners = 1;  // h12 = 1 and h21 = -1

  int flag;
  Real h11, h21, h12, h22;

  template <class Vector>
  SHOAL_INLINE static ModifiedRotation stored_in(const Vector& param) {
    if (param(0) == Real(identity)) return {identity, 1, 0, 0, 1};
    if (param(0) < 0) return {full, param(1), param(2), param(3), param(4)};
    if (param(0) == 0) return {unit_diagonal, 1, param(2), param(3), 1};
    return {unit_corners, param(1), -1, 1, param(4)};
  }

  template <class Vector>
  SHOAL_INLINE void store(const Vector& param) const {
    param(0) = Real(flag);
    if (flag == full || flag == unit_corners) param(1) = h11, param(4) = h22;
    if (flag == full || flag == unit_diagonal) param(2) = h21, param(3) = h12;
  }
};

struct Rotm : Entrywise {
  static constexpr const char* routine = "Rotm";
  static constexpr const char* names = "x y param";

  template <class Binder, class First, class Second, class Parameters>
  SHOAL_INLINE static auto task(Binder bind, First& x, Second& y, const Parameters& param) {
    return make_task(Rotm{}, bind(VectorRole<Use::update>{}, x), bind(VectorRole<Use::update>{}, y),
                     bind(VectorRole<Use::read>{}, param));
  }

  template <class First, class Second, class Parameters>
  SHOAL_INLINE static const char* problem(const First& x, const Second& y,
                                          const Parameters& param) {
    static_assert(std::floating_point<typename First::Element>, "shoal: Rotm takes real vectors");
    check_elements(x, y, param);
    return same_shape(x, y) && param.row_extent >= 5
               ? nullptr
               : "shoal::Rotm: x and y must have the same length, and param five entries";
  }

  template <class Executor, class First, class Second, class Parameters>
  SHOAL_INLINE int operator()(const Executor& exec, const First& x, const Second& y,
                              const Parameters& param) const {
    const auto H = ModifiedRotation<typename First::Element>::stored_in(param);
    if (H.flag == H.identity) return 0;
    exec.for_all(x.rows(), [&](int i) {
      const auto first = plus_product(H.h11 * x(i), H.h12, y(i));
      y(i) = plus_product(H.h21 * x(i), H.h22, y(i));
      x(i) = first;
    });
    return 0;
  }
};

// Finds the H that takes (x1, y1) to (x1', 0) and keeps the norm whose weights are d1 and d2.
struct Rotmg {
  template <class Updated, class Given, class Parameters>
  SHOAL_INLINE static int call(SerialLevel, const Updated& d1, const Updated& d2, const Updated& x1,
                               const Given& y1, const Parameters& param) {
    if (param.extent(0) < 5) detail::stop("shoal::Rotmg: param needs five entries");
    auto H = eliminate(d1(), d2(), x1(), y1());
    if (H.flag != H.identity) {
      x1() *= rescale_row(H.flag, d1(), H.h11, H.h12);
      rescale_row(H.flag, d2(), H.h21, H.h22);
    }
    H.store(param);
    return 0;
  }

 private:
  template <class Real>
  SHOAL_INLINE static ModifiedRotation<Real> eliminate(Real& d1, Real& d2, Real& x, Real y) {
    using H = ModifiedRotation<Real>;
    if (d1 >= 0 && d2 * y == 0) return {H::identity, 1, 0, 0, 1};
    const bool first_leads = abs(d1 * x * x) > abs(d2 * y * y);
    if (d1 >= 0 && (first_leads || d2 > 0)) {
      const H h = first_leads ? H{H::unit_diagonal, 1, -y / x, d2 * y / (d1 * x), 1}
                              : H{H::unit_corners, d1 * x / (d2 * y), -1, 1, x / y};
      const Real determinant = h.h11 * h.h22 - h.h12 * h.h21;
      if (!first_leads) Kokkos::kokkos_swap(d1, d2);
      if (!(determinant <= 0)) {
        d1 /= determinant;
        d2 /= determinant;
        x = (first_leads ? x : y) * determinant;
        return h;
      }
    }
    // There is none.
    d1 = d2 = x = 0;
    return {H::full, 0, 0, 0, 0};
  }

  // Brings a weight within 2^24 of one. Returns the factor that its row of H took.
  template <class Real>
  SHOAL_INLINE static Real rescale_row(int& flag, Real& weight, Real& left, Real& right) {
    constexpr Real step = 4096;
    Real total = 1;
    while (is_usable_pivot(weight) &&
           (abs(weight) <= 1 / (step * step) || abs(weight) >= step * step)) {
      const Real factor = abs(weight) < 1 ? 1 / step : step;
      weight /= factor * factor;
      total *= factor;
      flag = ModifiedRotation<Real>::full;
    }
    left *= total;
    right *= total;
    return total;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Rot, (bool Conjugates = false), Rot<Conjugates>);
SHOAL_PLAIN_FUNCTORS(Rotm, Same<detail::drop_in::Rotm>);
using Rotg = detail::drop_in::SerialFunctor<detail::drop_in::Rotg>;
using Rotmg = detail::drop_in::SerialFunctor<detail::drop_in::Rotmg>;

}  // namespace shoal::kokkos_batched
