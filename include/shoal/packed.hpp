// Batches that stay interleaved in SIMD lanes between calls.
#pragma once

#include <shoal/batch/packing.hpp>

namespace shoal {

/// `count` matrices, each group of `width` with one element for each of their entries. With CUDA
/// or HIP, a group is one matrix, and the batch index runs fastest.
template <class T, class Space = Kokkos::DefaultExecutionSpace::memory_space>
using PackedMatrices = detail::PackedBatch<T, T, 2, Space>;

template <class T, class Space = Kokkos::DefaultExecutionSpace::memory_space>
using PackedVectors = detail::PackedBatch<T, T, 1, Space>;

/// The pivots of PackedMatrices<T>.
template <class T, class Space = Kokkos::DefaultExecutionSpace::memory_space>
using PackedPivots = detail::PackedBatch<T, int, 1, Space>;

/// `lane(x, index)` is one matrix's part of an entry, a pivot or a status of a group.
using detail::lane;

template <class Element, class Value>
SHOAL_INLINE void set_lane(Element& x, [[maybe_unused]] int index, const Value& value) {
  if constexpr (requires { x.parts; }) {
    const decltype(lane(x, index)) z = value;
    set_lane(x.parts[0], index, z.real());
    set_lane(x.parts[1], index, z.imag());
  } else if constexpr (requires { x.lanes; }) {
    x.lanes[index] = static_cast<detail::ScalarOf<Element>>(value);
  } else {
    x = static_cast<Element>(value);
  }
}

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class View, detail::IsPackedBatch Packed>
void pack(const Exec& exec, const View& from, const Packed& to) {
  detail::convert<true>("shoal::batch::pack", exec, from, to);
}

template <class Exec, detail::IsPackedBatch Packed, class View>
void unpack(const Exec& exec, const Packed& from, const View& to) {
  detail::convert<false>("shoal::batch::unpack", exec, to, from);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
