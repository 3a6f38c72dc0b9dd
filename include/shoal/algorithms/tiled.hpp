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

namespace shoal::detail {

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
      const bool is_earlier = steps.begin < cols.begin;
      const auto L = is_earlier ? exec.template fetch_panel<Part::all>(A, C.rows(), steps.begin)
                                : C.panel_of(steps.begin);
      if (!is_earlier)
        status.include(steps.begin, factor_cholesky(exec.in_registers(), L.from_diagonal(steps)));
      const int next = max(steps.end, cols.begin);
      exec.template subtract_panel_product<Part::lower>(C, C.rows().from(next), cols.from(next), L,
                                                        conjugate_if<true>(L));
    });
    exec.template put_back<Part::lower>(C, A);
  });
  return status.code();
}

// A tile of L is stored with the exchanges of its own steps, and gets the later ones at the end.
template <WorksInTiles Executor, class Matrix, class Pivoting, class Carried>
SHOAL_INLINE int eliminate(Executor exec, const Matrix& A, const Pivoting& pivoting,
                           const Carried& B) {
  constexpr int width = Executor::width;
  const Range<> all_steps = diagonal_indices(A);
  Status<typename Matrix::Element> status(0);

  const auto exchange = [&](const auto& C, Range<> steps, Range<> done = {}) {
    if constexpr (Pivoting::exchanges_rows) {
      for_each_panel(exec, steps, [&](Range<> panel) { exec.repeat_exchanges(C, panel, done); });
    }
  };
  const auto factor_panel = [&](const auto& C, Range<> steps) {
    const auto piv = matrix_ref(exec.exchanges[steps.begin / width].rows, Fixed<width>{},
                                Fixed<1>{}, Fixed<1>{}, Fixed<0>{});
    status.include(steps.begin,
                   factor_lu(exec.in_registers(), C.panel_of(steps.begin).from_diagonal(steps),
                             pivoting.recording_in(piv)));
    exchange(C, steps, {steps.begin, steps.begin + width});
    if constexpr (has_columns<Carried>) {
      exchange(B, steps);
      substitute_panel<Part::strictly_lower>(exec, C.panel_of(steps.begin), steps, B, B.cols());
    }
  };

  for_each_tile<Part::all>(exec, A.cols(), [&](Range<> cols) {
    const auto C = exec.template fetch_tile<Part::all>(A, A.rows(), cols);
    for_each_tile<Part::all>(
        exec, all_steps.before(min(cols.end, all_steps.end)), [&](Range<> source) {
          const bool is_earlier = source.begin < cols.begin;
          if (is_earlier) exchange(C, source);
          for_each_panel(exec, source, [&](Range<> steps) {
            if (!is_earlier) factor_panel(C, steps);
            const auto L = is_earlier ? exec.template fetch_panel<Part::all>(
                                            A, A.rows().from(steps.begin), steps.begin)
                                      : C.panel_of(steps.begin);
            substitute_panel<Part::strictly_lower>(exec, L, steps, C,
                                                   cols.from(max(steps.begin + width, cols.begin)));
          });
        });
    exec.template put_back<Part::all>(C, A);
  });

  if constexpr (Pivoting::exchanges_rows && !has_columns<Carried>) {
    for_each_tile<Part::all>(exec, all_steps, [&](Range<> cols) {
      if (cols.end == all_steps.end) return;
      const auto L = exec.template fetch_tile<Part::all>(A, A.rows().from(cols.end), cols);
      exchange(L, all_steps.from(cols.end));
      exec.template put_back<Part::all>(L, A);
    });
    pivoting.record.apply([&](const auto& piv) {
      exec.for_own_rows(all_steps, [&](int k) {
        piv(k) = k / width * width + exec.exchanges[k / width].rows[k % width];
      });
    });
  }
  return status.code();
}

}  // namespace shoal::detail
