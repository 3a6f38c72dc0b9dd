// An element that holds the same entry of several matrices, one in each SIMD lane.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/detail/simd.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T>
struct Mask {
  simd::Bits<T> lanes;

  SHOAL_INLINE static Mask of(simd::Bits<T> comparison) {
#if defined(__SSE2__) && !defined(__AVX__) && !defined(__clang__)
    // GCC 12 folds mask logic into selections that SSE2 lacks, and then crashes on them.
    asm("" : "+x"(comparison));
#endif
    return {comparison};
  }

  friend SHOAL_INLINE Mask operator!(Mask a) { return {~a.lanes}; }
  friend SHOAL_INLINE Mask operator&&(Mask a, Mask b) { return {a.lanes & b.lanes}; }
  friend SHOAL_INLINE Mask operator||(Mask a, Mask b) { return {a.lanes | b.lanes}; }

  friend SHOAL_INLINE bool any(Mask a) { return simd::any<T>(a.lanes); }
};

template <class T>
struct Pack {
  static constexpr int width = simd::width<T>;

  simd::Register<T> lanes;

  Pack() = default;
  SHOAL_INLINE explicit Pack(simd::Register<T> values) : lanes(values) {}
  template <class Number>
    requires std::is_arithmetic_v<Number>
  SHOAL_INLINE Pack(Number value)  // NOLINT(*-explicit-*): numbers mix with packs
      : lanes(static_cast<T>(value) - simd::Register<T>{}) {}

  friend SHOAL_INLINE Pack operator-(Pack a) { return Pack(-a.lanes); }
  friend SHOAL_INLINE Pack operator+(Pack a, Pack b) { return Pack(a.lanes + b.lanes); }
  friend SHOAL_INLINE Pack operator-(Pack a, Pack b) { return Pack(a.lanes - b.lanes); }
  friend SHOAL_INLINE Pack operator*(Pack a, Pack b) { return Pack(a.lanes * b.lanes); }
  friend SHOAL_INLINE Pack operator/(Pack a, Pack b) { return Pack(a.lanes / b.lanes); }

  SHOAL_INLINE Pack& operator+=(Pack b) { return *this = *this + b; }
  SHOAL_INLINE Pack& operator-=(Pack b) { return *this = *this - b; }
  SHOAL_INLINE Pack& operator*=(Pack b) { return *this = *this * b; }
  SHOAL_INLINE Pack& operator/=(Pack b) { return *this = *this / b; }

  friend SHOAL_INLINE Mask<T> operator==(Pack a, Pack b) { return Mask<T>::of(a.lanes == b.lanes); }
  friend SHOAL_INLINE Mask<T> operator<(Pack a, Pack b) { return Mask<T>::of(a.lanes < b.lanes); }
  friend SHOAL_INLINE Mask<T> operator<=(Pack a, Pack b) { return Mask<T>::of(a.lanes <= b.lanes); }
  friend SHOAL_INLINE Mask<T> operator>(Pack a, Pack b) { return b < a; }

  friend SHOAL_INLINE Pack select(Mask<T> mask, Pack if_true, Pack if_false) {
    if constexpr (simd_bytes > 16) {
      return Pack(mask.lanes ? if_true.lanes : if_false.lanes);
    } else {
      // SSE2 has no blend, and GCC would test each lane.
      using Bits = simd::Bits<T>;
      return Pack(simd::Register<T>((Bits(if_true.lanes) & mask.lanes) |
                                    (Bits(if_false.lanes) & ~mask.lanes)));
    }
  }

  friend SHOAL_INLINE Pack min(Pack a, Pack b) {
    return Pack(a.lanes < b.lanes ? a.lanes : b.lanes);
  }
  friend SHOAL_INLINE Pack max(Pack a, Pack b) { return Pack(simd::max<T>(a.lanes, b.lanes)); }

  friend SHOAL_INLINE Pack abs(Pack a) {
    return Pack(simd::Register<T>(simd::Bits<T>(a.lanes) & all_but_sign<T>));
  }

  friend SHOAL_INLINE Mask<T> has_bits_below(Pack a, BitsOf<T> limit) {
    return Mask<T>::of((hidden_bit_cast<simd::Bits<T>>(a.lanes) & all_but_sign<T>) < limit);
  }

  friend SHOAL_INLINE Pack multiply_add(Pack a, Pack b, Pack c) {
    return Pack(simd::minus_product<T>(c.lanes, -a.lanes, b.lanes));
  }

  friend SHOAL_INLINE Pack one_or_product(Pack a, Pack other, Pack b) {
    return Pack(simd::one_or_product<T>(a.lanes, other.lanes, b.lanes));
  }

  friend SHOAL_INLINE Pack sqrt(Pack a) { return Pack(simd::sqrt<T>(a.lanes)); }

  friend SHOAL_INLINE Pack log(Pack a) {
    for (int lane = 0; lane < width; ++lane) a.lanes[lane] = Kokkos::log(T(a.lanes[lane]));
    return a;
  }
};

template <class T>
struct ComplexPack {
  Pack<T> parts[2];

  ComplexPack() = default;
  SHOAL_INLINE explicit ComplexPack(Pack<T> re, Pack<T> im = Pack<T>(0)) : parts{re, im} {}

  SHOAL_INLINE Pack<T>& real() { return parts[0]; }
  SHOAL_INLINE Pack<T> real() const { return parts[0]; }
  SHOAL_INLINE Pack<T> imag() const { return parts[1]; }
};

template <class T>
struct StatusPack {
  int lanes[simd::width<T>];
};

// A status as users see it.
template <class T>
SHOAL_INLINE StatusPack<T> as_integers(Pack<T> status) {
  StatusPack<T> result;
  repeat<simd::width<T>>(
      [&](int lane) { result.lanes[lane] = static_cast<int>(status.lanes[lane]); });
  return result;
}

// Row numbers are held as reals, so that one kind of mask selects both them and entries.
template <class T>
struct ElementTraits<Pack<T>> {
  using Real = Pack<T>;
  using Scalar = T;
  using Index = Pack<T>;
};

template <class T>
struct ElementTraits<ComplexPack<T>> : ElementTraits<Pack<T>> {};

template <class T>
using PackOf = std::conditional_t<Complex<T>, ComplexPack<RealOf<T>>, Pack<RealOf<T>>>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
