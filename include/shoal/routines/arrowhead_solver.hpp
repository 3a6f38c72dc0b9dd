// Solves an arrowhead system from its factors, for one right-hand side, and checks the answer.
#pragma once

#include <shoal/algorithms/norms.hpp>
#include <shoal/routines/blocks.hpp>
#include <shoal/routines/products.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The sum in the residual is carried after this many blocks, if there are more.
inline constexpr int refined_at_once = 8;

SHOAL_INLINE constexpr Size refinement_work(Size blocks, Size block, Size border) {
  return block + (blocks > refined_at_once ? 4 : 3) * border;
}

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
    const bool carries = blocks > refined_at_once;
    const Real tolerance(4 * ulp<Scalar>);
    Real border_norm = norm(E);
    Real travel(0);
    MaskOf<T> done = !everywhere<T>();
    copy_block(exec, given, z);
    clear_block(exec, z);

    for (int sweep = 0;; ++sweep) {
      Real size = norm(z);
      copy_block(exec, residual, given);
      on_blocks<Gemv>(exec, -1, E, z, 1, residual);
      if (carries) clear_block(exec, border_vector(3));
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
        if (carries && (blocks - 1 - k) % refined_at_once == 0)
          carry_block(exec, border_vector(3), residual);
      }
      if (carries) copy_block(exec, residual, border_vector(3));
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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
