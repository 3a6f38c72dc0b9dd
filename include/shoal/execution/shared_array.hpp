#pragma once

#include <shoal/detail/warp.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An array in the block's dynamic shared memory. nvcc loses track of a pointer's alignment, and
// with it the 16-byte accesses, so this counts such units from the start.
template <class U>
struct SharedArray {
  int unit;

  SHOAL_DEVICE U& operator[](int i) const {
    extern __shared__ uint4 block_memory[];
    return reinterpret_cast<U*>(block_memory + unit)[i];
  }
  SHOAL_DEVICE SharedArray from(int i) const { return {unit + i * int{sizeof(U) / 16}}; }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
