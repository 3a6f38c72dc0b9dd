// Shoal called from a user's kernel.
#include <shoal/shoal.hpp>

#include "in_kernel.hpp"

namespace bench {
namespace {

enum class Takes { matrix, pivots, vector, both };

template <class Routine, Takes Extra>
struct Invoke {
  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const A& a, const Piv& piv, const X& x) const {
    return call(a, piv, x);
  }

  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const Member& member, const A& a, const Piv& piv,
                                        const X& x) const {
    return call(a, piv, x, member);
  }

  template <class A, class Piv, class X, class... Team>
  KOKKOS_INLINE_FUNCTION static int call(const A& a, const Piv& piv, const X& x,
                                         const Team&... member) {
    if constexpr (Extra == Takes::pivots) return Routine::invoke(member..., a, piv);
    else if constexpr (Extra == Takes::vector) return Routine::invoke(member..., a, x);
    else if constexpr (Extra == Takes::both) return Routine::invoke(member..., a, piv, x);
    else return Routine::invoke(member..., a);
  }
};

template <Takes Extra, class Serial, class Vector, class Team, class TeamVector>
void enter_levels(const std::string& routine) {
  enter_kernel<Invoke<Serial, Extra>, Launch::serial>(shoal_name, routine, "serial");
  enter_static_kernels<Invoke<Serial, Extra>, Launch::serial, SHOAL_SERIAL_ORDERS>(
      shoal_name, routine, "serial_static");
  if constexpr (!on_host) {
    enter_static_kernels<Invoke<Vector, Extra>, Launch::vector, SHOAL_VECTOR_ORDERS>(
        shoal_name, routine, "vector_static");
  }
  enter_kernel<Invoke<Vector, Extra>, Launch::vector>(shoal_name, routine, "vector");
  enter_kernel<Invoke<Team, Extra>, Launch::team>(shoal_name, routine, "team");
  enter_kernel<Invoke<TeamVector, Extra>, Launch::team_vector>(shoal_name, routine, "team_vector");
}

#define SHOAL_LEVELS(X) \
  shoal::Serial##X, shoal::Vector##X<Member>, shoal::Team##X<Member>, shoal::TeamVector##X<Member>

const bool entered = [] {
  enter_levels<Takes::pivots, SHOAL_LEVELS(LU)>("lu");
  enter_levels<Takes::matrix, SHOAL_LEVELS(LUNoPivot)>("lu_no_pivot");
  enter_levels<Takes::matrix, SHOAL_LEVELS(Cholesky)>("cholesky");
  enter_levels<Takes::vector, SHOAL_LEVELS(Solve)>("solve");
  enter_levels<Takes::both, SHOAL_LEVELS(SolveLU)>("solve_lu");
  return true;
}();

}  // namespace
}  // namespace bench
