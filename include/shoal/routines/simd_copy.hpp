// One CPU thread's way with elimination in a square matrix that fits its cache.
#pragma once

#include <shoal/detail/stack.hpp>
#include <shoal/execution/in_simd_rows.hpp>
#include <shoal/routines/limits.hpp>
#include <shoal/routines/stage.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The copy sits in the last rows and columns of the capacity.
template <int Capacity, class Op, class Window>
class SimdCopy {
  using T = typename Op::Element;
  using Home = decltype(in_window(std::declval<Op>(), Window{}));
  static constexpr int width = simd::width<T>;

 public:
  struct Storage {
    Storage() {}  // NOLINT(*-equals-default): that would clear it
    alignas(simd_bytes) T entries[Capacity * Capacity];
  };

  SHOAL_INLINE SimdCopy(const Op& operand, Window window) : home_(in_window(operand, window)) {}

  SHOAL_INLINE auto ref(Storage& storage) const {
    return matrix_ref(storage.entries, home_.rows(), home_.cols(), Fixed<Capacity>{}, Fixed<1>{});
  }

  SHOAL_INLINE void load(Storage& storage) const {
    for_each_run([&](int i, int j, Range<> lanes) {
      simd::Register<T> run{};
      if (home_.col_stride == 1) run = simd::load_some(lanes, &home_(i, j));
      else for_each(Range<width>{lanes.begin, width}, [&](int e) { run[e] = home_(i, j + e); });
      simd::store(&ref(storage)(i, j), run);
    });
  }

  SHOAL_INLINE void store(Storage& storage) const {
    if constexpr (Op::is_output) {
      const auto local = ref(storage);
      for_each_run([&](int i, int j, Range<> lanes) {
        if (home_.col_stride == 1) simd::store_some(lanes, &home_(i, j), simd::load(&local(i, j)));
        else
          for_each(Range<width>{lanes.begin, width},
                   [&](int e) { home_(i, j + e) = local(i, j + e); });
      });
    }
  }

 private:
  template <class Visit>
  SHOAL_INLINE void for_each_run(const Visit& visit) const {
    const int first = home_.cols().begin;
    for (int j = first & -width; j < Capacity; j += width) {
      const Range<> lanes{max(first - j, 0), width};
      for_each(home_.rows(), [&](int i) { visit(i, j, lanes); });
    }
  }

  Home home_;
};

template <int Capacity, class Window, class Job, class Matrix, class... Ops>
SHOAL_INLINE int run_in_window(const Job& job, Window window, const Matrix& A,
                               const Ops&... others) {
  return run_staged(job, InSimdRows<Capacity>{}, SimdCopy<Capacity, Matrix, Window>(A, window),
                    NoCopy<decltype(in_window(others, window))>{in_window(others, window)}...);
}

// For an order that is at most Limit. Few steps are unrolled.
template <int Limit, class Job, class Order, class... Ops>
SHOAL_INLINE int run_in_simd_rows(const Job& job, Order order, const Ops&... operands) {
  constexpr int width = simd::width<typename FirstOf<Ops...>::Element>;
  constexpr int capacity = round_up(Limit, width);
  using Window = Range<(Limit <= min(16, 4 * width) ? capacity : unbounded)>;
  return with_large_frame<capacity * capacity * simd_bytes / width>([=] {
    if (order > Limit) __builtin_unreachable();
    return run_in_window<capacity>(job, Window{capacity - order, capacity}, operands...);
  });
}

// Does nothing and returns false unless the order is above Above, and A fits.
template <int Above, class Job, class... Ops>
SHOAL_INLINE bool try_simd_rows(int& status, const Job& job, int order, const Ops&... operands) {
  using Rows = decltype(first_of(operands...).ref.row_extent);
  constexpr int most = simd_rows_order<typename FirstOf<Ops...>::Element>;
  if (order <= Above || order > most) return false;
  if constexpr (!IsFixed<Rows>) {
    constexpr int few = Above < 8 ? 8 : most;
    status = order <= few ? run_in_simd_rows<few>(job, order, operands...)
                          : run_in_simd_rows<most>(job, order, operands...);
  } else if constexpr (Above < Rows::value && Rows::value <= most) {
    status = run_in_simd_rows<Rows::value>(job, Rows{}, operands...);
  }
  return true;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
