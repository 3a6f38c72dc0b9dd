// LU, with and without pivoting, and what follows from it.
#pragma once

#include <shoal/kokkos_batched/spelling/triangular.hpp>
#include <shoal/routines/add_radial.hpp>
#include <shoal/routines/lu.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::kokkos_batched {

struct Gesv {
  struct StaticPivoting {};
  struct NoPivoting {};
  using Default = StaticPivoting;
};

}  // namespace shoal::kokkos_batched

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// Callers of KokkosBatched's LU seldom look at its result, so the solve reports as well.
template <class Job>
struct ReportingZeroPivots : Job {
  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE auto operator()(const Executor& exec, const Matrix& A,
                               const RightHandSides& B) const {
    const auto status = diagonal_status<Part::upper>(A);
    Job::operator()(exec, A, B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

template <class Op>
struct SolveLU {
  template <class Level, class Matrix, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const RightHandSides& B) {
    auto a = triangle_for<Side::Left>(A, ref_of<Kind::array>(B));
    return run<Wrapped<detail::SolveLU, ReportingZeroPivots>>(level, with_op<Op>(a), B);
  }
};

struct InverseLU {
  template <class Level, class Matrix, class Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Work& work) {
    ignore_work_space(work);
    return run<detail::InverseLU>(level, A);
  }
};

template <class Op>
struct Getrs {
  template <class Level, class Matrix, class Pivots, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Pivots& piv,
                               const RightHandSides& B) {
    const auto n = ref_of(A).col_extent;
    return run<detail::SolveLU>(level, with_op<Op>(top_square(A)), piv, top_of<Kind::array>(B, n));
  }
};

// Callers compare the result with 1.
template <class Pivoting>
struct Gesv {
  static constexpr bool pivots = !std::same_as<Pivoting, kokkos_batched::Gesv::NoPivoting>;

  template <class Level, class Matrix, class Target, class Source>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Target& X,
                               const Source& Y) {
    run<Copy>(level, Y, X);
    if constexpr (pivots) {
      return min(run<Solve>(level, A, X), 1);
    } else {
      run<LUNoPivot>(level, A);
      return min(SolveLU<Trans::NoTranspose>::call(level, ref_of(A), X), 1);
    }
  }

  template <class Level, class Matrix, class Target, class Source, class Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Target& X,
                               const Source& Y, const Work& work) {
    if constexpr (pivots) {
      auto a = ref_of(A);
      auto copy = leading(ref_of(work), a.row_extent, a.col_extent);
      if (!same_shape(copy, a)) detail::stop("shoal::Gesv: tmp must be at least as large as A");
      run<Copy>(level, a, copy);
      return call(level, copy, X, Y);
    } else {
      ignore_work_space(work);
      return call(level, A, X, Y);
    }
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_PLAIN_FUNCTORS(AddRadial, Same<detail::AddRadial>);
SHOAL_FUNCTORS(LU, (class Algorithm), Same<detail::LUNoPivot>);
SHOAL_FUNCTORS(SolveLU, (class Op, class Algorithm), SolveLU<Op>);
SHOAL_FUNCTORS(InverseLU, (class Algorithm), InverseLU);
SHOAL_FUNCTORS(Getrf, (class Algorithm), Same<detail::LU>);
SHOAL_FUNCTORS(Getrs, (class Op, class Algorithm), Getrs<Op>);
SHOAL_FUNCTORS(Gesv, (class Pivoting), Gesv<Pivoting>);

template <class Member, class Who, class Algorithm>
using LU = detail::drop_in::Functor<detail::drop_in::Same<detail::LUNoPivot>, Who>;

template <class Member, class Op, class Who, class Algorithm>
using SolveLU = detail::drop_in::Functor<detail::drop_in::SolveLU<Op>, Who>;

}  // namespace shoal::kokkos_batched
