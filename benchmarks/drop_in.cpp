// The calls that real codes make most, in one source that is compiled against Kokkos Kernels and
// against shoal::kokkos_batched. SHOAL_CONTENDER names the library.
#include <KokkosBatched_ApplyQ_Decl.hpp>
#include <KokkosBatched_Copy_Decl.hpp>
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_QR_Decl.hpp>
#include <KokkosBatched_SetIdentity_Decl.hpp>
#include <KokkosBatched_SetIdentity_Impl.hpp>
#include <KokkosBatched_Trsm_Decl.hpp>
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBatched_Vector.hpp>
#include <KokkosBlas2_gemv.hpp>

#include "in_kernel.hpp"

namespace bench {
namespace {

using namespace KokkosBatched;
using Plain = Trans::NoTranspose;

template <class Who, class Serial, class Team, class TeamVector>
using ByMode =
    std::conditional_t<std::is_same_v<Who, Mode::Serial>, Serial,
                       std::conditional_t<std::is_same_v<Who, Mode::Team>, Team, TeamVector>>;

template <class Algorithm>
using Level2 = std::conditional_t<std::is_same_v<Algorithm, Algo::Level3::Blocked>,
                                  Algo::Level2::Blocked, Algo::Level2::Unblocked>;

// `member` is there unless the mode is serial.
#define SHOAL_CALL(Name, ...)                                                          \
  template <class Who, class Algorithm>                                                \
  struct Name {                                                                        \
    template <class One, class... Team>                                                \
    KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const { \
      return __VA_ARGS__;                                                              \
    }                                                                                  \
  }
#define SHOAL_FUNCTOR(X, ...)                                       \
  ByMode<Who, Serial##X<__VA_ARGS__>, Team##X<Member, __VA_ARGS__>, \
         TeamVector##X<Member, __VA_ARGS__>>

SHOAL_CALL(Update, SHOAL_FUNCTOR(Gemm, Plain, Plain, Algorithm)::invoke(member..., Real(1), v.A(),
                                                                        v.B(), Real(1), v.C()));
SHOAL_CALL(SolveLeft, SHOAL_FUNCTOR(Trsm, Side::Left, Uplo::Lower, Plain, Diag::Unit,
                                    Algorithm)::invoke(member..., Real(1), v.A(), v.B()));
SHOAL_CALL(SolveRight, SHOAL_FUNCTOR(Trsm, Side::Right, Uplo::Upper, Plain, Diag::NonUnit,
                                     Algorithm)::invoke(member..., Real(1), v.A(), v.B()));
SHOAL_CALL(SolveVector, SHOAL_FUNCTOR(Trsv, Uplo::Upper, Plain, Diag::NonUnit,
                                      Level2<Algorithm>)::invoke(member..., Real(1), v.A(), v.x()));
SHOAL_CALL(Factor,
           ByMode<Who, SerialLU<Algorithm>, TeamLU<Member, Algorithm>, void>::invoke(member...,
                                                                                     v.A()));
SHOAL_CALL(Duplicate, SHOAL_FUNCTOR(Copy, Plain)::invoke(member..., v.A(), v.B()));
SHOAL_CALL(Identity,
           ByMode<Who, SerialSetIdentity, TeamSetIdentity<Member>, void>::invoke(member..., v.A()));
SHOAL_CALL(
    Apply,
    ByMode<Who, KokkosBlas::SerialGemv<Plain, Level2<Algorithm>>,
           KokkosBlas::TeamGemv<Member, Plain, Level2<Algorithm>>,
           KokkosBlas::TeamVectorGemv<Member, Plain, Level2<Algorithm>>>::invoke(member..., Real(1),
                                                                                 v.A(), v.x(),
                                                                                 Real(0), v.y()));

template <class Who, class Algorithm>
struct SolveByQR {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    // Kokkos Kernels wants contiguous work space, and in a serial call a matrix to apply Q to.
    using Unmanaged = Kokkos::MemoryTraits<Kokkos::Unmanaged>;
    const auto x = v.x();
    const Kokkos::View<Real*, Unmanaged> work(v.all.y.data() + v.b * x.extent(0), x.extent(0));
    const Kokkos::View<Real**, Kokkos::LayoutStride, Unmanaged> b(
        x.data(), Kokkos::LayoutStride(x.extent(0), x.stride(0), 1, 1));
    SHOAL_FUNCTOR(QR, Algorithm)::invoke(member..., v.A(), v.reals(), work);
    SHOAL_FUNCTOR(ApplyQ, Side::Left, Trans::Transpose, Level2<Algorithm>)::invoke(
        member..., v.A(), v.reals(), b, work);
    return SolveVector<Who, Algorithm>{}(v, member...);
  }
};

// Ifpack2's way: groups of interleaved matrices. A CPU thread takes a group as one matrix of
// Vectors, and on a GPU each vector lane of a team takes a part of it.
template <class Call>
struct Interleaved {
  static constexpr int group = DefaultVectorLength<Element, Exec::memory_space>::value;
  static constexpr int length = DefaultInternalVectorLength<Element, Exec::memory_space>::value;
  static constexpr int parts = group / length;
  using Groups = Kokkos::View<Vector<SIMD<Element>, length>*** [parts], Kokkos::LayoutRight>;

