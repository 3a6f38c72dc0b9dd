// Deals the entries of a group of matrices to the threads of a GPU block in the order in which they
// lie in global memory, so that accesses coalesce in any layout.
#pragma once

#include <shoal/batch/work.hpp>
#include <shoal/detail/spacing.hpp>
#include <shoal/detail/warp.hpp>
#include <shoal/execution/copy_walk.hpp>
#include <utility>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Division by a small run-time number, as one multiplication.
struct SmallDivisor {
  unsigned factor;

  explicit SmallDivisor(int divisor = 1) : factor((1U << 31) / unsigned(max(divisor, 1)) + 1) {}

  SHOAL_INLINE int operator()(int dividend) const {
    return static_cast<int>((static_cast<std::uint64_t>(2U * unsigned(dividend)) * factor) >> 32);
  }
};

struct CopyAxis {
  enum Counts { matrices, rows, columns };

  Counts counts;
  int extent;
  Size global_stride;
  int shared_stride;

  SHOAL_INLINE int limit(int matrices_left, int columns_left) const {
    return counts == matrices ? matrices_left : (counts == columns ? columns_left : extent);
  }

  // What one step along this axis adds to i - j.
  SHOAL_INLINE int descent() const { return counts == rows ? 1 : (counts == columns ? -1 : 0); }

  // And what it adds to the number of the matrix.
  SHOAL_INLINE int advance() const { return counts == matrices ? 1 : 0; }

  bool is_faster_than(const CopyAxis& other) const {
    const auto moves = [](const CopyAxis& a) { return a.extent > 1 && a.global_stride > 0; };
    return moves(*this) && (!moves(other) || global_stride < other.global_stride);
  }
};

// Threads cover a plane of two axes, of which x is the fastest in global memory, and each walks
// along the third. If the plane is smaller than the block, several layers go at once.
template <class T>
class BlockCopy {
 public:
  BlockCopy(int threads, CopyAxis a, CopyAxis b, CopyAxis c)
      : threads_(threads), x_(a), y_(b), z_(c) {
    if (y_.is_faster_than(x_)) std::swap(x_, y_);
    if (z_.is_faster_than(y_)) std::swap(y_, z_);
    if (y_.is_faster_than(x_)) std::swap(x_, y_);
    // Setting out costs more than a step, so take the longer walk if that still coalesces.
    if ((x_.extent * sizeof(T) >= 64 || z_.extent == 1) && y_.extent > z_.extent) std::swap(y_, z_);
    plane_ = x_.extent * y_.extent;
    layers_ = max(1, threads / max(plane_, 1));
    by_plane_ = SmallDivisor(plane_);
    by_line_ = SmallDivisor(x_.extent);
  }

  // Calls visit(global entry, shared entry). All threads of the block make this call.
  template <Part Where, class Global, class Step, class Visit>
  SHOAL_DEVICE void for_own_entries(int thread, int matrices, int columns, Global* global,
                                    [[maybe_unused]] Step spacing, T* shared,
                                    const Visit& visit) const {
    if constexpr (std::same_as<Step, Listed>) {
      // Most lists point into one array, and then no entry has to look up its matrix.
      const Size step = Size(spacing[min(matrices - 1, 1)] - spacing[0]) / Size{sizeof(T)};
      const int own = min(thread, matrices - 1);
      if (__syncthreads_and(spacing[own] == spacing[0] + own * step * Size{sizeof(T)}))
        return walk<Where>(thread, matrices, columns, global, step, shared, visit);
      walk<Where>(thread, matrices, columns, global, spacing, shared, visit);
    } else {
      walk<Where>(thread, matrices, columns, global, Fixed<0>{}, shared, visit);
    }
  }

 private:
  // `spacing` is what lies between the matrices besides the stride of their axis.
  template <Part Where, class Global, class Step, class Visit>
  SHOAL_INLINE void walk(int thread, int matrices, int columns, Global* global, Step spacing,
                         T* shared, const Visit& visit) const {
    const int layer = by_plane_(thread);
    if (layer >= layers_) return;
    const int x_end = x_.limit(matrices, columns);
    const int y_end = y_.limit(matrices, columns);
    const int z_end = z_.limit(matrices, columns);
    const auto far_stride = [&](const CopyAxis& axis) {
      return axis.global_stride + axis.advance() * step_of(spacing);
    };
    const CopyWalk<T> line(layers_ * far_stride(z_), layers_ * z_.shared_stride,
                           layers_ * z_.descent());

    SHOAL_NO_UNROLL
    for (int position = thread - layer * plane_; position < plane_; position += threads_) {
      const int y = by_line_(position);
      const int x = position - y * x_.extent;
      if (x >= x_end || y >= y_end) continue;
      Global* far = global + (x * far_stride(x_) + y * far_stride(y_) + layer * far_stride(z_));
      T* near = shared + (x * x_.shared_stride + y * y_.shared_stride + layer * z_.shared_stride);
      const int depth = x * x_.descent() + y * y_.descent() + layer * z_.descent();
      if constexpr (std::same_as<Step, Listed>) {
        // The walk stays in the first matrix, and each visit moves over to its own.
        int matrix = x * x_.advance() + y * y_.advance() + layer * z_.advance();
        line.template go<Where>(far, near, depth, {layer, z_end}, layers_,
                                [&](Global& entry, T& copy) {
                                  visit(*in_later_matrix(&entry, spacing, matrix), copy);
                                  matrix += layers_ * z_.advance();
                                });
      } else {
        line.template go<Where>(far, near, depth, {layer, z_end}, layers_, visit);
      }
    }
  }

  int threads_;
  CopyAxis x_, y_, z_;
  int plane_;
  int layers_;
  SmallDivisor by_plane_, by_line_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
