// The orders at which a call inside a kernel changes its mapping. Measured on an H100 and on Zen 5.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/detail/simd.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// One thread's local copy, with static and with run-time extents. A GPU thread has 255 registers,
// and its caller needs some.
template <class T>
inline constexpr int local_static_order = sizeof(T) <= 8 ? 10 : 7;
inline constexpr int local_tiny_order = 4;
template <class T>
inline constexpr int local_order = Complex<T> ? 5 : 8;

// One CPU thread has a copy of some jobs for each order: to the second if they are short.
inline constexpr int local_exact_orders[] = {5, 8};

// A CPU multiplies a batch in packs if the rows of the product are no longer than this.
inline constexpr int packed_product_extent = 2;

// CPU: from these inner extents on, dot products with a vector are faster than packs, and so are
// copied strips of a factor whose rows are not contiguous.
inline constexpr int long_product_depth = 16;
inline constexpr int copied_product_depth = 48;

// One row in each GPU lane.
template <class T>
inline constexpr int lanes_order = sizeof(T) <= 8 ? 32 : 16;

// One CPU thread's elimination in SIMD rows.
template <class T>
inline constexpr int simd_rows_order = min<int>(48, 8 * simd_bytes / sizeof(T));

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
