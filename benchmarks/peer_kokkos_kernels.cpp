// Kokkos Kernels. It has no Cholesky, and pivots only at the serial level.
#include <KokkosBatched_Getrf.hpp>
#include <KokkosBatched_Getrs.hpp>
#include <KokkosBatched_LU_Decl.hpp>

#include "in_kernel.hpp"

namespace bench {
namespace {

namespace kk = KokkosBatched;

struct Getrf {
  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const A& a, const Piv& piv, const X&) const {
    return kk::SerialGetrf<kk::Algo::Getrf::Unblocked>::invoke(a, piv);
  }
};

struct Getrs {
  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const A& a, const Piv& piv, const X& x) const {
    return kk::SerialGetrs<kk::Trans::NoTranspose, kk::Algo::Getrs::Unblocked>::invoke(a, piv, x);
  }
};

struct Solve {
  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const A& a, const Piv& piv, const X& x) const {
    const int status = Getrf{}(a, piv, x);
    Getrs{}(a, piv, x);
    return status;
  }
};

template <class Algorithm>
struct NoPivot {
  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const A& a, const Piv&, const X&) const {
    return kk::SerialLU<Algorithm>::invoke(a);
  }

  template <class A, class Piv, class X>
  KOKKOS_INLINE_FUNCTION int operator()(const Member& member, const A& a, const Piv&,
                                        const X&) const {
    return kk::TeamLU<Member, Algorithm>::invoke(member, a);
  }
};

template <class Call>
void enter_serial(const std::string& name, const std::string& routine) {
  enter_kernel<Call, Launch::serial>(name, routine, "serial");
  enter_kernel<Call, Launch::serial>(name, routine, "batch");
}

template <class Algorithm>
void enter_no_pivot(const std::string& name) {
  enter_serial<NoPivot<Algorithm>>(name, "lu_no_pivot");
  enter_kernel<NoPivot<Algorithm>, Launch::team>(name, "lu_no_pivot", "team");
}

const bool entered = [] {
  enter_serial<Getrf>("KK", "lu");
  enter_serial<Solve>("KK", "solve");
  enter_serial<Getrs>("KK", "solve_lu");
  enter_no_pivot<kk::Algo::LU::Unblocked>("KK");
  enter_no_pivot<kk::Algo::LU::Blocked>("KK-blocked");
  return true;
}();

}  // namespace
}  // namespace bench
