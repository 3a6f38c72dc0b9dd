// The CPU executor for elimination on a local copy whose rows are whole SIMD registers. A processor
// hands a stored register straight to a later load, but stalls if it was stored piecemeal, so rows
// are written only a register at a time.
#pragma once

#include <shoal/execution/in_memory.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// For a real A whose columns end at Capacity, and are zero before its first.
template <int Capacity>
struct InSimdRows : Serial {
  template <class T>
  static constexpr int panel_width = 0;

  // Where the next step reads, no store goes to an address that depends on p: the processor would
  // guess which of its loads that store feeds, and start again when it is wrong.
  template <class Matrix, class Cols, class... Carried>
  SHOAL_INLINE void exchange(int k, int p, const Matrix& A, Cols cols, const Carried&... B) const {
    using T = typename Matrix::Element;
    constexpr int width = simd::width<T>;
    for (int j = cols.begin & -width; j < Capacity; j += width) {
      const Pack<T> top = run_at(A, k, j);
      const Pack<T> chosen = run_at(A, p, j);
      if (j / width == k / width) {
        for_each(A.rows().after(k), [&](int i) {
          const auto is_chosen = Mask<T>::of(simd::Bits<T>{} + p == i);
          simd::store(&A(i, j), select(is_chosen, top, run_at(A, i, j)).lanes);
        });
      } else {
        simd::store(&A(p, j), top.lanes);
      }
      simd::store(&A(k, j), chosen.lanes);
    }
    (swap_rows(workers, B, B.cols(), k, p), ...);
  }

  // In one pass, over all columns after k.
  template <class Matrix, class Rows, class Cols, class T>
  friend SHOAL_INLINE void eliminate_column(const InSimdRows&, const Matrix& A, Rows rows, Cols,
                                            const Matrix&, int k, const Pivot<T>& pivot) {
    constexpr int width = simd::width<T>;
    constexpr int runs = Capacity / width;
    repeat<runs>([&](int first) {
      if (k / width != first) return;
      const auto columns = simd::lane_numbers<T>() + first * width;
      const auto is_column_k = Mask<T>::of(columns == k);
      Pack<T> u[runs];
      repeat<runs>([&](int r) { u[r] = run_at(A, k, r * width); });
      u[first] = select(Mask<T>::of(columns > k), u[first], Pack<T>(0));

      for_each(rows, [&](int i) {
        const Pack<T> multiplier(pivot.multiplier(A(i, k)));
        repeat<runs>([&](int r) {
          if (r < first) return;
          Pack<T> run = minus_product(run_at(A, i, r * width), multiplier, u[r]);
          if (r == first) run = select(is_column_k, multiplier, run);
          simd::store(&A(i, r * width), run.lanes);
        });
      });
    });
  }

 private:
  template <class Matrix>
  SHOAL_INLINE static auto run_at(const Matrix& A, int i, int j) {
    return Pack<typename Matrix::Element>(simd::load(&A(i, j)));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
