// The routines for arrowhead matrices: condensation onto the border.
#pragma once

#include <shoal/algorithms/norms.hpp>
#include <shoal/routines/blocks.hpp>
#include <shoal/routines/lu.hpp>
#include <shoal/routines/products.hpp>
#include <shoal/routines/rank.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::detail {

SHOAL_INLINE constexpr Size condensation_work(Size block, Size border) { return block * border; }
SHOAL_INLINE constexpr Size refinement_work(Size block, Size border) { return block + 3 * border; }
SHOAL_INLINE constexpr Size arrowhead_work(Size block, Size border) {
  return max(condensation_work(block, border), refinement_work(block, border));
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
};

template <class Executor, class Target, class Source>
SHOAL_INLINE void copy_block(const Executor& exec, const Target& Y, const Source& X) {
  exec.assign_entries(Y, [](const auto& x) { return x; }, X);
}

#define SHOAL_ARROWHEAD_SHAPES                                                             \
  "for m blocks of b x b in A and an s x s E, C must have m of b x s and R m of s x b, S " \
  "must match E, work needs arrowhead_work_size(b, s) entries, and piv "

struct ArrowheadLU : ArrowheadJob {
  static constexpr Returns returns = Returns::index;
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
                     cut_to(w, condensation_work(size, border)));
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
    }
    status.include(blocks * size, on_blocks<LU>(exec, S[0], border_piv[0]));
    S.store(0);
    border_piv.store(0);
    return status.code();
  }
};

// The rows of the blocks are solved backward stably whatever the border's unknowns are. A badly
// conditioned block spoils only S, and so shows in the residual of the border's rows, which needs
// none of the matrix that the factors have replaced. Refinement drives that residual down.
template <class Diagonal, class Column, class Row, class Pivots, class Corner, class Schur,
          class BorderPivots, class Work>
struct ArrowheadSolver {
  using T = typename Corner::Element;
  using Real = RealOf<T>;
  using Scalar = ScalarOf<T>;

  // One to condense, one to solve, and the rest to refine.
  static constexpr int most_sweeps = 6;
  // Each correction leaves its own rounding errors in the rows of the blocks.
  static constexpr int most_travel = 4;

  int blocks;
  Diagonal A;
  Column C;
  Row R;
  Pivots piv;
  Corner E;
  Schur S;
  BorderPivots border_piv;
  Work work;

  // Overwrites a right-hand side, and returns whether the solution is backward stable.
  template <class Executor, class Interior, class Border>
  SHOAL_INLINE MaskOf<T> solve(const Executor& exec, const Interior& x, const Border& z) const {
    const auto norm = [&](const auto& matrix) { return largest_column_sum(exec, matrix); };
    const auto border_vector = [&](int index) {
      return column(
          carved(work, x[0].rows().size() + index * z.rows().size(), z.row_extent, Fixed<1>{}), 0);
    };
    auto t = column(carved(work, 0, x[0].row_extent, Fixed<1>{}), 0);
    auto given = border_vector(0);
    auto residual = border_vector(1);
    auto step = border_vector(2);
    const Real tolerance(max<Scalar>(8, sqrt(Scalar(blocks))) * ulp<Scalar> / 2);
    Real border_norm = norm(E);
    Real travel(0);
    MaskOf<T> done = !everywhere<T>();
    copy_block(exec, given, z);
    exec.assign_entries(z, [] { return as_element<T>(0); });

    for (int sweep = 0;; ++sweep) {
      Real size = norm(z);
      copy_block(exec, residual, given);
      on_blocks<Gemv>(exec, -1, E, z, 1, residual);
      for (int k = 0; k < blocks; ++k) {
        fetch(exec, x, k, sweep > 0);
        // Solving again from the right-hand side avoids the cancellation of two large terms.
        const auto start = [&](const T& b) { return sweep < 2 ? b : as_element<T>(0); };
        exec.assign_entries(t, start, x[k]);
        if (sweep > 0) on_blocks<Gemv>(exec, -1, C[k], step, 1, t);
        on_blocks<SolveLU>(exec, A[k], piv[k], t);
        if (sweep == 0) {
          border_norm = max_or_nan(border_norm, norm(R[k]));
        } else {
          const Real length = norm(t);
          if (sweep > 1) correct(exec, t, x[k], t, done);
          travel += length;
          size += sweep > 1 ? norm(t) : length;
          copy_block(exec, x[k], t);
          x.store(k);
        }
        on_blocks<Gemv>(exec, -1, R[k], t, 1, residual);
      }
      if (sweep > 0) {
        const Real left = norm(residual);
        done = is_finite(left) && is_finite(size) && left <= tolerance * border_norm * size &&
               travel <= Real(most_travel) * size;
        if (sweep + 1 == most_sweeps || !exec.anywhere(!done)) return done;
      }
      const auto unless_done = [&](const T& r) { return select(done, as_element<T>(0), r); };
      exec.assign_entries(step, unless_done, residual);
      on_blocks<SolveLU>(exec, S, border_piv, step);
      correct(exec, z, z, step, done);
      travel += norm(step);
    }
  }

 private:
  template <class Executor, class Interior>
  SHOAL_INLINE void fetch(const Executor& exec, const Interior& x, int k, bool all) const {
    A.fetch(k);
    piv.fetch(k);
    R.fetch(k);
    x.fetch(k);
    if (all) C.fetch(k);
    x.await(exec);
  }

  // A system that is done stays as it is while those beside it go on.
  template <class Executor, class Target, class Present, class Change>
  SHOAL_INLINE static void correct(const Executor& exec, const Target& sum, const Present& x,
                                   const Change& change, const MaskOf<T>& done) {
    const auto corrected = [&](const T& a, const T& b) { return select(done, a, plus(a, b)); };
    exec.assign_entries(sum, corrected, x, change);
  }
};

// The job takes the columns of B in turn, so it binds only the first.
struct SolveArrowheadLU : ArrowheadJob {
  static constexpr Returns returns = Returns::index;
  static constexpr const char* names = "S A[k] C[k] R[k] E piv[k] piv[m] B[k] B[m] work";

  Size solution_step;
  Size columns;
  Size column_stride;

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
                     rows_of(x, interior, border), cut_to(w, refinement_work(size, border)));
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

}  // namespace shoal::detail
