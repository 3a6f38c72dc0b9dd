// The routines for block tridiagonal matrices: the block Thomas algorithm.
#pragma once

#include <shoal/algorithms/block_growth.hpp>
#include <shoal/routines/blocks.hpp>
#include <shoal/routines/lu.hpp>
#include <shoal/routines/products.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct BlockTridiagonalJob {
  static constexpr Form form = Form::streaming;
  static constexpr bool takes_blocks = true;

  int blocks;
  bool fits;
  Size below_step, diagonal_step, above_step, pivot_step;

  template <class Below, class Diagonal, class Above, class Pivots>
  SHOAL_INLINE static BlockTridiagonalJob of(const Below& L, const Diagonal& D, const Above& U,
                                             const Pivots& piv) {
    const auto& block = D.first.ref;
    check_elements(block, L.first.ref, U.first.ref);
    const Size order = D.count * block.row_extent;
    const Size neighbours = max<Size>(D.count - 1, 0);
    return {int(D.count),
            is_square(block) && same_shape(L.first.ref, block) && same_shape(U.first.ref, block) &&
                L.count == neighbours && U.count == neighbours && piv.ref.row_extent >= order &&
                max(order, D.count) <= INT_MAX,
            L.step,
            D.step,
            U.step,
            block.row_extent * Size(piv.ref.row_stride)};
  }

  SHOAL_INLINE Repeats repeats_of(int operand) const {
    const Size neighbours = max(blocks - 1, 0);
    const Axis axes[] = {{blocks, diagonal_step},
                         {neighbours, below_step},
                         {neighbours, above_step},
                         {blocks, pivot_step}};
    return {axes[operand]};
  }
};

template <class Real>
struct BlockTridiagonalLUJob : BlockTridiagonalJob {
  static constexpr const char* routine = "BlockTridiagonalLU";
  static constexpr const char* names = "D[k] L[k] U[k] piv[k]";

  Real shift;

  template <class... Refs>
  SHOAL_INLINE const char* problem(const Refs&...) const {
    return fits ? nullptr
                : "shoal::BlockTridiagonalLU: for m blocks of b x b in D, L and U must have m - 1 "
                  "such blocks, and piv m b entries";
  }

  template <class Executor, class Diagonal, class Below, class Above, class Pivots>
  SHOAL_INLINE auto operator()(const Executor& exec, const Diagonal& diagonal, const Below& below,
                               const Above& above, const Pivots& pivots) const {
    auto L = blocks_of(below, below_step);
    auto D = blocks_of(diagonal, diagonal_step);
    auto U = blocks_of(above, above_step);
    auto piv = blocks_of(pivots, pivot_step);
    using T = typename decltype(D[0])::Element;
    Status<T> status(0);
    BlockGrowth<T> growth;
    for (int k = 0; k < blocks; ++k) {
      const bool has_next = k + 1 < blocks;
      D.fetch(k);
      D.await(exec);
      if (k > 0) {
        status.record((k - 1) * D[k].rows().size(), growth.is_harmless(exec, D[k]));
        on_blocks<Gemm>(exec, -1, L[k - 1], U[k - 1], 1, D[k]);
      }
      if (has_next) {
        L.fetch(k);
        U.fetch(k);
      }
      if (shift != 0) {
        shift_diagonal(exec, D[k], RealOf<T>(shift));
        exec.sync();
      }
      status.include(k * D[k].rows().size(), on_blocks<LU>(exec, D[k], piv[k]));
      D.store(k);
      piv.store(k);
      if (has_next) {
        U.await(exec);
        on_blocks<SolveLU>(exec, D[k], piv[k], U[k]);
        U.store(k);
        if (shift == 0) growth.measure(exec, L[k], D[k], U[k]);
      }
    }
    return status.code();
  }
};

