// Band and tridiagonal matrices.
#pragma once

#include <shoal/kokkos_batched/spelling/triangular.hpp>
#include <shoal/routines/band.hpp>
#include <shoal/routines/tridiagonal.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

struct Gbtrf {
  template <class Level, class Band, class Pivots>
  SHOAL_INLINE static int call(const Level& level, const Band& AB, const Pivots& piv, Size below,
                               Size above, Size rows = -1) {
    return run<BandLU>(level, AB, piv, below, above, rows > 0 ? rows : Size(ref_of(AB).col_extent));
  }
};

template <class Op>
struct Gbtrs {
  template <class Level, class Band, class Pivots, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Band& AB, const Pivots& piv,
                               const RightHandSides& B, Size below, Size above) {
    auto ab = ref_of(AB);
    return run<SolveBandLU>(level, with_op<Op>(ab), piv, top_of<Kind::array>(B, ab.col_extent),
                            below, above);
  }
};

template <class Triangle>
struct Pbtrf {
  template <class Level, class Band>
  SHOAL_INLINE static int call(const Level& level, const Band& AB) {
    return run<BandCholesky>(level, AB, option<Triangle>());
  }
};

template <class Triangle>
struct Pbtrs {
  template <class Level, class Band, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Band& AB, const RightHandSides& B) {
    return run<SolveBandCholesky>(level, AB, top_of<Kind::array>(B, ref_of(AB).col_extent),
                                  option<Triangle>());
  }
};

template <class Triangle, class Op, class Diagonal>
struct Tbsv {
  template <class Level, class Band, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Band& AB, const RightHandSides& B,
                               Size width) {
    auto ab = top_of<Kind::matrix>(AB, width + 1);
    if (width < 0 || ab.row_extent <= width)
      detail::stop("shoal::Tbsv: A needs k + 1 rows, and k may not be negative");
    return run<Wrapped<SolveBandTriangular, KeepingSolvedRows>>(
        level, with_op<Op>(ab), B, option<Triangle>(), option<Diagonal>());
  }
};

// As in LAPACK, the pivot that fails stays in d.
template <class Job>
struct KeepingFailedPivot : Job {
  template <class Diagonal, class Below>
  SHOAL_INLINE auto operator()(const Serial&, const Diagonal& d, const Below& e) const {
    return factor_positive_tridiagonal<false>(d, e);
  }
};

using Pttrf = Same<Wrapped<TridiagonalLDL, KeepingFailedPivot>>;

// With Uplo::Upper, e lies above the diagonal.
template <class Triangle>
struct Pttrs {
  template <class Job>
  struct FromTriangle : Job {
    template <class Executor, class Diagonal, class Beside, class RightHandSides>
    SHOAL_INLINE auto operator()(const Executor& exec, const Diagonal& d, const Beside& e,
                                 const RightHandSides& B) const {
      return Job::operator()(exec, d, conjugate_if<std::same_as<Triangle, Uplo::Upper>>(e), B);
    }
  };

  template <class Level, class Diagonal, class Beside, class RightHandSides>
  SHOAL_INLINE static int call(const Level& level, const Diagonal& d, const Beside& e,
                               const RightHandSides& B) {
    return run<Wrapped<SolveTridiagonalLDL, FromTriangle>>(
        level, d, e, top_of<Kind::array>(B, ref_of<Kind::vector>(d).row_extent));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Gbtrf, (class Algorithm), Gbtrf);
SHOAL_FUNCTORS(Gbtrs, (class Op, class Algorithm), Gbtrs<Op>);
SHOAL_FUNCTORS(Pbtrf, (class Triangle, class Algorithm), Pbtrf<Triangle>);
SHOAL_FUNCTORS(Pbtrs, (class Triangle, class Algorithm), Pbtrs<Triangle>);
SHOAL_FUNCTORS(Tbsv, (class Triangle, class Op, class Diagonal, class Algorithm),
               Tbsv<Triangle, Op, Diagonal>);
SHOAL_FUNCTORS(Pttrs, (class Triangle, class Algorithm), Pttrs<Triangle>);

template <class Algorithm>
using SerialPttrf = detail::drop_in::SerialFunctor<detail::drop_in::Pttrf>;

}  // namespace shoal::kokkos_batched
