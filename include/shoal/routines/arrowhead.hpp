// The routines for arrowhead matrices: condensation onto the border.
#pragma once

#include <shoal/routines/arrowhead_solver.hpp>
#include <shoal/routines/blocks.hpp>
#include <shoal/routines/lu.hpp>
#include <shoal/routines/products.hpp>
#include <shoal/routines/rank.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The sum in S is carried after this many blocks, if there are more.
inline constexpr int condensed_at_once = 32;

SHOAL_INLINE constexpr Size condensation_work(Size blocks, Size block, Size border) {
  return (block + (blocks > condensed_at_once ? border : 0)) * border;
}
SHOAL_INLINE constexpr Size arrowhead_work(Size block, Size border) {
  return max(condensation_work(INT_MAX, block, border), refinement_work(INT_MAX, block, border));
}

struct ArrowheadJob {
  static constexpr Form form = Form::streaming;
  static constexpr bool takes_blocks = true;

  int blocks;
  bool fits;
  Size diagonal_step, column_step, row_step, pivot_step;

  template <class Diagonal, class Column, class Row, class Corner, class Schur, class Pivots,
            class Work>
  SHOAL_INLINE static ArrowheadJob of(const Diagonal& A, const Column& C, const Row& R,
                                      const Corner& E, const Schur& S, const Pivots& piv,
                                      const Work& work) {
    const auto& block = A.first.ref;
    check_elements(block, S.ref, work.ref);
    const Size order = A.count * block.row_extent + E.ref.row_extent;
    return {int(A.count),
            is_square(block) && is_square(E.ref) && fits_product(R.first.ref, C.first.ref, E.ref) &&
                fits_system(C.first.ref, block) && same_shape(S.ref, E.ref) && C.count == A.count &&
                R.count == A.count && piv.ref.row_extent >= order &&
                work.ref.row_extent >= arrowhead_work(block.row_extent, E.ref.row_extent) &&
                max(order, A.count) < INT_MAX,
            A.step,
            C.step,
            R.step,
            block.row_extent * Size(piv.ref.row_stride)};
  }

  SHOAL_INLINE Repeats repeats_of(int operand) const {
    const Axis axes[] = {{}, {blocks, diagonal_step}, {blocks, column_step}, {blocks, row_step},
                         {}, {blocks, pivot_step}};
    return {operand < 6 ? axes[operand] : Axis{}};
  }
};

#define SHOAL_ARROWHEAD_SHAPES                                                             \
  "for m blocks of b x b in A and an s x s E, C must have m of b x s and R m of s x b, S " \
  "must match E, work needs arrowhead_work_size(b, s) entries, and piv "

struct ArrowheadLU : ArrowheadJob {
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "ArrowheadLU";
  static constexpr const char* names = "S A[k] C[k] R[k] E piv[k] piv[m] work";

  template <class Binder, class Diagonal, class Column, class Row, class Corner, class Schur,
            class Pivots, class Work>
  SHOAL_INLINE static auto task(Binder bind, Diagonal& A, const Column& C, const Row& R,
                                const Corner& E, Schur& S, Pivots& piv, Work& work) {
    const MatrixRole<Use::read> read;
    auto a = bind_blocks(bind, MatrixRole<Use::update>{}, A);
    auto c = bind_blocks(bind, read, C);
    auto r = bind_blocks(bind, read, R);
    auto e = bind(read, E);
    auto s = bind(MatrixRole<Use::write>{}, S);
    auto p = bind(PivotsRole<Use::write>{}, piv);
    auto w = bind(VectorRole<Use::scratch>{}, work);
    const auto size = a.first.ref.row_extent;
    const auto border = e.ref.row_extent;
    return make_task(ArrowheadLU{of(a, c, r, e, s, p, w)}, s, a.first, c.first, r.first, e,
                     rows_of(p, 0, size), rows_of(p, a.count * size, border),
                     cut_to(w, condensation_work(a.count, size, border)));
  }

  template <class... Refs>
  SHOAL_INLINE const char* problem(const Refs&...) const {
    return fits ? nullptr : "shoal::ArrowheadLU: " SHOAL_ARROWHEAD_SHAPES "m b + s";
  }

  // S = E - the sum of R(k) inverse(A(k)) C(k)
  template <class Executor, class Schur, class Diagonal, class Column, class Row, class Corner,
            class Pivots, class BorderPivots, class Work>
  SHOAL_INLINE auto operator()(const Executor& exec, const Schur& schur, const Diagonal& diagonal,
                               const Column& column, const Row& row, const Corner& corner,
                               const Pivots& pivots, const BorderPivots& border_pivots,
                               const Work& work) const {
    auto A = blocks_of(diagonal, diagonal_step);
    auto C = blocks_of(column, column_step);
    auto R = blocks_of(row, row_step);
    auto piv = blocks_of(pivots, pivot_step);
    auto E = blocks_of(corner);
    auto S = blocks_of(schur);
    auto border_piv = blocks_of(border_pivots);
    auto W = carved(blocks_of(work)[0], 0, C[0].row_extent, C[0].col_extent);
    const int size = W.rows().size();
    Status<typename decltype(W)::Element> status(0);
    const bool carries = blocks > condensed_at_once;
    const auto total = [&] {
      return carved(blocks_of(work)[0], size * W.cols().size(), W.col_extent, W.col_extent);
    };
    if (carries) clear_block(exec, total());

    E.fetch(0);
    E.await(exec);
    copy_block(exec, S[0], E[0]);
    for (int k = 0; k < blocks; ++k) {
      A.fetch(k);
      C.fetch(k);
      R.fetch(k);
      A.await(exec);
      status.include(k * size, on_blocks<LU>(exec, A[k], piv[k]));
      A.store(k);
      piv.store(k);
      copy_block(exec, W, C[k]);
      on_blocks<SolveLU>(exec, A[k], piv[k], W);
      on_blocks<Gemm>(exec, -1, R[k], W, 1, S[0]);
      if (carries && (blocks - 1 - k) % condensed_at_once == 0) carry_block(exec, total(), S[0]);
    }
    if (carries) copy_block(exec, S[0], total());
    status.include(blocks * size, on_blocks<LU>(exec, S[0], border_piv[0]));
    S.store(0);
    border_piv.store(0);
    return status.code();
  }
};

