#pragma once

#include <shoal/detail/compiler.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Entry i of a vector that is as good as random to any matrix. Its size lies between 1/2 and 1.
template <class Scalar>
SHOAL_INLINE constexpr Scalar probe(int i, int variant = 0) {
  unsigned bits = (unsigned(i) + 1) * 0x9e3779b9U + unsigned(variant) * 0x85ebca6bU;
  bits = (bits ^ bits >> 15) * 0x2c1b3c6dU;
  bits ^= bits >> 13;
  const Scalar size = Scalar(0x10000U + (bits & 0xffffU)) / 0x20000;
  return bits >> 31 == 0 ? size : -size;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