  Groups a, b, c;

  struct Part {
    const Interleaved& all;
    int index;
    int part;

    KOKKOS_INLINE_FUNCTION auto of(const Groups& X) const {
      return Kokkos::subview(X, index, Kokkos::ALL, Kokkos::ALL, part);
    }
    KOKKOS_INLINE_FUNCTION auto A() const { return of(all.a); }
    KOKKOS_INLINE_FUNCTION auto B() const { return of(all.b); }
    KOKKOS_INLINE_FUNCTION auto C() const { return of(all.c); }
  };

  KOKKOS_INLINE_FUNCTION void operator()(const Member& member) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, parts), [&](int part) {
      if constexpr (on_host) Call{}(Part{*this, member.league_rank(), part});
      else Call{}(Part{*this, member.league_rank(), part}, member);
    });
  }

  template <class Matrices>
  static void convert(bool packs, const Matrices& plain, const Groups& groups) {
    Kokkos::parallel_for(
        groups.extent(0) * group, KOKKOS_LAMBDA(std::size_t s) {
          for (int i = 0; i < plain.extent_int(1); ++i) {
            for (int j = 0; j < plain.extent_int(2); ++j) {
              Element& lane = groups(s / group, i, j, s % group / length)[int(s % length)];
              if (packs) lane = plain(Kokkos::min(s, plain.extent(0) - 1), i, j);
              else if (s < plain.extent(0)) plain(s, i, j) = lane;
            }
          }
        });
  }

  static Timed prepare(Batch& p) {
    const int groups = int((p.count + group - 1) / group);
    const Interleaved all{Groups("A", groups, p.n, p.n), Groups("B", groups, p.n, p.n),
                          Groups("C", groups, p.n, p.n)};
    const auto convert_all = [all, &p](bool packs) {
      convert(packs, p.A(), all.a);
      if (p.second.extent(0) > 0) convert(packs, p.B(), all.b);
      if (p.third.extent(0) > 0) convert(packs, p.C(), all.c);
    };
    const int threads = on_host ? 1 : (p.n <= 8 ? 32 : p.n <= 16 ? 64 : 128) / parts;
    return {[=] { Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(groups, threads, parts), all); },
            [=] { convert_all(true); }, [=] { convert_all(false); }};
  }
};

enum Ways { serial = 1, team = 2, team_vector = 4, interleaved = 8 };

template <template <class, class> class Call, int Which, class Algorithm>
void enter_ways(const std::string& name, const std::string& routine) {
  if constexpr ((Which & serial) != 0)
    enter_kernel<Call<Mode::Serial, Algorithm>, Launch::serial>(name, routine, "kb_serial");
  if constexpr ((Which & team) != 0)
    enter_kernel<Call<Mode::Team, Algorithm>, Launch::team>(name, routine, "kb_team");
  if constexpr ((Which & team_vector) != 0)
    enter_kernel<Call<Mode::TeamVector, Algorithm>, Launch::team_vector>(name, routine,
                                                                         "kb_team_vector");
  if constexpr ((Which & interleaved) != 0) {
    using Who = std::conditional_t<on_host, Mode::Serial, Mode::Team>;
    enter_prepared(name, routine, "kb_simd", {Layout::right},
                   Interleaved<Call<Who, Algorithm>>::prepare);
  }
}

// The ways that Kokkos Kernels has, unblocked and blocked. It is judged by the better of those.
template <template <class, class> class Call, int Unblocked, int Blocked = 0>
void enter_call(const std::string& routine) {
  constexpr std::string_view name = SHOAL_CONTENDER;
  enter_ways<Call, Unblocked, Algo::Level3::Unblocked>(SHOAL_CONTENDER, routine);
  if constexpr (name != "shoal")
    enter_ways<Call, Blocked, Algo::Level3::Blocked>(SHOAL_CONTENDER "-blocked", routine);
}

const bool entered = [] {
  constexpr int most = serial | team | interleaved;
  enter_call<Update, most | team_vector, most>("gemm_update");
  enter_call<SolveLeft, most | team_vector, most>("trsm_left");
  enter_call<SolveRight, most | team_vector, most>("trsm_right");
  enter_call<SolveVector, serial | team | team_vector, serial | team>("trsv");
  enter_call<Factor, most, most>("lu_no_pivot");
  enter_call<SolveByQR, (std::is_arithmetic_v<Element> ? serial | team_vector : 0)>("qr_solve");
  enter_call<Duplicate, serial | team | team_vector>("copy");
  enter_call<Identity, serial | team>("set_identity");
  enter_call<Apply, serial | team | team_vector, serial | team>("gemv");
  return true;
}();

}  // namespace
}  // namespace bench
