// How Shoal sees the complex numbers of other libraries, where they lie.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/traits.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// It asks for no more alignment than one part has, and may stand on an object of any type.
template <class Real>
struct __attribute__((may_alias)) LooseComplex;

template <class T>
inline constexpr bool is_loose = false;
template <class Real>
inline constexpr bool is_loose<LooseComplex<Real>> = true;

template <class T>
concept ForeignComplex =
    !Complex<T> && !is_loose<T> && requires { typename complex_traits<T>::real_type; };

template <class Real>
struct __attribute__((may_alias)) LooseComplex {
  Real re;
  Real im;

  LooseComplex() = default;
  SHOAL_INLINE constexpr explicit LooseComplex(Real real_part, Real imaginary_part = 0)
      : re(real_part), im(imaginary_part) {}

  SHOAL_INLINE constexpr Real& real() { return re; }
  SHOAL_INLINE constexpr Real real() const { return re; }
  SHOAL_INLINE constexpr Real& imag() { return im; }
  SHOAL_INLINE constexpr Real imag() const { return im; }

  // A result goes back to any complex type of its precision.
  template <class T>
    requires std::same_as<typename complex_traits<T>::real_type, Real>
  SHOAL_INLINE operator T() const {  // NOLINT(*-explicit-*)
    if constexpr (Complex<T>) return T(re, im);
    else return __builtin_bit_cast(T, *this);
  }
};

template <class Real>
struct ElementTraits<LooseComplex<Real>> : ElementTraits<Real> {};

template <ForeignComplex T>
struct Working<T> {
  using Real = typename complex_traits<T>::real_type;
  static_assert(IsPairOf<T, Real>, "shoal: a complex type must be just two of its real_type");
  using Type = LooseComplex<Real>;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
