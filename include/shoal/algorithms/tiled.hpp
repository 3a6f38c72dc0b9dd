// The factorizations for an executor that holds a matrix's columns a tile at a time.
//
// A tile is fetched, brought up to date with the panels to its left, factored a panel at a time by
// the unblocked algorithm, and put back. Each entry gets its updates in the order of the steps, so
// tiling does not change the rounding.
#pragma once

#include <shoal/algorithms/cholesky.hpp>
#include <shoal/algorithms/lu.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/execution/in_memory.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Executor>
concept WorksInTiles = Executor::works_in_tiles;

template <Part Where, class Executor, class Visit>
SHOAL_INLINE void for_each_tile(const Executor& exec, Range<> cols, const Visit& visit) {
  while (cols.size() > 0) {
    const Range<> tile = exec.template next_tile<Where>(cols);
    visit(tile);
    cols = cols.from(tile.end);
  }
}

template <class Executor, class Visit>
SHOAL_INLINE void for_each_panel(const Executor&, Range<> steps, const Visit& visit) {
  for (int k = steps.begin; k < steps.end; k += Executor::width) {
    visit(Range<>{k, min(k + Executor::width, steps.end)});
  }
}

// Forward substitution in some columns of C, for the steps of one panel of L.
template <Part Triangle, bool Conjugate = false, class Executor, class Panel, class Matrix,
          class Cols>
SHOAL_INLINE void substitute_panel(const Executor& exec, const Panel& L, Range<> steps,
                                   const Matrix& C, Cols cols) {
  if (cols.size() <= 0) return;
  const auto corner = conjugate_if<Conjugate>(corner_of(L, steps));
  exec.transform_columns(C, steps, cols,
                         [&](const auto& x) { substitute<Triangle>(Serial{}, corner, x); });
  const auto solved = [&](int j, int k) { return C(steps.begin + k, j); };
  exec.subtract_panel_product(C, L.rows().from(steps.end), cols, conjugate_if<Conjugate>(L),
                              solved);
}

template <Part Triangle, WorksInTiles Executor, class Matrix, class RightHandSides>
SHOAL_INLINE void substitute(const Executor& exec, const Matrix& A, const RightHandSides& B) {
  if constexpr (!is_lower(Triangle)) {
    substitute<transposed_part(Triangle)>(exec, reversed(A), upside_down(B));
  } else {
    constexpr bool conjugates = requires { A.plain; };
    for_each_tile<Triangle>(exec, A.cols(), [&](Range<> cols) {
      const auto L = exec.template fetch_tile<Triangle>(stored(A), A.rows().from(cols.begin), cols);
      if constexpr (decltype(B.cols())::capacity == 1) {
        // With one tile, a row for each thread beats a panel's triangle for one thread.
        if (cols.size() == A.cols().size()) {
          substitute<Triangle>(exec.in_registers(), conjugate_if<conjugates>(L), B);
          return;
        }
      }
      for_each_panel(exec, cols, [&](Range<> steps) {
        substitute_panel<Triangle, conjugates>(exec, L.panel_of(steps.begin), steps, B, B.cols());
      });
    });
  }
}

template <WorksInTiles Executor, class Matrix>
SHOAL_INLINE int factor_cholesky(const Executor& exec, const Matrix& A) {
  Status<typename Matrix::Element> status(0);
  for_each_tile<Part::lower>(exec, A.cols(), [&](Range<> cols) {
    const auto C = exec.template fetch_tile<Part::lower>(A, A.rows().from(cols.begin), cols);

    for_each_panel(exec, {0, cols.end}, [&](Range<> steps) {
      const auto L = exec.panel(C, A, steps);
      if (cols.contains(steps.begin)) {
        status.include(steps.begin, factor_cholesky(exec.in_registers(), L.from_diagonal(steps)));
      }
      const int next = max(steps.end, cols.begin);
      exec.template subtract_panel_product<Part::lower>(C, C.rows().from(next), cols.from(next), L,
                                                        conjugate_if<true>(L));
    });
    exec.template put_back<Part::lower>(C, A);
  });
  return status.code();
}

template <class Pivoting, class Executor, class Matrix>
SHOAL_INLINE void repeat_exchanges(const Executor& exec, const Matrix& C, Range<> steps,
                                   Range<> done = {}) {
  if constexpr (Pivoting::exchanges_rows) {
    for_each_panel(exec, steps, [&](Range<> panel) { exec.repeat_exchanges(C, panel, done); });
  }
}

// Factors one panel of the tile C, and takes B through its steps.
template <class Executor, class Tile, class Pivoting, class Carried>
SHOAL_INLINE int eliminate_panel(const Executor& exec, const Tile& C, Range<> steps,
                                 const Pivoting& pivoting, const Carried& B) {
  const auto L = C.panel_of(steps.begin);
  const int status = factor_lu(exec.in_registers(), L.from_diagonal(steps),
                               pivoting.recording_in(exec.panel_pivots(steps.begin)));
  repeat_exchanges<Pivoting>(exec, C, steps, {steps.begin, steps.begin + Executor::width});
  if constexpr (has_columns<Carried>) {
    repeat_exchanges<Pivoting>(exec, B, steps);
    substitute_panel<Part::strictly_lower>(exec, L, steps, B, B.cols());
  }
  return status;
}

// A tile of L is stored with the exchanges of its own steps. This gives it the later ones.
template <class Executor, class Matrix, class Pivots>
SHOAL_INLINE void finish_exchanges(const Executor& exec, const Matrix& A,
                                   const PartialPivoting<Pivots>& pivoting) {
  const Range<> steps = diagonal_indices(A);
  for_each_tile<Part::all>(exec, steps, [&](Range<> cols) {
    if (cols.end == steps.end) return;
    const auto L = exec.template fetch_tile<Part::all>(A, A.rows().from(cols.end), cols);
    repeat_exchanges<PartialPivoting<Pivots>>(exec, L, steps.from(cols.end));
    exec.template put_back<Part::all>(L, A);
  });
  pivoting.record.apply([&](const Pivots& piv) {
    exec.for_own_rows(steps, [&](int k) { piv(k) = typename Pivots::Element(exec.pivot(k)); });
  });
}

template <WorksInTiles Executor, class Matrix, class Pivoting, class Carried>
SHOAL_INLINE int eliminate(Executor exec, const Matrix& A, const Pivoting& pivoting,
                           const Carried& B) {
  Status<typename Matrix::Element> status(0);
  for_each_tile<Part::all>(exec, A.cols(), [&](Range<> cols) {
    const auto C = exec.template fetch_tile<Part::all>(A, A.rows(), cols);

    const Range<> steps_so_far{0, min(cols.end, diagonal_indices(A).end)};
    for_each_tile<Part::all>(exec, steps_so_far, [&](Range<> tile_steps) {
      const bool is_own = tile_steps.begin == cols.begin;
      if (!is_own) repeat_exchanges<Pivoting>(exec, C, tile_steps);
      for_each_panel(exec, tile_steps, [&](Range<> steps) {
        if (is_own) status.include(steps.begin, eliminate_panel(exec, C, steps, pivoting, B));
        const Range<> right = cols.from(max(cols.begin, steps.begin + Executor::width));
        substitute_panel<Part::strictly_lower>(exec, exec.panel(C, A, steps), steps, C, right);
      });
    });
    exec.template put_back<Part::all>(C, A);
  });
  if constexpr (Pivoting::exchanges_rows && !has_columns<Carried>)
    finish_exchanges(exec, A, pivoting);
  return status.code();
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