// The job takes the columns of B in turn, so it binds only the first.
struct SolveArrowheadLU : ArrowheadJob {
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "SolveArrowheadLU";
  static constexpr const char* names = "S A[k] C[k] R[k] E piv[k] piv[m] B[k] B[m] work";

  Size solution_step;
  Size columns;
  Size column_stride;

  SHOAL_INLINE Repeats repeats_of(int operand) const {
    if (operand != 7 && operand != 8) return ArrowheadJob::repeats_of(operand);
    return {{operand == 7 ? blocks : 1, solution_step}, {columns, column_stride}};
  }

  template <class Binder, class Diagonal, class Column, class Row, class Corner, class Schur,
            class Pivots, class RightHandSides, class Work>
  SHOAL_INLINE static auto task(Binder bind, const Diagonal& A, const Column& C, const Row& R,
                                const Corner& E, const Schur& S, const Pivots& piv,
                                RightHandSides& B, Work& work) {
    const MatrixRole<Use::read> read;
    auto a = bind_blocks(bind, read, A);
    auto c = bind_blocks(bind, read, C);
    auto r = bind_blocks(bind, read, R);
    auto e = bind(read, E);
    auto s = bind(read, S);
    auto p = bind(PivotsRole<Use::read>{}, piv);
    auto b = bind(SolutionRole{}, B);
    auto w = bind(VectorRole<Use::scratch>{}, work);
    check_elements(s.ref, b.ref);
    const auto size = a.first.ref.row_extent;
    const auto border = e.ref.row_extent;
    const Size interior = a.count * size;
    SolveArrowheadLU job{of(a, c, r, e, s, p, w), size * Size(b.ref.row_stride), b.ref.col_extent,
                         b.ref.col_stride};
    job.fits = job.fits && b.ref.row_extent == interior + border && job.columns >= 0;
    Operand<VectorRole<Use::update>, decltype(column(b.ref, 0)), decltype(b.step)> x{
        {}, column(b.ref, 0), b.step, b.count};
    return make_task(job, s, a.first, c.first, r.first, e, rows_of(p, 0, size),
                     rows_of(p, interior, border), rows_of(x, 0, size),
                     rows_of(x, interior, border),
                     cut_to(w, refinement_work(a.count, size, border)));
  }

  template <class... Refs>
  SHOAL_INLINE const char* problem(const Refs&...) const {
    return fits ? nullptr : "shoal::SolveArrowheadLU: " SHOAL_ARROWHEAD_SHAPES "and B m b + s rows";
  }

  template <class Executor, class Schur, class Diagonal, class Column, class Row, class Corner,
            class Pivots, class BorderPivots, class Interior, class Border, class Work>
  SHOAL_INLINE auto operator()(const Executor& exec, const Schur& schur, const Diagonal& diagonal,
                               const Column& column, const Row& row, const Corner& corner,
                               const Pivots& pivots, const BorderPivots& border_pivots,
                               const Interior& interior, const Border& border,
                               const Work& work) const {
    const auto fetched = [](const auto& whole) {
      blocks_of(whole).fetch(0);
      return blocks_of(whole)[0];
    };
    auto solver =
        solver_of(blocks_of(diagonal, diagonal_step), blocks_of(column, column_step),
                  blocks_of(row, row_step), blocks_of(pivots, pivot_step), fetched(corner),
                  fetched(schur), fetched(border_pivots), blocks_of(work)[0]);
    using T = typename decltype(solver)::T;
    Status<T> status(0);
    const int order = blocks * solver.A[0].rows().size() + solver.E.rows().size();
    for (Size j = 0; j < columns; ++j) {
      auto z = blocks_of(border, 0, j * column_stride);
      z.fetch(0);
      z.await(exec);
      status.record(
          order, solver.solve(exec, blocks_of(interior, solution_step, j * column_stride), z[0]));
      z.store(0);
    }
    // This also leaves no fetch under way if there were no columns.
    solver.A.await(exec);

    if (exec.anywhere(IndexOf<T>(0) < status.code())) {
      const auto poison = [&](const auto& x, int k) {
        x.fetch(k);
        x.await(exec);
        poison_if_failed(exec, x[k], status.code());
        exec.sync();
        x.store(k);
      };
      for (Size j = 0; j < columns; ++j) {
        for (int k = 0; k < blocks; ++k)
          poison(blocks_of(interior, solution_step, j * column_stride), k);
        poison(blocks_of(border, 0, j * column_stride), 0);
      }
    }
    return status.code();
  }

 private:
  template <class... Parts>
  SHOAL_INLINE ArrowheadSolver<Parts...> solver_of(const Parts&... parts) const {
    return {blocks, parts...};
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
