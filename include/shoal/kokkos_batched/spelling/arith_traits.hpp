// Kokkos Kernels' traits of a number, for a program without Kokkos Kernels.
#pragma once

#include <complex>
#include <limits>
#include <shoal/kokkos_batched/spelling/vector_functions.hpp>

namespace shoal::arith_traits {

template <class T>
struct Number {
  using val_type = T;
  using mag_type = T;
  static constexpr bool is_specialized = false;
};

// What real and complex numbers spell alike. `Value` is the type that device code can compute with.
template <class Value, class Real>
struct Arithmetic {
  using val_type = Value;
  using mag_type = Real;
  using magnitudeType = Real;

  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = std::is_signed_v<Real>;
  static constexpr bool is_integer = std::is_integral_v<Real>;
  static constexpr bool is_exact = is_integer;
  static constexpr bool is_complex = !std::same_as<Value, Real>;
  static constexpr bool has_infinity = !is_integer;
  static constexpr bool isComplex = is_complex;
  static constexpr bool isOrdinal = is_integer;
  static constexpr bool isComparable = !is_complex;
  static constexpr bool hasMachineParameters = !is_integer;

  KOKKOS_INLINE_FUNCTION static constexpr Value zero() { return Value(0); }
  KOKKOS_INLINE_FUNCTION static constexpr Value one() { return Value(1); }
  KOKKOS_INLINE_FUNCTION static constexpr Value min() { return in_each_part(lowest); }
  KOKKOS_INLINE_FUNCTION static constexpr Value max() { return in_each_part(highest); }
  KOKKOS_INLINE_FUNCTION static constexpr Value infinity() { return in_each_part(infinite); }
  KOKKOS_INLINE_FUNCTION static constexpr Value nan() { return in_each_part(not_a_number); }

  KOKKOS_INLINE_FUNCTION static constexpr Real epsilon() { return spacing; }
  KOKKOS_INLINE_FUNCTION static constexpr Real eps() { return spacing; }
  KOKKOS_INLINE_FUNCTION static constexpr Real prec() { return spacing * 2; }
  KOKKOS_INLINE_FUNCTION static constexpr Real sfmin() { return least_normal; }
  KOKKOS_INLINE_FUNCTION static constexpr Real rmin() { return least_normal; }
  KOKKOS_INLINE_FUNCTION static constexpr Real rmax() { return highest; }
  KOKKOS_INLINE_FUNCTION static constexpr Real rnd() { return 1; }
  KOKKOS_INLINE_FUNCTION static constexpr int base() { return Limits::radix; }
  KOKKOS_INLINE_FUNCTION static constexpr int t() { return Limits::digits; }
  KOKKOS_INLINE_FUNCTION static constexpr int emin() { return Limits::min_exponent; }
  KOKKOS_INLINE_FUNCTION static constexpr int emax() { return Limits::max_exponent; }

  KOKKOS_INLINE_FUNCTION static Real real(Value x) {
    if constexpr (is_complex) return x.real();
    else return x;
  }
  KOKKOS_INLINE_FUNCTION static Real imag([[maybe_unused]] Value x) {
    if constexpr (is_complex) return x.imag();
    else return 0;
  }
  KOKKOS_INLINE_FUNCTION static Value conj(Value x) {
    if constexpr (is_complex) return Value(x.real(), -x.imag());
    else return x;
  }
  KOKKOS_INLINE_FUNCTION static Real abs(Value x) {
    if constexpr (is_signed) return Real(Kokkos::abs(in_kokkos(x)));
    else return x;
  }
  KOKKOS_INLINE_FUNCTION static bool isNan(Value x) {
    return Kokkos::isnan(real(x)) || Kokkos::isnan(imag(x));
  }
  KOKKOS_INLINE_FUNCTION static bool isInf(Value x) {
    return Kokkos::isinf(real(x)) || Kokkos::isinf(imag(x));
  }

#define SHOAL_FROM_KOKKOS(function)                       \
  KOKKOS_INLINE_FUNCTION static Value function(Value x) { \
    return Value(Kokkos::function(in_kokkos(x)));         \
  }
  SHOAL_FROM_KOKKOS(sqrt)
  SHOAL_FROM_KOKKOS(cbrt)
  SHOAL_FROM_KOKKOS(exp)
  SHOAL_FROM_KOKKOS(log)
  SHOAL_FROM_KOKKOS(log10)
  SHOAL_FROM_KOKKOS(sin)
  SHOAL_FROM_KOKKOS(cos)
  SHOAL_FROM_KOKKOS(tan)
  SHOAL_FROM_KOKKOS(sinh)
  SHOAL_FROM_KOKKOS(cosh)
  SHOAL_FROM_KOKKOS(tanh)
  SHOAL_FROM_KOKKOS(asin)
  SHOAL_FROM_KOKKOS(acos)
  SHOAL_FROM_KOKKOS(atan)
#undef SHOAL_FROM_KOKKOS

  KOKKOS_INLINE_FUNCTION static Value pow(Value x, Value y) {
    return Value(Kokkos::pow(in_kokkos(x), in_kokkos(y)));
  }

  KOKKOS_INLINE_FUNCTION static Real magnitude(Value x) { return abs(x); }
  KOKKOS_INLINE_FUNCTION static Value conjugate(Value x) { return conj(x); }
  KOKKOS_INLINE_FUNCTION static Value squareroot(Value x) { return sqrt(x); }
  KOKKOS_INLINE_FUNCTION static bool isnaninf(Value x) { return isNan(x) || isInf(x); }

 private:
  // Constants, because device code cannot call these functions.
  using Limits = std::numeric_limits<Real>;
  static constexpr Real lowest = Limits::lowest();
  static constexpr Real highest = Limits::max();
  static constexpr Real least_normal = Limits::min();
  static constexpr Real spacing = Limits::epsilon();
  static constexpr Real infinite = Limits::infinity();
  static constexpr Real not_a_number = is_integer ? Real(-1) : Limits::quiet_NaN();

  KOKKOS_INLINE_FUNCTION static constexpr Value in_each_part(Real part) {
    if constexpr (is_complex) return Value(part, part);
    else return part;
  }

  KOKKOS_INLINE_FUNCTION static auto in_kokkos(Value x) {
    if constexpr (is_complex) return Kokkos::complex<Real>(x.real(), x.imag());
    else return x;
  }
};

template <class T>
  requires std::is_arithmetic_v<T>
struct Number<T> : Arithmetic<T, T> {};

template <class Real>
struct Number<Kokkos::complex<Real>> : Arithmetic<Kokkos::complex<Real>, Real> {};

template <class Real>
struct Number<std::complex<Real>> : Arithmetic<Kokkos::complex<Real>, Real> {};

template <class T, int N>
struct Number<kokkos_batched::Vector<kokkos_batched::SIMD<T>, N>> : Lanewise<Number<T>, T, N> {};

}  // namespace shoal::arith_traits

// Kokkos Kernels 4 has them in the first namespace, and 5 in the second. Programs specialize
// either.
namespace Kokkos {
template <class T>
class ArithTraits : public shoal::arith_traits::Number<T> {};
}  // namespace Kokkos

namespace KokkosKernels {
template <class T>
class ArithTraits : public Kokkos::ArithTraits<T> {};
}  // namespace KokkosKernels
