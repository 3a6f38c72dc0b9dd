// The sizes at which a batch call changes its mapping. Measured on an H100 and on Zen 5.
#pragma once

#include <shoal/detail/matrix_ref.hpp>

namespace shoal::detail {

// CPU: the largest extent that is interleaved into SIMD packs. The packs live on the stack.
template <class T>
inline constexpr int packed_extent = Complex<T> ? 44 : 64;

// CPU: the capacities for which the algorithms are unrolled.
inline constexpr int packed_tiny_order = 4;
inline constexpr int packed_small_order = 8;

// CPU: how many right-hand sides are packed at a time.
inline constexpr int packed_columns = 16;

// GPU: matrices up to `capacity` go to blocks of `threads`, and each to the registers of `lanes`
// lanes. Fewer lanes spend fewer instructions on a step, but leave room for fewer warps.
struct TileShape {
  int capacity;
  int lanes;
  int threads;
};

// In place of `lanes`: the matrix stays in shared memory.
inline constexpr int whole_block = 0;

// clang-format off
template <class T>
inline constexpr TileShape tile_shapes[] = {
    {4, 1, 64}, {6, 1, 64}, {8, 2, 64}, {12, 4, 128}, {16, 8, 128}, {20, 8, 64}, {24, 8, 64},
    {32, 32, 128}, {40, 32, 64}, {48, whole_block, 64}, {64, whole_block, 64}};

template <>
inline constexpr TileShape tile_shapes<float>[] = {
    {4, 1, 128}, {6, 1, 64}, {8, 2, 128}, {12, 4, 128}, {16, 8, 128}, {20, 4, 64}, {24, 8, 128},
    {32, 16, 128}, {48, whole_block, 64}, {64, whole_block, 64}, {96, whole_block, 128}};

template <>
inline constexpr TileShape tile_shapes<Kokkos::complex<double>>[] = {
    {4, 1, 64}, {8, 4, 64}, {12, 8, 64}, {16, 16, 128}, {24, 32, 128}, {32, 32, 64},
    {48, whole_block, 128}};
// clang-format on

// GPU: Kokkos allows a block 48 KiB of shared memory, and takes some itself.
inline constexpr int block_shared_bytes = 46 * 1024;

// GPU: how many right-hand sides are held in registers at a time.
template <class T>
inline constexpr int register_columns = Complex<T> ? 4 : 8;

}  // namespace shoal::detail
