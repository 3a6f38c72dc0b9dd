// Each variant spelled as a user would spell it.
#pragma once

#include <shoal/shoal.hpp>

#include "image.hpp"

namespace harness {

using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;

template <Level L, class Serial, class Vector, class Team, class TeamVector>
using AtLevel =
    std::conditional_t<L == Level::serial, Serial,
                       std::conditional_t<L == Level::vector, Vector,
                                          std::conditional_t<L == Level::team, Team, TeamVector>>>;

#define SHOAL_AT_LEVEL(X)                                                        \
  AtLevel<L, shoal::Serial##X, shoal::Vector##X<Member>, shoal::Team##X<Member>, \
          shoal::TeamVector##X<Member>>

template <int Index>
struct Calls {
  static constexpr Routine routine = variants[Index].routine;
  static constexpr Op op = variants[Index].op;
  static constexpr bool pivots = variants[Index].pivots;

  using Half =
      std::conditional_t<variants[Index].triangle == Triangle::lower, shoal::Lower, shoal::Upper>;
  using Side = std::conditional_t<variants[Index].on_right, shoal::Right, shoal::Left>;
  using Unit = std::conditional_t<variants[Index].diagonal == Diagonal::unit, shoal::UnitDiagonal,
                                  shoal::NonUnitDiagonal>;

  // An input, with const elements and the variant's adapter.
  template <class View>
  KOKKOS_INLINE_FUNCTION static auto input(const View& view) {
    const typename View::const_type A = view;
    if constexpr (op == Op::transpose) return shoal::transposed(A);
    else if constexpr (op == Op::adjoint) return shoal::adjoint(A);
    else return A;
  }

  template <Level L, class Matrix, class Pivots, class Solution, class... Team>
  KOKKOS_INLINE_FUNCTION static int in_kernel(const Matrix& A, const Pivots& piv, const Solution& B,
                                              double tiny, const Team&... member) {
    using enum Routine;
    if constexpr (routine == add_radial) {
      return SHOAL_AT_LEVEL(AddRadial)::invoke(member..., tiny, A);
    } else if constexpr (routine == lu) {
      return SHOAL_AT_LEVEL(LU)::invoke(member..., A, piv);
    } else if constexpr (routine == lu_no_pivot) {
      return SHOAL_AT_LEVEL(LUNoPivot)::invoke(member..., A, tiny);
    } else if constexpr (routine == solve_lu && pivots) {
      return SHOAL_AT_LEVEL(SolveLU)::invoke(member..., input(A), piv, B);
    } else if constexpr (routine == solve_lu) {
      return SHOAL_AT_LEVEL(SolveLU)::invoke(member..., input(A), B);
    } else if constexpr (routine == solve) {
      return SHOAL_AT_LEVEL(Solve)::invoke(member..., A, B);
    } else if constexpr (routine == cholesky) {
      return SHOAL_AT_LEVEL(Cholesky)::invoke(member..., A, Half{});
    } else if constexpr (routine == solve_cholesky) {
      return SHOAL_AT_LEVEL(SolveCholesky)::invoke(member..., input(A), B, Half{});
    } else if constexpr (routine == solve_spd) {
      return SHOAL_AT_LEVEL(SolveSPD)::invoke(member..., A, B, Half{});
    } else {
      return SHOAL_AT_LEVEL(SolveTriangular)::invoke(member..., input(A), B, Unit{}, Half{},
                                                     Side{});
    }
  }

  template <class Matrices, class Pivots, class Solutions, class Info, class Tiny>
  static void on_batch(const Matrices& A, const Pivots& piv, const Solutions& B, const Info& info,
                       const Tiny& tiny) {
    namespace batch = shoal::batch;
    using enum Routine;
    const Exec exec;
    if constexpr (routine == add_radial || routine == solve_lu || routine == solve_cholesky) {
      Kokkos::parallel_for(info.extent(0), Clear<Info>{info});
    }
    if constexpr (routine == add_radial) batch::add_radial(exec, tiny, A);
    if constexpr (routine == lu) batch::lu(exec, A, piv, info);
    if constexpr (routine == lu_no_pivot) {
      if (tiny == 0) batch::lu_no_pivot(exec, A, info);
      else batch::lu_no_pivot(exec, A, tiny, info);
    }
    if constexpr (routine == solve_lu && pivots) batch::solve_lu(exec, input(A), piv, B);
    if constexpr (routine == solve_lu && !pivots) batch::solve_lu(exec, input(A), B);
    if constexpr (routine == solve) batch::solve(exec, A, B, info);
    if constexpr (routine == cholesky) batch::cholesky(exec, A, info, Half{});
    if constexpr (routine == solve_cholesky) batch::solve_cholesky(exec, input(A), B, Half{});
    if constexpr (routine == solve_spd) batch::solve_spd(exec, A, B, info, Half{});
    if constexpr (routine == solve_triangular) {
      batch::solve_triangular(exec, input(A), B, info, Side{}, Half{}, Unit{});
    }
  }

  template <class Info>
  struct Clear {
    Info info;
    KOKKOS_FUNCTION void operator()(int b) const { info(b) = 0; }
  };
};

}  // namespace harness
