// The sizes at which a batch call changes its mapping. Measured on an H100 and on Zen 5.
#pragma once

#include <shoal/detail/matrix_ref.hpp>

namespace shoal::detail {

// CPU: the largest extent that is interleaved into SIMD packs. The packs live on the stack.
template <class T>
inline constexpr int packed_extent = Complex<T> ? 44 : 64;

// CPU: how many right-hand sides are packed at a time.
inline constexpr int packed_columns = 16;

// GPU: a matrix of order up to `capacity` is held in the registers of `lanes` lanes, in a block
// of `threads`.
struct RegisterShape {
  int capacity;
  int lanes;
  int threads;
};

template <int ElementBytes>
inline constexpr RegisterShape register_shapes[] = {
    {4, 1, 64}, {8, 4, 64}, {16, 8, 64}, {24, 16, 64}, {32, 32, 64}};

// GPU: how many right-hand sides are held in registers at a time.
template <class T>
inline constexpr int register_columns = Complex<T> ? 4 : 8;

// GPU: the vector length and team size for a matrix of order n that stays in memory.
constexpr int lanes_for_order(Size n) {
  int lanes = 1;
  while (lanes < 32 && lanes < n) lanes *= 2;
  return lanes;
}

constexpr int team_threads_for_order(Size n) {
  return n <= 16 ? 32 : n <= 32 ? 64 : n <= 64 ? 128 : 256;
}

}  // namespace shoal::detail
