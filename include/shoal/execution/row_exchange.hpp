// Exchanging row k with a row p at or below it, for each way of holding a matrix in memory.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/pack.hpp>

namespace shoal::detail {

template <class Mask, class T>
SHOAL_INLINE constexpr void swap_where(const Mask& mask, T& a, T& b) {
  const T old_a = a;
  a = select(mask, b, old_a);
  b = select(mask, old_a, b);
}

template <class Workers, class Matrix, class Cols>
SHOAL_INLINE constexpr void swap_rows(const Workers& workers, const Matrix& A, Cols cols, int k,
                                      int p) {
  if constexpr (compiling_for_gpu && IsFixed<decltype(A.row_extent)> &&
                IsFixed<decltype(A.col_extent)>) {
    // One run-time index would move the whole matrix from registers to local memory.
    for_each(A.rows().after(k),
             [&](int i) { for_each(cols, [&](int j) { swap_where(i == p, A(k, j), A(i, j)); }); });
  } else {
    if (compiling_for_gpu && p == k) return;  // A CPU would mispredict this branch.
    workers.share(cols, [&](int j) { swap_where(true, A(k, j), A(p, j)); });
  }
}

#if !defined(SHOAL_GPU_PASS)

// Each lane has a p of its own, so row k is blended with several rows.
template <class Workers, class Matrix, class Cols, class T>
SHOAL_INLINE void swap_rows(const Workers&, const Matrix& A, Cols cols, int k, Pack<T> p) {
  constexpr int width = Pack<T>::width;
  const auto blend = [&](const auto& for_each_partner) {
    for_each(cols, [&](int j) {
      auto top = A(k, j);
      for_each_partner([&](int i, Mask<T> lanes) { swap_where(lanes, top, A(i, j)); });
      A(k, j) = top;
    });
  };

  const auto below = A.rows().after(k);
  if (below.size() < width) {
    Mask<T> chosen[width];
    for_each(below, [&](int i) { chosen[i - below.begin] = p == Pack<T>(i); });
    blend([&](const auto& swap) {
      for_each(below, [&](int i) { swap(i, chosen[i - below.begin]); });
    });
  } else {
    int partner[width];
    repeat<width>([&](int lane) { partner[lane] = static_cast<int>(p.lanes[lane]); });
    blend([&](const auto& swap) {
      repeat<width>([&](int lane) { swap(partner[lane], {simd::lane_numbers<T>() == lane}); });
    });
  }
}

#endif

}  // namespace shoal::detail
