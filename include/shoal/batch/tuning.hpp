// The sizes at which a batch call changes its mapping. Measured on an H100 and on Zen 5.
#pragma once

#include <array>
#include <shoal/detail/matrix_ref.hpp>
#include <shoal/routines/job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The pieces of a dense batch that is taken as one vector, and the least that repays two launches.
inline constexpr Size flat_piece = 512;
inline constexpr Size least_flat_entries = 16 * flat_piece;

// CPU: the stack that the packs of a call's operands may take.
inline constexpr int arena_bytes = 340 * 1024;

// CPU: the stack that a kernel takes besides an arena. With a capacity its packs are in its frame,
// and without one an inversion's pivots are.
template <class Job>
constexpr int frame_bytes(int capacity) {
  if (capacity != unbounded) return (capacity * 4 + 4) * 1024;
  return (KeepsAllColumns<Job> ? 38 : 6) * 1024;
}

// CPU: the largest extent that a blocked routine interleaves into SIMD packs.
template <class T>
inline constexpr int packed_extent = Complex<T> ? 44 : 64;

// CPU: rows of packs a power of two apart would compete for the same cache sets.
SHOAL_INLINE constexpr Size packed_pitch(Size cols) { return cols + (cols % 16 == 0 ? 1 : 0); }

// CPU: the stack that one larger matrix may take.
inline constexpr int aligned_bytes = 330 * 1024;

// CPU: the bytes of the matrices that go through a product's tiles together.
inline constexpr int series_bytes = 48 * 1024;

// CPU: a thread's share of a batch that is no larger is taken to be in its cache.
inline constexpr Size cached_bytes = 1 << 20;

// CPU: the largest order that has a kernel of its own.
inline constexpr int largest_exact_order = 4;

// CPU: the capacities for which the algorithms are unrolled.
inline constexpr int packed_tiny_order = 4;
inline constexpr int packed_small_order = 8;

// CPU: how many right-hand sides are packed at a time.
inline constexpr int packed_columns = 16;

// GPU: matrices up to `capacity` go to blocks of `threads`, and each to the registers of `lanes`
// lanes. Fewer lanes spend fewer instructions on a step, but leave room for fewer warps.
struct LaneShape {
  int capacity;
  int lanes;
  int threads;
};

// clang-format off
template <class T>
inline constexpr auto lane_shapes = std::to_array<LaneShape>({
    {2, 1, 256}, {4, 1, 64}, {6, 1, 64}, {8, 2, 64}, {12, 4, 128}, {16, 8, 128}, {20, 8, 64},
    {24, 8, 64}, {32, 32, 128}, {40, 32, 64}});

template <>
inline constexpr auto lane_shapes<float> = std::to_array<LaneShape>({
    {2, 1, 512}, {4, 1, 128}, {6, 1, 64}, {8, 2, 128}, {12, 4, 128}, {16, 8, 128}, {20, 4, 64},
    {24, 8, 128}, {32, 16, 128}, {40, 32, 64}, {48, 32, 64}});

template <>
inline constexpr auto lane_shapes<Kokkos::complex<float>> = std::to_array<LaneShape>({
    {2, 1, 256}, {4, 1, 64}, {6, 1, 64}, {8, 2, 64}, {12, 4, 128}, {16, 8, 128}, {20, 8, 64},
    {24, 32, 128}, {32, 32, 128}});

template <>
inline constexpr auto lane_shapes<Kokkos::complex<double>> = std::to_array<LaneShape>({
    {2, 1, 128}, {4, 1, 64}, {8, 4, 64}, {12, 8, 64}, {16, 16, 128}, {24, 32, 128}, {32, 32, 64}});
// clang-format on

// GPU: a job that keeps all columns live to the end gets a warp if a lane would hold more bytes.
template <class Job, class T>
constexpr LaneShape widened(LaneShape shape) {
  const auto bytes = divide_up(shape.capacity, shape.lanes) * shape.capacity * sizeof(T);
  return KeepsAllColumns<Job> && bytes > 512 && shape.lanes < 32
             ? LaneShape{shape.capacity, 32, 128}
             : shape;
}

// GPU: the bytes of each entry that a block's matrices cover together, if the batch index runs
// fastest. Cholesky gains more from having room for other blocks.
constexpr int interleaved_bytes(bool factors_triangle) { return factors_triangle ? 16 : 32; }

// GPU: tiles shrink until this many blocks fit a multiprocessor.
constexpr int blocks_wanted(int warps) { return max(1, (warps < 4 ? 12 : 16) / warps); }

// GPU, with all operands in shared memory: the bytes for which a matrix gets one more thread, the
// bytes that a block aims for, its most threads, and its right-hand sides at a time.
inline constexpr int shared_bytes_per_thread = 600;
inline constexpr int shared_bytes_per_block = 24 * 1024;
inline constexpr int shared_most_threads = 256;
inline constexpr int shared_columns = 64;

// GPU: the least products that go straight from global memory. If the batch index runs fastest each
// lane has a matrix, and otherwise each warp.
inline constexpr int least_lane_matrices = 16;
inline constexpr int least_lane_extent = 3;
constexpr int least_region_extent(bool on_tensor_cores) { return on_tensor_cores ? 19 : 80; }

// GPU: how many right-hand sides a block holds in shared memory.
inline constexpr int staged_columns = 16;

// GPU: how many right-hand sides are held in registers at a time.
template <class T>
inline constexpr int register_columns = Complex<T> ? 4 : 8;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
