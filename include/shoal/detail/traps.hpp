// The spare lanes of a packed batch hold whatever the user left there, most often zeros. They must
// not set off a floating-point trap that was enabled for the sake of the real matrices.
#pragma once

#include <cfenv>
#include <shoal/detail/element.hpp>
#include <shoal/detail/simd.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// If it holds, nothing in run() traps, and the flags stay as they were.
template <class Run>
SHOAL_INLINE auto holding_traps(bool holds, const Run& run) {
  std::fenv_t saved;
  if (holds) [[unlikely]]
    std::feholdexcept(&saved);
  auto result = run();
  if (holds) [[unlikely]] {
    // The compiler could otherwise finish the result after the traps are back.
    auto finished = result;
    asm volatile("" : "+m"(finished));
    std::fesetenv(&saved);
    return finished;
  }
  return result;
}

// Whether the last lane is a normal number, by its bits.
template <class T>
SHOAL_INLINE bool ends_in_normal_number(const T& pack) {
  using Scalar = ScalarOf<T>;
  using Bits = std::make_unsigned_t<BitsOf<Scalar>>;
  constexpr Bits least = __builtin_bit_cast(Bits, smallest_normal<Scalar>);
  Bits bits;
  __builtin_memcpy(&bits, reinterpret_cast<const char*>(&pack) + sizeof(RealOf<T>) - sizeof bits,
                   sizeof bits);
  return ((bits + least) & (infinity_bits<Scalar> - least)) != 0;
}

// Far cheaper than holding them. Few processors but x86 can trap at all.
SHOAL_INLINE bool are_traps_enabled() {
#if defined(__SSE2__)
  return (~_mm_getcsr() & _MM_MASK_MASK) != 0;
#else
  return false;
#endif
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
