// The executor for a matrix that stays where it is. Operations are collective, and those that
// write leave the workers in step with each other, unless they say otherwise.
#pragma once

#include <shoal/execution/panel_solve.hpp>
#include <shoal/execution/product.hpp>
#include <shoal/execution/row_exchange.hpp>
#include <shoal/execution/solve_strips.hpp>
#include <shoal/execution/workers.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Workers, class Mask>
concept CanVote = requires(Workers workers, Mask condition) { workers.anywhere(condition); };

template <class Workers>
struct InMemory {
  template <class T>
  static constexpr int panel_width = product_tile<Workers, T>.depth;

  // Below this size, blocking costs more than it saves.
  template <class T>
  static constexpr int last_panel_width = compiling_for_gpu ? 3 * panel_width<T> / 2 : 12;

  Workers workers;

  SHOAL_INLINE constexpr void sync() const { workers.sync(); }

  // Whether the condition holds for any matrix whose workers share this sync. Loops that contain a
  // sync must go on while it does.
  template <class Mask>
  SHOAL_INLINE constexpr bool anywhere(const Mask& condition) const {
    if constexpr (CanVote<Workers, Mask>) {
      return workers.anywhere(condition);
    } else {
      sync();
      return any(condition);
    }
  }

  // One worker does this, after the others have finished reading and before they go on.
  template <class Action>
  SHOAL_INLINE constexpr void alone(const Action& action) const {
    sync();
    if (workers.is_leader()) action();
    sync();
  }

  // Every worker can reach every entry, so nothing has to move.
  template <Part = Part::all, class Matrix>
  SHOAL_INLINE constexpr Matrix distribute(const Matrix& A) const {
    return A;
  }

  // Brings a part home. A second part names the entries of it that were never shared.
  template <Part, Part..., class Matrix>
  SHOAL_INLINE constexpr void collect(const Matrix&) const {}

  // Returns the matrix in which all workers can read the row.
  template <class Matrix, class Cols>
  SHOAL_INLINE constexpr Matrix share_row(const Matrix& A, int, Cols) const {
    return A;
  }

  template <class Matrix, class Rows>
  SHOAL_INLINE constexpr Matrix share_column(const Matrix& A, Rows, int) const {
    return A;
  }

  // Others see the value after the next sync.
  template <class T, class Value>
  SHOAL_INLINE constexpr void assign(T& entry, const Value& value) const {
    if (workers.is_leader()) entry = static_cast<T>(value);
  }

  template <class Matrix, class Real>
  SHOAL_INLINE constexpr void set_diagonal(const Matrix& A, int k, const Real& value) const {
    assign(A(k, k), value);
  }

  // Calls visit(i) once for each row, with no sync: lanes that hold different matrices may
  // disagree about making this call. A row has the same owner here and in transform_column.
  template <class Rows, class Visit>
  SHOAL_INLINE constexpr void for_own_rows(Rows rows, const Visit& visit) const {
    workers.share(rows, visit);
  }

  template <class Indices, class Visit>
  SHOAL_INLINE constexpr void for_all(Indices indices, const Visit& visit) const {
    workers.share(indices, visit);
    sync();
  }

  // Calls visit(i, j) for each entry, in the order of memory.
  template <class Matrix, class Visit>
  SHOAL_INLINE constexpr void for_all_entries(const Matrix& A, const Visit& visit) const {
    for_all_lines(A, [&](const auto& along, auto positions, const auto& at) {
      along.share(positions, [&](int p) { at(p, visit); });
    });
  }

  // Y(i, j) = formula(X(i, j)...), where Y may be one of the X.
  template <class Target, class Formula, class... Sources>
  SHOAL_INLINE constexpr void assign_entries(const Target& Y, const Formula& formula,
                                             const Sources&... X) const {
    using T = typename Target::Element;
    constexpr int batch = sizeof...(X) == 0 || IsUserScalar<T> ? 1 : 4;
    if constexpr (!Unrolled<Target>) {
      if (are_dense_alike(Y, X...)) {
        read_then_write<batch>(
            workers, Range<>{0, Y.rows().end * Y.cols().end},
            [&]([[maybe_unused]] int p) { return T(formula(X.data[p]...)); },
            [&](int p, const T& value) { Y.data[p] = value; });
        return sync();
      }
    }
    const auto value_at = [&]([[maybe_unused]] int i, [[maybe_unused]] int j) {
      return T(formula(X(i, j)...));
    };
    for_all_lines(Y, [&](const auto& along, auto positions, const auto& at) {
      read_then_write<batch>(
          along, positions, [&](int p) { return at(p, value_at); },
          [&](int p, const T& value) { at(p, Y) = value; });
    });
  }

  // Lanes can show each other only built-in numbers.
  template <class Weight>
  SHOAL_INLINE constexpr auto searchers_for() const {
    if constexpr (std::is_arithmetic_v<Weight>) return workers.searchers();
    else return OneThread{};
  }

