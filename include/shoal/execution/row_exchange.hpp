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

template <class Matrix>
inline constexpr bool is_unrolled =
    decltype(std::declval<Matrix>().rows())::capacity != unbounded &&
    decltype(std::declval<Matrix>().cols())::capacity != unbounded;

template <class Matrix, class Cols, class Index>
SHOAL_INLINE constexpr void swap_by_selection(const Matrix& A, Cols cols, int k, const Index& p) {
  for_each(A.rows().after(k), [&](int i) {
    const auto is_chosen = p == Index(i);
    for_each(cols, [&](int j) { swap_where(is_chosen, A(k, j), A(i, j)); });
  });
}

template <class Workers, class Matrix, class Cols>
SHOAL_INLINE constexpr void swap_rows(const Workers& workers, const Matrix& A, Cols cols, int k,
                                      int p) {
  if constexpr (compiling_for_gpu && is_unrolled<Matrix>) {
    // One run-time index would move the whole matrix from registers to local memory.
    swap_by_selection(A, cols, k, p);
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
  if constexpr (Cols::capacity == 0) return;
  const auto blend = [&](const auto& for_each_partner) {
    for_each(cols, [&](int j) {
      auto top = A(k, j);
      for_each_partner([&](int i, Mask<T> lanes) { swap_where(lanes, top, A(i, j)); });
      A(k, j) = top;
    });
  };

  const auto below = A.rows().after(k);
  if constexpr (is_unrolled<Matrix>) {
    swap_by_selection(A, cols, k, p);
  } else if (below.size() < width) {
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
