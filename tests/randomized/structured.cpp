// Tridiagonal, band, block tridiagonal and arrowhead systems.
#include <reference/structured.hpp>
#include <shoal/arrowhead.hpp>

#include "lapack.hpp"

namespace harness {
namespace {

Problem three_diagonals_and(const Dense& A, const Problem& rest) {
  Problem p = {diagonal_of(A, 1), diagonal_of(A, 0), diagonal_of(A, -1)};
  p.insert(p.end(), rest.begin(), rest.end());
  return p;
}

void tridiagonal(Shape& s, Numbers&) { s = {s.n, s.n, s.k, 1, 1}; }

void band(Shape& s, Numbers& numbers) {
  s.m = s.n;
  numbers = {.sizes = {s.below, s.above, s.m}};
}

Dense with_room_for_fill(const Dense& A, const Shape& s) {
  return to_band(A, s.below, s.above, s.below + s.above, 0);
}

int gbtrf(const Shape& s, Dense& AB, Dense& piv) {
  return LAPACKE_zgbtrf(by_rows, s.m, s.n, s.below, s.above, LENT(AB), LentPivots(piv));
}

// Here `below` is the order of a block, and `above` that of a border.
auto in_blocks(bool has_border) {
  return [=](Shape& s, Numbers& numbers) {
    const int order = std::max(s.below, 1);
    const int border = has_border ? s.above : 0;
    const int blocks = s.n / order + 1;
    s = {blocks * order + border, blocks * order + border, s.k, order, border};
    numbers = {.alpha = {0, 0}, .sizes = {blocks, order, border}};
  };
}

// Finds blocks by their row and column. The border counts as block -1.
class Blocks {
 public:
  explicit Blocks(const Shape& s) : s_(s), count_((s.n - s.above) / s.below) {}

  // Calls visit(i, j, entry) for the entries of a stack of blocks, whose k-th is where(k).
  template <class Visit>
  void for_stack(int number, Dense& stack, const Visit& visit) const {
    const auto [row_step, col_step, first_row, first_col] = patterns_[number];
    const int rows = first_row < 0 ? s_.above : s_.below;
    const int blocks = row_step + col_step == 0 ? 1 : count_ - std::max({first_row, first_col, 0});
    if (stack.entries.empty()) stack = Dense(blocks * rows, first_col < 0 ? s_.above : s_.below);
    for (int i = 0; i < stack.rows; ++i) {
      for (int j = 0; j < stack.cols; ++j) {
        visit(start(first_row + i / rows * row_step) + i % rows,
              start(first_col + i / rows * col_step) + j, stack(i, j));
      }
    }
  }

  Problem cut(const Dense& A, const std::vector<int>& stacks) const {
    Problem p(stacks.size());
    for (std::size_t i = 0; i < p.size(); ++i)
      for_stack(stacks[i], p[i], [&](int row, int col, Value& x) { x = A(row, col); });
    return p;
  }

  Dense joined(Problem& p, const std::vector<int>& stacks) const {
    Dense A(s_.n, s_.n);
    for (std::size_t i = 0; i < stacks.size(); ++i)
      for_stack(stacks[i], p[i], [&](int row, int col, Value& x) { A(row, col) = x; });
    return A;
  }

  static inline const std::vector<int> tridiagonal = {0, 1, 2};
  static inline const std::vector<int> arrowhead = {1, 3, 4, 5};

 private:
  int start(int block) const { return (block < 0 ? count_ : block) * s_.below; }

  // Below the diagonal, on it and above it. Then the border's column, row and corner.
  static constexpr int patterns_[6][4] = {{1, 1, 1, 0},  {1, 1, 0, 0},  {1, 1, 0, 1},
                                          {1, 0, 0, -1}, {0, 1, -1, 0}, {0, 0, -1, -1}};
  Shape s_;
  int count_;
};

}  // namespace

std::vector<Subject> structured_subjects() {
  using enum Kind;
  // clang-format off
  return {
    {{"solve_tridiagonal"}, banded, Reports::pivots,
     FROM_A { return three_diagonals_and(A, {draw.uniform(s.n, s.k)}); },
     ON_P { return LAPACKE_zgtsv(by_rows, s.n, s.k, Lent(p[0]), Lent(p[1]), Lent(p[2]), LENT(p[3])); },
     operands_at({3}), tridiagonal},
    {{"tridiagonal_lu"}, banded, Reports::pivots,
     FROM_A { return three_diagonals_and(A, {unset(std::max(s.n - 2, 0)), unset_indices(s.n)}); },
     ON_P { return LAPACKE_zgttrf(s.n, Lent(p[0]), Lent(p[1]), Lent(p[2]), Lent(p[3]), LentPivots(p[4])); },
     operands_at({1, 4}), tridiagonal},
    {{"solve_tridiagonal_spd"}, positive_definite, Reports::pivots,
     FROM_A { return {diagonal_of(A, 0), diagonal_of(A, 1), draw.uniform(s.n, 1)}; },
     ON_P { return LAPACKE_zptsv(by_rows, s.n, 1, LentReals(p[0]), Lent(p[1]), LENT(p[2])); },
     operands_at({2}), tridiagonal},
    {{"band_lu"}, banded, Reports::pivots,
     FROM_A { return {with_room_for_fill(A, s), unset_indices(s.n)}; },
     ON_P { return gbtrf(s, p[0], p[1]); }, operands_at({0, 1}), band},
    {{"band_lu", "solve_band_lu"}, banded, Reports::nothing,
     FROM_A { return {with_room_for_fill(A, s), unset_indices(s.n), draw.uniform(s.n, s.k)}; },
     ON_P { return gesv(from_band(p[0], s.n, s.below + s.above), p[2]); }, operands_at({2}), band},
    {{"band_cholesky"}, positive_definite, Reports::pivots,
     FROM_A { return {to_band(A, s.below, 0, 0, 0)}; },
     ON_P { return LAPACKE_zpbtrf(by_rows, 'L', s.n, s.below, LENT(p[0])); }, operands_at({0}), band},
    {{"block_tridiagonal_lu", "solve_block_tridiagonal_lu"}, graded, Reports::nothing,
     FROM_A {
       Problem p = Blocks(s).cut(A, Blocks::tridiagonal);
       p.insert(p.end(), {unset_indices(s.n), draw.uniform(s.n, s.k)});
       return p;
     },
     ON_P { return gesv(Blocks(s).joined(p, Blocks::tridiagonal), p[4]); }, operands_at({4}),
     in_blocks(false)},
    {{"arrowhead_lu", "solve_arrowhead_lu"}, graded, Reports::nothing,
     FROM_A {
       Problem p = Blocks(s).cut(A, Blocks::arrowhead);
       p.insert(p.end(), {unset(s.above, s.above), unset_indices(s.n),
                          unset(int(shoal::arrowhead_work_size(s.below, s.above))), draw.uniform(s.n, s.k)});
       return p;
     },
     ON_P { return gesv(Blocks(s).joined(p, Blocks::arrowhead), p[7]); }, operands_at({7}),
     in_blocks(true)}};
// clang-format on
}

}  // namespace harness
