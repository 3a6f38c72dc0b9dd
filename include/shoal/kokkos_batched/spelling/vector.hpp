// Vector<SIMD<T>, N>: the same entry of N matrices.
#pragma once

#include <Kokkos_Core.hpp>
#include <bit>
#include <shoal/detail/pack.hpp>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

template <std::size_t Bytes, class T>
inline constexpr std::size_t vector_alignment =
    std::has_single_bit(Bytes) ? min<std::size_t>(Bytes, 64) : alignof(T);

template <class T>
struct Magnitude {
  using type = T;
};
template <class T>
  requires requires(T z) { z.imag(); }
struct Magnitude<T> {
  using type = typename T::value_type;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

template <class T>
struct SIMD {
  using value_type = T;
};

template <class Tag, int N>
class Vector;

// Shoal's own pack may stand on it.
template <class T, int N>
class __attribute__((may_alias, aligned(detail::drop_in::vector_alignment<N * sizeof(T), T>)))
Vector<SIMD<T>, N> {
 public:
  using type = Vector;
  using value_type = T;
  using mag_type = typename detail::drop_in::Magnitude<T>::type;
  static constexpr int vector_length = N;

 private:
  using Reals = Vector<SIMD<mag_type>, N>;
  using Bools = Vector<SIMD<bool>, N>;
  static constexpr bool is_complex = !std::same_as<T, mag_type>;

 public:
  mutable T lanes[N];

  KOKKOS_INLINE_FUNCTION Vector() : lanes{} {}

  // NOLINTBEGIN(*-explicit-*): numbers and other Vectors mix with this one
  template <std::convertible_to<T> Number>
  KOKKOS_INLINE_FUNCTION Vector(Number x) {
    for (T& lane : lanes) lane = static_cast<T>(x);
  }
  template <std::convertible_to<T> Other>
  KOKKOS_INLINE_FUNCTION Vector(const Vector<SIMD<Other>, N>& other) {
    for (int i = 0; i < N; ++i) lanes[i] = static_cast<T>(other[i]);
  }
  // NOLINTEND(*-explicit-*)

  KOKKOS_INLINE_FUNCTION Vector(const Reals& re, const Reals& im)
    requires is_complex
  {
    for (int i = 0; i < N; ++i) lanes[i] = T(re[i], im[i]);
  }

  /// Lane i is value(i).
  template <class Function>
  KOKKOS_INLINE_FUNCTION static Vector of(const Function& value) {
    Vector result;
    for (int i = 0; i < N; ++i) result.lanes[i] = value(i);
    return result;
  }

  KOKKOS_INLINE_FUNCTION static const char* label() { return "SIMD"; }
  KOKKOS_INLINE_FUNCTION T& operator[](int i) const { return lanes[i]; }

  KOKKOS_INLINE_FUNCTION Reals real() const
    requires is_complex
  {
    return Reals::of([&](int i) { return lanes[i].real(); });
  }
  KOKKOS_INLINE_FUNCTION Reals imag() const
    requires is_complex
  {
    return Reals::of([&](int i) { return lanes[i].imag(); });
  }

  KOKKOS_INLINE_FUNCTION Vector& loadUnaligned(const T* from) {
    return *this = of([&](int i) { return from[i]; });
  }
  KOKKOS_INLINE_FUNCTION void storeUnaligned(T* to) const {
    for (int i = 0; i < N; ++i) to[i] = lanes[i];
  }
  KOKKOS_INLINE_FUNCTION Vector& loadAligned(const T* from) { return loadUnaligned(from); }
  KOKKOS_INLINE_FUNCTION void storeAligned(T* to) const { storeUnaligned(to); }

  // The overloads for T keep Kokkos's complex operators from taking a Vector for a real number.
  // NOLINTBEGIN(*-macro-parentheses)
#define SHOAL_LANEWISE(Result, op)                                                     \
  friend KOKKOS_INLINE_FUNCTION Result operator op(const Vector& a, const Vector& b) { \
    return Result::of([&](int i) { return a[i] op b[i]; });                            \
  }                                                                                    \
  friend KOKKOS_INLINE_FUNCTION Result operator op(const T& a, const Vector& b) {      \
    return Vector(a) op b;                                                             \
  }                                                                                    \
  friend KOKKOS_INLINE_FUNCTION Result operator op(const Vector& a, const T& b) {      \
    return a op Vector(b);                                                             \
  }                                                                                    \
  template <std::convertible_to<T> Number>                                             \
  friend KOKKOS_INLINE_FUNCTION Result operator op(const Number& a, const Vector& b) { \
    return Vector(a) op b;                                                             \
  }                                                                                    \
  template <std::convertible_to<T> Number>                                             \
  friend KOKKOS_INLINE_FUNCTION Result operator op(const Vector& a, const Number& b) { \
    return a op Vector(b);                                                             \
  }
#define SHOAL_ARITHMETIC(op) \
  SHOAL_LANEWISE(Vector, op) \
  KOKKOS_INLINE_FUNCTION Vector& operator op## = (const Vector& b) { return *this = *this op b; }
  // NOLINTEND(*-macro-parentheses)
  SHOAL_ARITHMETIC(+)
  SHOAL_ARITHMETIC(-)
  SHOAL_ARITHMETIC(*)
  SHOAL_ARITHMETIC(/)
  SHOAL_LANEWISE(Bools, <)
  SHOAL_LANEWISE(Bools, >)
  SHOAL_LANEWISE(Bools, <=)
  SHOAL_LANEWISE(Bools, >=)
  SHOAL_LANEWISE(Bools, ==)
  SHOAL_LANEWISE(Bools, !=)
  SHOAL_LANEWISE(Bools, &&)
  SHOAL_LANEWISE(Bools, ||)
#undef SHOAL_ARITHMETIC
#undef SHOAL_LANEWISE

  KOKKOS_INLINE_FUNCTION Vector operator-() const {
    return of([&](int i) { return -lanes[i]; });
  }
  KOKKOS_INLINE_FUNCTION Bools operator!() const { return *this == T(0); }
  KOKKOS_INLINE_FUNCTION Vector& operator++() { return *this += 1; }
  KOKKOS_INLINE_FUNCTION Vector& operator--() { return *this -= 1; }
  KOKKOS_INLINE_FUNCTION Vector operator++(int) {
    const Vector old = *this;
    ++*this;
    return old;
  }
  KOKKOS_INLINE_FUNCTION Vector operator--(int) {
    const Vector old = *this;
    --*this;
    return old;
  }

  // What Shoal's algorithms ask of a pack.
  friend KOKKOS_INLINE_FUNCTION bool any(const Vector& a) {
    bool found = false;
    for (const T& lane : a.lanes) found |= lane != T(0);
    return found;
  }
  friend KOKKOS_INLINE_FUNCTION Vector select(const Bools& mask, const Vector& a, const Vector& b) {
    return of([&](int i) { return mask[i] ? a[i] : b[i]; });
  }
  friend KOKKOS_INLINE_FUNCTION Vector min(const Vector& a, const Vector& b) {
    return select(a < b, a, b);
  }
  friend KOKKOS_INLINE_FUNCTION Vector max(const Vector& a, const Vector& b) {
    return select(a > b, a, b);
  }
  friend KOKKOS_INLINE_FUNCTION Vector abs(const Vector& a) {
    return of([&](int i) { return Kokkos::abs(a[i]); });
  }
  friend KOKKOS_INLINE_FUNCTION Vector multiply_add(const Vector& a, const Vector& b,
                                                    const Vector& c) {
    return of([&](int i) { return detail::multiply_add(a[i], b[i], c[i]); });
  }
  friend KOKKOS_INLINE_FUNCTION Vector<SIMD<int>, N> as_integers(const Vector& status) {
    return status;
  }
};

template <class T>
struct is_vector : std::false_type {};
template <class T, int N>
struct is_vector<Vector<SIMD<T>, N>> : std::true_type {};

}  // namespace shoal::kokkos_batched

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T, int N>
struct ElementTraits<kokkos_batched::Vector<kokkos_batched::SIMD<T>, N>> {
  using Scalar = typename drop_in::Magnitude<T>::type;
  using Real = kokkos_batched::Vector<kokkos_batched::SIMD<Scalar>, N>;
  using Index = Real;
  static constexpr bool stays_in_place = true;
};

#if !defined(SHOAL_GPU_PASS)
template <std::floating_point T, int N>
  requires(N == simd::width<T>)
struct Working<kokkos_batched::Vector<kokkos_batched::SIMD<T>, N>> {
  using Type = Pack<T>;
};
#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