struct BlockTridiagonalLU {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Below, class Diagonal, class Above, class Pivots, class Tiny = int>
  SHOAL_INLINE static auto task(Binder bind, const Below& L, Diagonal& D, Above& U, Pivots& piv,
                                const Tiny& tiny = 0) {
    auto l = bind_blocks(bind, MatrixRole<Use::read>{}, L);
    auto d = bind_blocks(bind, MatrixRole<Use::update>{}, D);
    auto u = bind_blocks(bind, MatrixRole<Use::update>{}, U);
    auto p = bind(PivotsRole<Use::write>{}, piv);
    auto shift = shift_distance<decltype(d.first)>(tiny);
    return make_task(
        BlockTridiagonalLUJob<decltype(shift)>{BlockTridiagonalJob::of(l, d, u, p), shift}, d.first,
        l.first, u.first, rows_of(p, 0, d.first.ref.row_extent));
  }
};

// B is bound twice, so that a block and its neighbour each have a slot.
struct SolveBlockTridiagonalLU : BlockTridiagonalJob {
  static constexpr Returns returns = Returns::nothing;
  static constexpr const char* routine = "SolveBlockTridiagonalLU";
  static constexpr const char* names = "D[k] L[k] U[k] piv[k] B[k] B[k+1]";

  Size solution_step;

  SHOAL_INLINE Repeats repeats_of(int operand) const {
    if (operand < 4) return BlockTridiagonalJob::repeats_of(operand);
    return {{operand == 4 ? blocks : 0, solution_step}};
  }

  template <class Binder, class Below, class Diagonal, class Above, class Pivots,
            class RightHandSides>
  SHOAL_INLINE static auto task(Binder bind, const Below& L, const Diagonal& D, const Above& U,
                                const Pivots& piv, RightHandSides& B) {
    const MatrixRole<Use::read> read;
    auto l = bind_blocks(bind, read, L);
    auto d = bind_blocks(bind, read, D);
    auto u = bind_blocks(bind, read, U);
    auto p = bind(PivotsRole<Use::read>{}, piv);
    auto b = bind(SolutionRole{}, B);
    check_elements(d.first.ref, b.ref);
    const auto size = d.first.ref.row_extent;
    SolveBlockTridiagonalLU job{of(l, d, u, p), size * Size(b.ref.row_stride)};
    job.fits = job.fits && b.ref.row_extent == d.count * size;
    return make_task(job, d.first, l.first, u.first, rows_of(p, 0, size), rows_of(b, 0, size),
                     rows_of(b, 0, size));
  }

  template <class... Refs>
  SHOAL_INLINE const char* problem(const Refs&...) const {
    return fits ? nullptr
                : "shoal::SolveBlockTridiagonalLU: for m blocks of b x b in D, L and U must have "
                  "m - 1 such blocks, and piv and B m b rows";
  }

  template <class Executor, class Diagonal, class Below, class Above, class Pivots, class Solution>
  SHOAL_INLINE int operator()(const Executor& exec, const Diagonal& diagonal, const Below& below,
                              const Above& above, const Pivots& pivots, const Solution& solution,
                              const Solution& neighbours) const {
    auto L = blocks_of(below, below_step);
    auto D = blocks_of(diagonal, diagonal_step);
    auto U = blocks_of(above, above_step);
    auto piv = blocks_of(pivots, pivot_step);
    auto B = blocks_of(solution, solution_step);
    auto solved = blocks_of(neighbours, solution_step);
    using Product =
        std::conditional_t<std::same_as<decltype(B[0].col_extent), Fixed<1>>, Gemv, Gemm>;

    for (int k = 0; k < blocks; ++k) {
      D.fetch(k);
      piv.fetch(k);
      B.fetch(k);
      if (k > 0) {
        L.fetch(k - 1);
        solved.fetch(k - 1);
      }
      B.await(exec);
      if (k > 0) on_blocks<Product>(exec, -1, L[k - 1], solved[k - 1], 1, B[k]);
      on_blocks<SolveLU>(exec, D[k], piv[k], B[k]);
      B.store(k);
    }
    for (int k = blocks - 2; k >= 0; --k) {
      U.fetch(k, Direction::backward);
      B.fetch(k, Direction::backward);
      solved.fetch(k + 1, Direction::backward);
      B.await(exec);
      on_blocks<Product>(exec, -1, U[k], solved[k + 1], 1, B[k]);
      B.store(k);
    }
    return 0;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