  // The greatest of some weights, which are not negative. It is NaN if any is.
  template <class Indices, class Weight>
  SHOAL_INLINE constexpr auto greatest(Indices indices, const Weight& weight) const {
    decltype(weight(0)) result(0);
    const auto searchers = searchers_for<decltype(result)>();
    searchers.share(indices, [&](int i) { result = max_or_nan(weight(i), result); });
    result = searchers.greatest_weight(result);
    sync();
    return result;
  }

  // The first of `rows` with the greatest weight. NaN is greater than any number.
  template <class Rows, class Weight>
  SHOAL_INLINE constexpr auto heaviest_row(Rows rows, const Weight& weight) const {
    using Real = decltype(weight(0));
    using Index = IndexOf<Real>;
    Real most(0);
    Index heaviest(rows.begin);
    const auto searchers = searchers_for<Real>();
    searchers.share(rows, [&](int i) {
      const Real candidate = heavy_if_nan(weight(i));
      heaviest = select(candidate > most, Index(i), heaviest);
      most = max(candidate, most);
    });
    heaviest = searchers.first_with_greatest(most, heaviest);
    sync();
    return heaviest;
  }

  // Exchanges rows k and p in the given columns of A, and in all of B.
  template <class Index, class Matrix, class Cols, class... Carried>
  SHOAL_INLINE constexpr void exchange(int k, const Index& p, const Matrix& A, Cols cols,
                                       const Carried&... B) const {
    swap_rows(workers, A, cols, k, p);
    (swap_rows(workers, B, B.cols(), k, p), ...);
    sync();
  }

  // A(i, j) = function(A(i, j))
  template <class Matrix, class Rows, class Function>
  SHOAL_INLINE constexpr void transform_column(const Matrix& A, Rows rows, int j,
                                               const Function& function) const {
    read_then_write<std::same_as<Workers, OneThread> ? 8 : 1>(
        workers, rows, [&](int i) { return A(i, j); },
        [&](int i, const auto& entry) { A(i, j) = function(entry); });
    sync();
  }

  // A function of the row that an executor may evaluate ahead of time, for all rows at once.
  template <class Rows, class Function>
  SHOAL_INLINE constexpr Function tabulate(Rows, const Function& function) const {
    return function;
  }

  // A(i, j) = table(i)(A(i, j))
  template <class Matrix, class Table>
  SHOAL_INLINE constexpr void transform_row(const Matrix& A, int i, const Table& table) const {
    const auto function = table(i);
    workers.share(A.cols(), [&](int j) { A(i, j) = function(A(i, j)); });
    sync();
  }

  // Solves A X = B, unless B has too few columns to keep a GPU's threads busy.
  template <Part Triangle, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr bool try_own_columns(const Matrix& A, const RightHandSides& B) const {
    if constexpr (compiling_for_gpu && !std::same_as<Workers, OneThread>) {
      if (decltype(B.cols())::capacity == 1 ||
          B.cols().size() < min(A.rows().size() / 8, workers.count / 4))
        return false;
    }
    solve_own_columns<Triangle>(workers, A, B);
    sync();
    return true;
  }

  // The panel's rows of C, in the given columns, become inverse(L) times themselves.
  template <Part Triangle, bool Transposed = false, class Factor, class Matrix, class Steps>
  SHOAL_INLINE constexpr void solve_panel(const Factor& L, const Matrix& C, Steps panel,
                                          Range<> cols) const {
    detail::solve_panel<Triangle, Transposed>(workers, L, C, panel, cols);
    sync();
  }

  // C(i, j) -= the sum of X(i, k) Y(k, j) over the given k
  template <Part Where = Part::all, class Matrix, class Rows, class Cols, class Left, class Right,
            class Inner>
  SHOAL_INLINE constexpr void subtract_product(const Matrix& C, Rows rows, Cols cols, const Left& X,
                                               const Right& Y, Inner k) const {
    if constexpr (Cols::capacity != 0) {
      detail::subtract_product<Where>(workers, C, rows, cols, X, Y, k);
      sync();
    }
  }

 private:
  // Calls visit(who shares it, its positions, at) for each row or column, whichever is closer to
  // contiguous. at(position, f) is f(i, j).
  template <class Matrix, class Visit>
  SHOAL_INLINE constexpr void for_all_lines(const Matrix& A, const Visit& visit) const {
    const auto nest = [&]<bool ByRows>(std::bool_constant<ByRows>, auto lines, auto positions) {
      workers.outer(positions.size()).share(lines, [&](int line) {
        visit(workers.inner(positions.size()), positions,
              [line](int p, const auto& f) -> decltype(auto) {
                return f(ByRows ? line : p, ByRows ? p : line);
              });
      });
    };
    if (A.is_row_major()) nest(std::true_type{}, A.rows(), A.cols());
    else nest(std::false_type{}, A.cols(), A.rows());
    sync();
  }
};

using Serial = InMemory<OneThread>;

template <class Executor>
inline constexpr bool is_in_memory = false;
template <class Workers>
inline constexpr bool is_in_memory<InMemory<Workers>> = true;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
