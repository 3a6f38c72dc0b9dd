// The steps of Gauss-Jordan inversion, for each way of holding the matrix. Step k turns column k
// into a column of the inverse. At the end, the row exchanges are undone on the columns.
#pragma once

#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/in_registers.hpp>
#include <shoal/execution/row_update.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The record of exchanges lives on the stack.
inline constexpr int largest_inverse_order = 512;

// If A holds LU factors, the rows below the pivot have their multipliers, and are eliminated
// already to the right of them.
template <bool Factored, class Executor, class Matrix, class T>
SHOAL_INLINE constexpr void jordan_step(const Executor& exec, const Matrix& A, int k,
                                        Pivot<T> pivot) {
  exec.for_all(A.rows(), [&](int i) {
    if (i == k) return;
    const bool is_done = Factored && i > k;
    const T multiplier = is_done ? A(i, k) : pivot.multiplier(A(i, k));
    subtract_row(A, i, is_done ? A.cols().before(k) : A.cols(), multiplier, k);
    A(i, k) = negated(multiplier);
  });
  exec.for_all(A.cols(),
               [&](int j) { A(k, j) = j == k ? pivot.inverse : product(A(k, j), pivot.inverse); });
}

template <class Matrix>
class JordanSteps {
  using T = typename Matrix::Element;
  static constexpr int capacity = decltype(std::declval<Matrix>().rows())::capacity;
  using Recorded = std::conditional_t<IsPack<T> || capacity != unbounded, IndexOf<T>, short>;

 public:
  template <class Executor>
  SHOAL_INLINE constexpr JordanSteps(const Executor&, const Matrix&) {}

  template <class Executor>
  SHOAL_INLINE constexpr void take(const Executor& exec, const Matrix& A, const Matrix&, int k,
                                   const IndexOf<T>& exchanged, const Pivot<T>& pivot) {
    record_[k] = static_cast<Recorded>(exchanged);
    exec.sync();
    jordan_step<false>(exec, A, k, pivot);
  }

  template <class Executor>
  SHOAL_INLINE constexpr void finish(const Executor& exec, const Matrix& A) const {
    for_each<Direction::backward>(
        A.cols(), [&](int k) { exec.exchange(k, IndexOf<T>(record_[k]), transpose(A), A.rows()); });
  }

 private:
  Recorded record_[capacity == unbounded ? largest_inverse_order : max(capacity, 1)];
};

#if defined(SHOAL_HAS_WARPS)

// Scaling the pivot's row costs every lane as much as the update, so it waits to the end. It cannot
// wait if the row could then overflow, or where a team must round as it would in memory.
template <class Home, int Slots>
class JordanSteps<RegisterRows<Home, Slots>> {
  using Matrix = RegisterRows<Home, Slots>;
  using T = typename Matrix::Element;

 public:
  template <class Executor>
  SHOAL_DEVICE JordanSteps(const Executor& exec, const Matrix& A) {
    exec.for_all_rows([&](HeldRow i) {
      origins_[i.slot] = i.label - A.rows().begin;
      scales_[i.slot] = T(1);
    });
  }

  template <class Executor, class Shared>
  SHOAL_DEVICE void take(const Executor& exec, const Matrix& A, const Shared& U, int k, int,
                         const Pivot<T>& pivot) {
    const T inverse = pivot.inverse;
    T multipliers[Slots];
    exec.for_all_rows([&](HeldRow i) {
      const bool is_pivot = i.label == k;
      multipliers[i.slot] = select(is_pivot, T(0), pivot.multiplier(A(i, k)));
      A(i, k) = select(is_pivot, T(1), negated(multipliers[i.slot]));
    });
    const EverySlot<T> X{multipliers};
    exec.subtract_product(A, A.rows(), A.cols().before(k), X, U, One{k});
    exec.subtract_product(A, A.rows(), A.cols().after(k), X, U, One{k});

    constexpr int reach = max_exponent<RealOf<T>> / 8;
    const auto size = magnitude(inverse);
    if (!Executor::serves_teams && power_of_two<RealOf<T>, -reach> < size &&
        size < power_of_two<RealOf<T>, reach>) [[likely]] {
      exec.for_all_rows(
          [&](HeldRow i) { scales_[i.slot] = select(i.label == k, inverse, scales_[i.slot]); });
    } else {
      exec.for_own_rows(A.rows().only(k), [&](HeldRow i) {
        for_each(A.cols(), [&](int j) { A(i, j) = product(A(i, j), inverse); });
      });
    }
  }

  // Column k goes to where the pivot of step k came from.
  template <class Executor>
  SHOAL_DEVICE void finish(const Executor& exec, const Matrix& A) const {
    exec.sync();
    for_each(A.cols(), [&](int k) {
      const int target = A.cols().begin + exec.from_row(k, origins_);
      exec.for_own_rows(A.rows(),
                        [&](HeldRow i) { A.home(i, target) = product(A(i, k), scales_[i.slot]); });
    });
  }

 private:
  int origins_[Slots];
  T scales_[Slots];
};

#endif

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
