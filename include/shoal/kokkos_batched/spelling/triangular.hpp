// Trsm and the other routines for triangles.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/entrywise.hpp>
#include <shoal/routines/inverse.hpp>
#include <shoal/routines/triangular.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// The part of A that goes with B.
template <class Where, class Matrix, class Ref>
SHOAL_INLINE auto triangle_for(const Matrix& A, const Ref& B) {
  constexpr bool on_right = std::same_as<Where, Side::Right> && ArrayTraits<Ref>::rank == 2;
  const auto n = transpose<on_right>(B).row_extent;
  return leading(ref_of(A), n, n);
}

// Programs pad a small system with zero rows, so the rows that substitution solves before it meets
// a bad pivot stay.
template <Part Triangle, class Executor, class Matrix, class RightHandSides, class Index>
SHOAL_INLINE void poison_unsolved_rows(const Executor& exec, const Matrix& A,
                                       const RightHandSides& B, const Index& status) {
  exec.sync();
  if (!any(Index(0) < status)) return;
  // As one-based numbers of rows.
  const auto number_of = [&](int i) { return Index(i - A.rows().begin + 1); };
  Index last_failed(0);
  if constexpr (!is_lower(Triangle)) {
    for_each(A.rows(), [&](int k) {
      last_failed = select(is_usable_pivot(A(k, k)), last_failed, number_of(k));
    });
  }
  exec.for_own_rows(B.rows(), [&](int i) {
    const auto is_lost = is_lower(Triangle) ? Index(0) < status && status <= number_of(i)
                                            : number_of(i) <= last_failed;
    for_each(B.cols(), [&](int j) {
      B(i, j) = select(is_lost, nan_element<typename RightHandSides::Element>(), B(i, j));
    });
  });
}

// For a job that solves with a triangle.
template <class Job>
struct KeepingSolvedRows : Job {
  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE auto operator()(const Executor& exec, const Matrix& A,
                               const RightHandSides& B) const {
    const auto status = Job::solve(exec, A, B);
    poison_unsolved_rows<Job::part>(exec, Job::triangle_in(A), B, status);
    return status;
  }
};

template <class Where, class Triangle, class Op, class Diagonal>
struct Trsm {
  template <class Level, class Alpha, class Matrix, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Matrix& A,
                               const RightHandSides& B) {
    auto b = ref_of<Kind::array>(B);
    constexpr bool is_built_in = !IsUserScalar<typename Working<Alpha>::Type>;
    if (!is_built_in || !(alpha == Alpha(1))) {
      // As in BLAS, a factor of zero means that neither operand is read.
      if (is_built_in && alpha == Alpha(0)) return run<Fill>(level, 0, b);
      run<Scale>(level, alpha, b);
    }
    return run<Wrapped<SolveTriangular, KeepingSolvedRows>>(
        level, with_op<Op>(triangle_for<Where>(A, b)), b, option<Where>(), option<Triangle>(),
        option<Diagonal>());
  }
};

template <class Triangle, class Op, class Diagonal>
struct Trsv {
  template <class Level, class Alpha, class Matrix, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Matrix& A,
                               const Target& b) {
    auto a = ref_of(A);
    return Trsm<Side::Left, Triangle, Op, Diagonal>::call(level, alpha, a,
                                                          top_of(b, diagonal_length(a)));
  }
};

template <class Where, class Triangle, class Op, class Diagonal>
struct Trmm {
  template <class Level, class Alpha, class Matrix, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Matrix& A,
                               const Target& B) {
    auto b = ref_of<Kind::array>(B);
    return run<MultiplyTriangular>(level, alpha, with_op<Op>(triangle_for<Where>(A, b)), b,
                                   option<Where>(), option<Triangle>(), option<Diagonal>());
  }
};

template <class Triangle, class Diagonal>
struct Trtri {
  template <class Level, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A) {
    return run<InverseTriangular>(level, A, option<Triangle>(), option<Diagonal>());
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Trsm, (class Where, class Triangle, class Op, class Diagonal, class Algorithm),
               Trsm<Where, Triangle, Op, Diagonal>);
SHOAL_FUNCTORS(Trsv, (class Triangle, class Op, class Diagonal, class Algorithm),
               Trsv<Triangle, Op, Diagonal>);
SHOAL_FUNCTORS(Trmm, (class Where, class Triangle, class Op, class Diagonal, class Algorithm),
               Trmm<Where, Triangle, Op, Diagonal>);
SHOAL_FUNCTORS(Trmv, (class Triangle, class Op, class Diagonal),
               Trmm<Side::Left, Triangle, Op, Diagonal>);
SHOAL_FUNCTORS(Trtri, (class Triangle, class Diagonal, class Algorithm), Trtri<Triangle, Diagonal>);

template <class Member, class Where, class Triangle, class Op, class Diagonal, class Who,
          class Algorithm>
using Trsm = detail::drop_in::Functor<detail::drop_in::Trsm<Where, Triangle, Op, Diagonal>, Who>;

template <class Member, class Triangle, class Op, class Diagonal, class Who, class Algorithm>
using Trsv = detail::drop_in::Functor<detail::drop_in::Trsv<Triangle, Op, Diagonal>, Who>;

}  // namespace shoal::kokkos_batched
