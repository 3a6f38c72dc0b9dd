// Exchanging row k with a row p at or below it, for each way of holding a matrix in memory.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/pack.hpp>
#include <shoal/execution/turns.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Mask, class T>
SHOAL_INLINE constexpr void swap_where(const Mask& mask, T& a, T& b) {
#if !defined(SHOAL_GPU_PASS)
  if constexpr (std::same_as<Mask, bool> && std::floating_point<T>) {
    if (!in_constant_expression()) return simd::swap_if(mask, a, b);
  }
#endif
  const T old_a = a;
  a = select(mask, b, old_a);
  b = select(mask, old_a, b);
}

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
  constexpr bool is_tiny =
      decltype(A.rows())::capacity <= 4 && std::floating_point<typename Matrix::Element>;
  if constexpr (Unrolled<Matrix> && (compiling_for_gpu || is_tiny)) {
    // One run-time index would move the whole matrix from registers to memory.
    swap_by_selection(A, cols, k, p);
  } else {
    if (compiling_for_gpu && p == k) return;  // A CPU would mispredict this branch.
    struct Both {
      typename Matrix::Element top, chosen;
    };
    read_then_write<std::same_as<Workers, OneThread> ? 8 : 1>(
        workers, cols, [&](int j) { return Both{A(k, j), A(p, j)}; },
        [&](int j, const Both& entries) {
          A(p, j) = entries.top;
          A(k, j) = entries.chosen;
        });
  }
}

#if !defined(SHOAL_GPU_PASS)

// Blends row k with Count rows, of which several may be the same. Each column's loads come before
// its stores, so the processor need not guess whether they overlap.
template <int Count, class Workers, class Matrix, class Cols, class T, class Partner>
SHOAL_INLINE void blend_rows(const Workers& workers, const Matrix& A, Cols cols, int k, Pack<T> p,
                             const Partner& partner) {
  int rows[Count];
  Mask<T> chosen[Count];
  repeat<Count>([&](int r) {
    rows[r] = partner(r);
    chosen[r] = p == Pack<T>(rows[r]);
  });
  workers.share(cols, [&](int j) {
    auto old_top = A(k, j);
    auto top = old_top;
    decltype(top) others[Count];
    repeat<Count>([&](int r) { others[r] = A(rows[r], j); });
    repeat<Count>([&](int r) {
      top = select(chosen[r], others[r], top);
      A(rows[r], j) = select(chosen[r], old_top, others[r]);
    });
    A(k, j) = top;
  });
}

// Each lane has a p of its own. Visit those rows, or all that are left if that is fewer.
template <class Workers, class Matrix, class Cols, class T>
SHOAL_INLINE void swap_rows(const Workers& workers, const Matrix& A, Cols cols, int k, Pack<T> p) {
  constexpr int width = Pack<T>::width;
  const auto below = A.rows().after(k);
  if constexpr (Unrolled<Matrix> && decltype(below)::capacity <= 2 * width) {
    swap_by_selection(A, cols, k, p);
  } else if constexpr (Cols::capacity != 0) {
    const auto remaining = [&](int r) { return min(below.begin + r, below.end - 1); };
    if (below.size() == 0) return;
    if (below.size() <= width / 2) blend_rows<width / 2>(workers, A, cols, k, p, remaining);
    else
      blend_rows<width>(workers, A, cols, k, p,
                        [&](int lane) { return static_cast<int>(p.lanes[lane]); });
  }
}

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
