// The executor for a matrix that stays where it is. Every operation is collective, and leaves the
// workers in step with each other.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/execution/row_exchange.hpp>
#include <shoal/execution/workers.hpp>

namespace shoal::detail {

template <class Workers>
struct InMemory {
  Workers workers;

  // Every worker can reach every entry, so nothing has to move.
  template <class Matrix>
  SHOAL_INLINE constexpr Matrix distribute(const Matrix& A) const {
    return A;
  }

  template <Part, class Matrix>
  SHOAL_INLINE constexpr void collect(const Matrix&) const {}

  template <class Matrix, class Cols>
  SHOAL_INLINE constexpr auto share_row(const Matrix& A, int i, Cols) const {
    return row(A, i);
  }

  template <class Matrix, class Rows>
  SHOAL_INLINE constexpr auto share_column(const Matrix& A, Rows, int j) const {
    return column(A, j);
  }

  // Others see the value after the next sync.
  template <class T, class Value>
  SHOAL_INLINE constexpr void assign(T& entry, const Value& value) const {
    if (workers.is_leader()) entry = static_cast<T>(value);
  }

  // The first of `rows` with the greatest weight. Each worker scans for itself: that is cheaper
  // than Kokkos's team reduction, which also cannot serve lanes that hold different matrices.
  template <class Rows, class Weight>
  SHOAL_INLINE constexpr auto heaviest_row(Rows rows, const Weight& weight) const {
    using Real = decltype(weight(0));
    using Index = IndexOf<Real>;
    const auto with_nan_on_top = [&](int i) {
      return min(weight(i), Real(infinity<ScalarOf<Real>>));
    };
    auto greatest = with_nan_on_top(rows.begin);
    Index heaviest(rows.begin);
    for_each(rows.after(rows.begin), [&](int i) {
      const auto candidate = with_nan_on_top(i);
      heaviest = select(candidate > greatest, Index(i), heaviest);
      greatest = max(candidate, greatest);
    });
    workers.sync();
    return heaviest;
  }

  // Exchanges rows k and p in the given columns of A, and in all of B.
  template <class Index, class Matrix, class Cols, class... Carried>
  SHOAL_INLINE constexpr void exchange(int k, const Index& p, const Matrix& A, Cols cols,
                                       const Carried&... B) const {
    swap_rows(workers, A, cols, k, p);
    (swap_rows(workers, B, B.cols(), k, p), ...);
    workers.sync();
  }

  // A(i, j) = function(A(i, j))
  template <class Matrix, class Rows, class Function>
  SHOAL_INLINE constexpr void transform_column(const Matrix& A, Rows rows, int j,
                                               const Function& function) const {
    workers.share(rows, [&](int i) { A(i, j) = function(A(i, j)); });
    workers.sync();
  }

  template <class Matrix, class Function>
  SHOAL_INLINE constexpr void transform_row(const Matrix& A, int i,
                                            const Function& function) const {
    workers.share(A.cols(), [&](int j) { A(i, j) = function(A(i, j)); });
    workers.sync();
  }

  // Calls visit(i) once for each row, and nothing more: lanes that hold different matrices may
  // disagree about making this call.
  template <class Rows, class Visit>
  SHOAL_INLINE constexpr void for_own_rows(Rows rows, const Visit& visit) const {
    workers.share(rows, visit);
  }

  // A(i, j) -= x(i) y(j)
  template <Part Where = Part::all, class Matrix, class Rows, class Cols, class X, class Y>
  SHOAL_INLINE constexpr void subtract_outer(const Matrix& A, Rows rows, Cols cols, const X& x,
                                             const Y& y) const {
    if constexpr (Cols::capacity == 0) return;
    if (A.is_row_major()) {
      by_rows<Where>(rows, cols, x, [&](int i, int j, const auto& x_i) {
        A(i, j) = minus_product(A(i, j), x_i, y(j));
      });
    } else {
      by_rows<transposed_part(Where)>(cols, rows, y, [&](int j, int i, const auto& y_j) {
        A(i, j) = minus_product(A(i, j), x(i), y_j);
      });
    }
    workers.sync();
  }

  SHOAL_INLINE constexpr void sync() const { workers.sync(); }

 private:
  // Reads x(i) once a row: the compiler cannot know that the row's stores leave it alone.
  template <Part Where, class Rows, class Cols, class X, class Visit>
  SHOAL_INLINE constexpr void by_rows(Rows rows, Cols cols, const X& x, const Visit& visit) const {
    const auto along_row = workers.inner(cols.size());
    workers.outer(cols.size()).share(rows, [&](int i) {
      const auto x_i = x(i);
      along_row.share(columns_in_part(Where, i, cols), [&](int j) { visit(i, j, x_i); });
    });
  }
};

using Serial = InMemory<OneThread>;

}  // namespace shoal::detail
