// The host's vector registers, at the width that the user's compiler flags allow. Kokkos's SIMD
// types follow the flags of the Kokkos build instead, and are often one lane wide.
#pragma once

#include <shoal/detail/math.hpp>
#include <shoal/detail/range.hpp>
#include <utility>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

#if defined(__AVX512F__)
inline constexpr int simd_bytes = 64;
#elif defined(__AVX__)
inline constexpr int simd_bytes = 32;
#else
inline constexpr int simd_bytes = 16;
#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

// nvcc's device pass rejects vector types.
#if !defined(SHOAL_GPU_PASS)

#if defined(__AVX__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#endif

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::simd {

template <class T>
inline constexpr int width = simd_bytes / sizeof(T);

template <class T, int Bytes = simd_bytes>
struct Types {
  // GCC ignores these attributes on an alias template.
  typedef T Register __attribute__((vector_size(Bytes)));  // NOLINT(modernize-use-using)
};

template <class T>
using Register = typename Types<T>::Register;
template <class T>
using Bits = Register<BitsOf<T>>;

template <class T, int... Lane>
SHOAL_INLINE Bits<T> lane_numbers(std::integer_sequence<int, Lane...>) {
  return Bits<T>{Lane...};
}

template <class T>
SHOAL_INLINE Bits<T> lane_numbers() {
  return lane_numbers<T>(std::make_integer_sequence<int, width<T>>{});
}

// Compilers vectorize a loop of square roots only if the user gives up errno. The masked AVX-512
// forms avoid a false "uninitialized" warning from GCC 12.
template <class T>
SHOAL_INLINE Register<T> sqrt(Register<T> x) {
#if defined(__AVX512F__)
  if constexpr (sizeof(T) == 4) return _mm512_maskz_sqrt_ps(0xffff, x);
  else return _mm512_maskz_sqrt_pd(0xff, x);
#elif defined(__AVX__)
  if constexpr (sizeof(T) == 4) return _mm256_sqrt_ps(x);
  else return _mm256_sqrt_pd(x);
#elif defined(__SSE2__)
  if constexpr (sizeof(T) == 4) return _mm_sqrt_ps(x);
  else return _mm_sqrt_pd(x);
#else
  repeat<width<T>>([&](int lane) { x[lane] = detail::sqrt(T(x[lane])); });
  return x;
#endif
}

// c - a b
template <class T>
SHOAL_INLINE Register<T> minus_product(Register<T> c, Register<T> a, Register<T> b) {
#if defined(__AVX512F__)
  if constexpr (sizeof(T) == 4) return _mm512_fnmadd_ps(a, b, c);
  else return _mm512_fnmadd_pd(a, b, c);
#elif defined(__AVX__) && defined(__FMA__)
  if constexpr (sizeof(T) == 4) return _mm256_fnmadd_ps(a, b, c);
  else return _mm256_fnmadd_pd(a, b, c);
#elif defined(__ARM_FEATURE_FMA)
  repeat<width<T>>([&](int lane) { c[lane] = Kokkos::fma(-T(a[lane]), T(b[lane]), T(c[lane])); });
  return c;
#else
  return c - a * b;
#endif
}

#if defined(__AVX512F__)
// sum + x^2, with no flag and no trap if that overflows.
inline constexpr int quietly = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;

template <class T>
SHOAL_INLINE Register<T> plus_quiet_square(Register<T> sum, Register<T> x) {
  if constexpr (sizeof(T) == 4) return _mm512_fmadd_round_ps(x, x, sum, quietly);
  else return _mm512_fmadd_round_pd(x, x, sum, quietly);
}

// GCC would clear the other lanes for the intrinsic.
template <std::floating_point T>
SHOAL_INLINE T plus_quiet_square(T sum, T x) {
  // NOLINTNEXTLINE(bugprone-branch-clone): it does not compare instructions
  if constexpr (sizeof(T) == 4) asm("vfmadd231ss %{rn-sae%}, %1, %1, %0" : "+v"(sum) : "v"(x));
  else asm("vfmadd231sd %{rn-sae%}, %1, %1, %0" : "+v"(sum) : "v"(x));
  return sum;
}
#endif

// 1 where a equals `other`, and else a b. GCC would blend the product instead of masking it.
template <class T>
SHOAL_INLINE Register<T> one_or_product(Register<T> a, Register<T> other, Register<T> b) {
  const Register<T> one = 1 - Register<T>{};
#if defined(__AVX512F__)
  if constexpr (sizeof(T) == 4)
    return _mm512_mask_mul_ps(one, _mm512_cmpneq_ps_mask(a, other), a, b);
  else return _mm512_mask_mul_pd(one, _mm512_cmpneq_pd_mask(a, other), a, b);
#else
  const Bits<T> is_equal = a == other;
  return Register<T>((Bits<T>(one) & is_equal) | (Bits<T>(a * b) & ~is_equal));
#endif
}

// GCC makes a comparison and a blend of the portable form, with four times the latency.
template <class T>
SHOAL_INLINE Register<T> max(Register<T> a, Register<T> b) {
#if defined(__AVX512F__)
  if constexpr (sizeof(T) == 4) return _mm512_maskz_max_ps(0xffff, a, b);
  else return _mm512_maskz_max_pd(0xff, a, b);
#elif defined(__AVX__)
  if constexpr (sizeof(T) == 4) return _mm256_max_ps(a, b);
  else return _mm256_max_pd(a, b);
#else
  return a > b ? a : b;
#endif
}

// Each lane is all ones or all zeros.
template <class T>
SHOAL_INLINE bool any(Bits<T> mask) {
#if defined(__AVX512F__)
  return _mm512_test_epi32_mask(__m512i(mask), __m512i(mask)) != 0;
#elif defined(__AVX__)
  return _mm256_movemask_ps(__m256(mask)) != 0;
#elif defined(__SSE2__)
  return _mm_movemask_ps(__m128(mask)) != 0;
#else
  bool found = false;
  repeat<width<T>>([&](int lane) { found |= mask[lane] != 0; });
  return found;
#endif
}

template <class T>
SHOAL_INLINE Register<T> load(const T* from) {
  Register<T> x;
  __builtin_memcpy(&x, from, sizeof x);
  return x;
}

template <class T>
SHOAL_INLINE void store(T* to, Register<T> x) {
  __builtin_memcpy(to, &x, sizeof x);
}

// GCC would otherwise load a value again for each use, and run out of loads before multipliers.
template <class T>
SHOAL_INLINE Register<T> kept_in_register(Register<T> x) {
#if defined(__AVX__) && !defined(__clang__)
  asm("" : "+v"(x));
#endif
  return x;
}

// These touch only the given lanes in memory. The other lanes load as zero.
template <class T>
SHOAL_INLINE Register<T> load_some(Range<> lanes, const T* from) {
#if defined(__AVX512F__)
  const unsigned mask = (1U << lanes.end) - (1U << lanes.begin);
  if constexpr (sizeof(T) == 4) return _mm512_maskz_loadu_ps(__mmask16(mask), from);
  else return _mm512_maskz_loadu_pd(__mmask8(mask), from);
#else
  if (lanes.size() == width<T>) return load(from);
#if defined(__AVX__)
  const auto mask = __m256i(lane_numbers<T>() >= lanes.begin && lane_numbers<T>() < lanes.end);
  if constexpr (sizeof(T) == 4) return _mm256_maskload_ps(from, mask);
  else return _mm256_maskload_pd(from, mask);
#else
  Register<T> x{};
  for_each(Range<width<T>>{lanes.begin, lanes.end}, [&](int lane) { x[lane] = from[lane]; });
  return x;
#endif
#endif
}

template <class T>
SHOAL_INLINE void store_some(Range<> lanes, T* to, Register<T> x) {
#if defined(__AVX512F__)
  const unsigned mask = (1U << lanes.end) - (1U << lanes.begin);
  if constexpr (sizeof(T) == 4) _mm512_mask_storeu_ps(to, __mmask16(mask), x);
  else _mm512_mask_storeu_pd(to, __mmask8(mask), x);
#else
  // AVX's masked store is microcoded on AMD processors, and slower than this.
  if (lanes.size() == width<T>) store(to, x);
  else for_each(Range<width<T>>{lanes.begin, lanes.end}, [&](int lane) { to[lane] = x[lane]; });
#endif
}

// With no branch, which GCC would make of a choice between two numbers.
template <class T>
SHOAL_INLINE void swap_if(bool condition, T& a, T& b) {
  using Numbers = typename Types<T, 16>::Register;
  using Words = typename Types<int, 16>::Register;
  const auto first = Words(Numbers{a});
  const auto second = Words(Numbers{b});
  const Words difference = (first ^ second) & -int{condition};
  a = Numbers(first ^ difference)[0];
  b = Numbers(second ^ difference)[0];
}

// Lanes of a are numbered first, then those of b.
template <class T, int... Source>
SHOAL_INLINE Register<T> shuffle(Register<T> a, Register<T> b) {
#if defined(__clang__)
  return __builtin_shufflevector(a, b, Source...);
#else
  return __builtin_shuffle(a, b, Bits<T>{Source...});
#endif
}

template <class T, int Span = 1>
SHOAL_INLINE Register<T> swap_neighbours(Register<T> x) {
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) {
    return shuffle<T, (Lane ^ Span)...>(x, x);
  }(std::make_integer_sequence<int, width<T>>{});
}

template <class T, int Span = width<T> / 2>
SHOAL_INLINE T sum_of_lanes(Register<T> x) {
  if constexpr (Span == 0) return x[0];
  else return sum_of_lanes<T, Span / 2>(x + swap_neighbours<T, Span>(x));
}

// Exchanges the off-diagonal blocks of a 2 x 2 grid of blocks that are Span lanes wide.
template <class T, int Span, int... Lane>
SHOAL_INLINE void swap_blocks(Register<T>& a, Register<T>& b, std::integer_sequence<int, Lane...>) {
  const auto upper = shuffle<T, ((Lane & Span) != 0 ? width<T> + Lane - Span : Lane)...>(a, b);
  b = shuffle<T, ((Lane & Span) != 0 ? width<T> + Lane : Lane + Span)...>(a, b);
  a = upper;
}

template <class T, int Span = 1>
SHOAL_INLINE void transpose(Register<T> (&square)[width<T>]) {
  repeat<width<T>>([&](int i) {
    if ((i & Span) != 0) return;
    swap_blocks<T, Span>(square[i], square[i | Span], std::make_integer_sequence<int, width<T>>{});
  });
  if constexpr (2 * Span < width<T>) transpose<T, 2 * Span>(square);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::simd

#endif
