// Kokkos Kernels. It has no Cholesky and no symmetric eigensolver, and its LU pivots only at the
// serial level.
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Getrf.hpp>
#include <KokkosBatched_Getrs.hpp>
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_QR_Decl.hpp>
#include <KokkosBatched_SVD_Decl.hpp>
#include <KokkosBlas2_gemv.hpp>

#include "in_kernel.hpp"

namespace bench {
namespace {

namespace kk = KokkosBatched;
using Plain = kk::Trans::NoTranspose;
using Unblocked = kk::Algo::Level3::Unblocked;
using Blocked = kk::Algo::Level3::Blocked;

struct Getrf {
  template <class One>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v) const {
    return kk::SerialGetrf<Unblocked>::invoke(v.A(), v.piv());
  }
};

struct Getrs {
  template <class One>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v) const {
    return kk::SerialGetrs<Plain, Unblocked>::invoke(v.A(), v.piv(), v.x());
  }
};

struct Solve {
  template <class One>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v) const {
    const int status = Getrf{}(v);
    Getrs{}(v);
    return status;
  }
};

template <class Routine>
struct NoPivot {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    return Routine::invoke(member..., v.A());
  }
};

template <class Routine, int Beta>
struct Gemm {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    return Routine::invoke(member..., Element(1), v.A(), v.B(), Element(Beta), v.C());
  }
};

template <class Routine>
struct Gemv {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    return Routine::invoke(member..., Element(1), v.A(), v.x(), Element(0), v.y());
  }
};

template <class Routine>
struct QR {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    return Routine::invoke(member..., v.A(), v.x(), v.y());
  }
};

struct SVD {
  template <class One>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v) const {
    return kk::SerialSVD::invoke(kk::SVD_USV_Tag{}, v.A(), v.B(), v.reals(), v.C(), v.y());
  }
};

template <class Call>
void enter_serial(const std::string& name, const std::string& routine) {
  enter_kernel<Call, Launch::serial>(name, routine, "serial");
  enter_kernel<Call, Launch::serial>(name, routine, "batch");
}

template <class Algorithm, int Beta>
void enter_gemm(const std::string& name, const std::string& routine) {
  enter_serial<Gemm<kk::SerialGemm<Plain, Plain, Algorithm>, Beta>>(name, routine);
  enter_kernel<Gemm<kk::TeamGemm<Member, Plain, Plain, Algorithm>, Beta>, Launch::team>(
      name, routine, "team");
}

template <class Algorithm>
void enter_either(const std::string& name) {
  enter_serial<NoPivot<kk::SerialLU<Algorithm>>>(name, "lu_no_pivot");
  enter_kernel<NoPivot<kk::TeamLU<Member, Algorithm>>, Launch::team>(name, "lu_no_pivot", "team");
  enter_gemm<Algorithm, 0>(name, "gemm");
  enter_gemm<Algorithm, 1>(name, "gemm_update");
}

// These need work space with unit stride, or real elements.
template <class T>
void enter_orthogonal() {
  if constexpr (std::is_arithmetic_v<T>) {
    const auto contiguous = [](const char* routine, auto call) {
      for (const char* level : {"serial", "batch"})
        enter("KK", routine, level, {Layout::right},
              UserKernel<T, decltype(call), Launch::serial, Kokkos::LayoutRight, 0>::launch);
    };
    contiguous("qr", QR<kk::SerialQR<Unblocked>>{});
    contiguous("svd", SVD{});
    enter_kernel<QR<kk::TeamVectorQR<Member, Unblocked>>, Launch::team_vector>("KK", "qr",
                                                                               "team_vector");
  }
}

const bool entered = [] {
  enter_serial<Getrf>("KK", "lu");
  enter_serial<Solve>("KK", "solve");
  enter_serial<Getrs>("KK", "solve_lu");
  enter_either<Unblocked>("KK");
  enter_either<Blocked>("KK-blocked");
  enter_kernel<Gemm<kk::TeamVectorGemm<Member, Plain, Plain, Unblocked>, 0>, Launch::team_vector>(
      "KK", "gemm", "team_vector");
  enter_serial<Gemv<KokkosBlas::SerialGemv<Plain, kk::Algo::Gemv::Unblocked>>>("KK", "gemv");
  enter_kernel<Gemv<KokkosBlas::TeamGemv<Member, Plain, kk::Algo::Gemv::Unblocked>>, Launch::team>(
      "KK", "gemv", "team");
  enter_orthogonal<Element>();
  return true;
}();

}  // namespace
}  // namespace bench
