// Gemm and its relatives.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/products.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

template <class Op, class Ref, class Rows, class Cols>
SHOAL_INLINE auto leading_with_op(const Ref& A, Rows rows, Cols cols) {
  return with_op<Op>(transpose<transposes<Op>>(leading(transpose<transposes<Op>>(A), rows, cols)));
}

template <class OpA, class OpB>
struct Gemm {
  template <class Level, class Alpha, class Left, class Right, class Beta, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Left& A,
                               const Right& B, const Beta& beta, const Target& C) {
    auto a = matrix_of(A);
    auto c = matrix_of(C);
    auto k = transpose<transposes<OpA>>(a).col_extent;
    return run<detail::Gemm>(level, alpha, leading_with_op<OpA>(a, c.row_extent, k),
                             leading_with_op<OpB>(matrix_of(B), k, c.col_extent), beta, c);
  }
};

template <class Op>
struct Gemv {
  // A rank-3 A is a stack of matrices, and then x and y are stacks too.
  template <class Level, class Alpha, class Matrix, class Source, class Beta, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Matrix& A,
                               const Source& x, const Beta& beta, const Target& y) {
    constexpr int rank = ArrayTraits<Matrix>::rank;
    if constexpr (rank == open_rank) {
      if (A.rank() == 3) return call_on_stack(level, alpha, A, x, beta, y);
    }
    if constexpr (rank == 3) {
      return call_on_stack(level, alpha, A, x, beta, y);
    } else {
      auto a = ref_of(A);
      auto applied = transpose<transposes<Op>>(a);
      return run<detail::Gemv>(level, alpha, with_op<Op>(a), top_of(x, applied.col_extent), beta,
                               top_of(y, applied.row_extent));
    }
  }

 private:
  template <class Level, class Alpha, class Stack, class Source, class Beta, class Target>
  SHOAL_INLINE static int call_on_stack(const Level& level, const Alpha& alpha, const Stack& A,
                                        const Source& x, const Beta& beta, const Target& y) {
    auto a = bind_operand<MatrixRole<Use::read>, 1>(A);
    if (min<Size>(ref_of(x).row_extent, ref_of(y).row_extent) < a.count)
      detail::stop("shoal::Gemv: x and y need a row for each matrix of the stack");
    for (int i = 0; i < a.count; ++i, a.ref.data += a.step)
      call(level, alpha, a.ref, row(ref_of(x), i), beta, row(ref_of(y), i));
    return 0;
  }
};

template <class Where, class Triangle, bool Hermitian>
struct Symm {
  template <class Level, class Alpha, class Matrix, class Source, class Beta, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Matrix& A,
                               const Source& B, const Beta& beta, const Target& C) {
    return run<MultiplyMirrored<Hermitian>>(level, alpha, top_square(A), B, beta, C,
                                            option<Where>(), option<Triangle>());
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Gemm, (class OpA, class OpB, class Algorithm), Gemm<OpA, OpB>);
SHOAL_FUNCTORS(Gemv, (class Op, class Algorithm), Gemv<Op>);
SHOAL_FUNCTORS(Symm, (class Where, class Triangle, bool Hermitian),
               Symm<Where, Triangle, Hermitian>);
SHOAL_FUNCTORS(Symv, (class Triangle, class Op),
               Symm<Side::Left, Triangle, std::same_as<Op, Trans::ConjTranspose>>);

template <class Member, class OpA, class OpB, class Who, class Algorithm>
using Gemm = detail::drop_in::Functor<detail::drop_in::Gemm<OpA, OpB>, Who>;

template <class Member, class Op, class Who, class Algorithm>
using Gemv = detail::drop_in::Functor<detail::drop_in::Gemv<Op>, Who>;

}  // namespace shoal::kokkos_batched
