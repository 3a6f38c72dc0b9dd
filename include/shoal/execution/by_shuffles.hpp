// The GPU executor for factoring in a user's kernel: one row in each lane, shown to the others by
// shuffles. The matrix's home may be global memory, where each entry that one lane stores and
// another loads costs two transactions.
#pragma once

#include <shoal/execution/in_registers.hpp>

#if defined(SHOAL_HAS_WARPS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An entry of a vector that one lane holds.
struct LaneEntry {
  int& held;
  bool is_here;
};

template <class Group>
class ByShuffles : public InRegisters<Group, 1> {
  using Base = InRegisters<Group, 1>;
  using Base::group_;
  using Base::labels_;

  template <class Matrix>
  struct SharedColumn {
    using Element = typename Matrix::Element;

    const Matrix& A;
    Group group;

    SHOAL_DEVICE Element operator()(int i, int j) const {
      return group.from(Group::lane_of(i), A.entries[0][j]);
    }
  };

 public:
  static constexpr bool serves_teams = true;

  using Base::Base;

  template <Part Where = Part::all, class Home>
  SHOAL_DEVICE RegisterRows<Home, 1> distribute(const Home& home) const {
    RegisterRows<Home, 1> A{home, {}};
    move<Where, true>(A);
    return decltype(A)(A);
  }

  template <Part Where, Part..., class Matrix>
  SHOAL_DEVICE void collect(const Matrix& A) const {
    this->sync();
    move<Where, false>(A);
    this->sync();
  }

  template <class Matrix, class Cols>
  SHOAL_DEVICE auto share_row(const Matrix& A, int k, Cols) const {
    const int lane = has_exchanged_ ? pivot_lane_ : Group::lane_of(k);
    return [&A, group = group_, lane](int, int j) { return group.from(lane, A.entries[0][j]); };
  }

  template <class Matrix, class Rows>
  SHOAL_DEVICE auto share_column(const Matrix& A, Rows, int) const {
    return SharedColumn<Matrix>{A, group_};
  }

  template <class Matrix, class Real>
  SHOAL_DEVICE void set_diagonal(const Matrix& A, int k, Real value) const {
    auto& entry = A.entries[0][k];
    entry = select(labels_[0] == k, typename Matrix::Element(value), entry);
  }

  SHOAL_DEVICE void assign(LaneEntry entry, int value) const {
    if (entry.is_here) entry.held = value;
  }

  template <class... Matrices>
  SHOAL_DEVICE void exchange(int k, int p, const Matrices&...) {
    has_exchanged_ = true;
    pivot_lane_ = group_.only_one_with(labels_[0] == p);
    Base::exchange(k, p);
  }

  template <class Matrix, class Rows, class Function>
  SHOAL_DEVICE void transform_column(const Matrix& A, Rows rows, int j,
                                     const Function& function) const {
    this->for_own_rows(rows, [&](HeldRow i) { A(i, j) = function(A(i, j)); });
  }

  // The other rows of A get a multiplier of zero, which is cheaper than a test for each entry.
  // Those of a vector are left alone, because zero times infinity would spoil them.
  template <Part = Part::all, class Matrix, class Rows, class Cols, class Left, class Right>
  SHOAL_DEVICE void subtract_product(const Matrix& C, Rows rows, Cols cols, const Left& X,
                                     const Right& Y, One k) const {
    const HeldRow i{0, labels_[0]};
    typename Matrix::Element x{};
    if (rows.contains(i)) x = X(i, k.begin);

    for_columns(group_, cols, [&](int j) {
      const auto c = minus_product(C(i, j), x, Y(k.begin, j));
      C(i, j) = select(Matrix::width > 1 || rows.contains(i), c, C(i, j));
    });
  }

 private:
  template <Part Where, bool Loads, class Matrix>
  SHOAL_DEVICE void move(const Matrix& A) const {
    using T = typename Matrix::Element;
    T* own_row = A.entries[0];
    const auto move_entry = [&](T& held, int i, int j) {
      if (!A.rows().contains(i) || !A.cols().contains(j) || !in_part(Where, i, j)) return;
      if constexpr (Loads) held = A.home(i, j);
      else A.home(i, j) = held;
    };

    // In a larger row-major matrix, neighbouring lanes move a piece of each other's rows together.
    constexpr int span = sizeof(T) <= 8 ? 4 : 2;
    constexpr int small_order = 12;
    if constexpr (Matrix::width > small_order) {
      // Run-time strides can differ within the warp, which must not part ways.
      constexpr bool is_known =
          IsFixed<decltype(A.home.row_stride)> || IsFixed<decltype(A.home.col_stride)>;
      const bool by_rows = is_known ? A.home.is_row_major() : group_.any(A.home.is_row_major());
      if (by_rows && A.cols().size() > small_order) {
        const int lane = warp::fresh_lane();
        const int place = lane & (span - 1);
        int rows[span];
        repeat<span>([&](int r) { rows[r] = group_.from(lane - place + r, labels_[0]); });
        const auto for_squares = [&](const auto& visit) {
          repeat<(Matrix::width + span - 1) / span>([&](int square) {
            if ((square + 1) * span > A.cols().begin) visit(square * span);
          });
        };
        for_squares([&](int j) {
          if constexpr (!Loads) transpose_among_neighbours<span>(lane, own_row + j);
          repeat<span>([&](int r) { move_entry(own_row[j + r], rows[r], j + place); });
        });
        if constexpr (Loads)
          for_squares([&](int j) { transpose_among_neighbours<span>(lane, own_row + j); });
        return;
      }
    }
    for_each(A.cols(), [&](int j) { move_entry(own_row[j], labels_[0], j); });
  }

  template <int Span, int Distance = 1, class T>
  SHOAL_DEVICE void transpose_among_neighbours(int lane, T* square) const {
    const bool is_upper = (lane & Distance) == 0;
    repeat<Span>([&](int e) {
      if ((e & Distance) != 0) return;
      T& first = square[e];
      T& second = square[e | Distance];
      const T received = group_.from(lane ^ Distance, select(is_upper, second, first));
      first = select(is_upper, first, received);
      second = select(is_upper, received, second);
    });
    if constexpr (2 * Distance < Span) transpose_among_neighbours<Span, 2 * Distance>(lane, square);
  }

  bool has_exchanged_ = false;
  int pivot_lane_ = 0;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
