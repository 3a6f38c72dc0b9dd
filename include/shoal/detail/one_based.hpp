// How Shoal sees a pivot in LAPACK's numbering, where it lies.
#pragma once

#include <shoal/detail/math.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A negative pivot marks a 2 x 2 block, and is the same in both numberings.
template <class Integer>
struct __attribute__((may_alias)) OneBasedIndex {
  Integer stored;

  OneBasedIndex() = default;
  template <class Number>
    requires std::is_arithmetic_v<Number>
  SHOAL_INLINE explicit OneBasedIndex(Number index)
      : stored(static_cast<Integer>(index) + (index < 0 ? 0 : 1)) {}

  SHOAL_INLINE operator Integer() const {  // NOLINT(*-explicit-*)
    return stored - (stored < 0 ? 0 : 1);
  }

  friend SHOAL_INLINE OneBasedIndex select(bool condition, OneBasedIndex a, OneBasedIndex b) {
    return condition ? a : b;
  }
};

template <class T>
inline constexpr bool is_one_based = false;
template <class Integer>
inline constexpr bool is_one_based<OneBasedIndex<Integer>> = true;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
