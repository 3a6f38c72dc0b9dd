// The block Thomas algorithm from Kokkos Kernels' calls. Only its serial LU pivots. The others are
// composed as in Ifpack2, which also keeps its lines interleaved.
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Getrf.hpp>
#include <KokkosBatched_Getrs.hpp>
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_Trsm_Decl.hpp>
#include <KokkosBatched_Trsv_Decl.hpp>
#include <KokkosBatched_Vector.hpp>
#include <KokkosBlas2_gemv.hpp>

#include "lines.hpp"

namespace bench {
namespace {

using namespace KokkosBatched;
using Plain = Trans::NoTranspose;
using Kokkos::ALL;
using Level3 = std::conditional_t<on_host, Algo::Level3::Blocked, Algo::Level3::Unblocked>;
using Level2 = Algo::Level2::Unblocked;

template <class View>
KOKKOS_FUNCTION auto rows_of(const View& all, int s, int k, int b) {
  return Kokkos::subview(all, s, Kokkos::pair(k * b, k * b + b));
}

template <class Layout>
struct Pivoting {
  Lines<Layout> p;

  KOKKOS_FUNCTION void operator()(int s) const {
    const auto at = [&](const auto& all, int k) { return Kokkos::subview(all, s, k, ALL, ALL); };
    const auto x = [&](int k) { return rows_of(p.x, s, k, p.order()); };
    const auto piv = [&](int k) { return rows_of(p.piv, s, k, p.order()); };
    using Solve = SerialGetrs<Plain, Algo::Level3::Unblocked>;
    using Apply = KokkosBlas::SerialGemv<Plain, Level2>;
    for (int k = 0; k < p.blocks; ++k) {
      if (k > 0)
        SerialGemm<Plain, Plain, Level3>::invoke(-1.0, at(p.L, k - 1), at(p.U, k - 1), 1.0,
                                                 at(p.D, k));
      SerialGetrf<Algo::Level3::Unblocked>::invoke(at(p.D, k), piv(k));
      for (int j = 0; k + 1 < p.blocks && j < p.order(); ++j)
        Solve::invoke(at(p.D, k), piv(k), Kokkos::subview(p.U, s, k, ALL, j));
    }
    for (int k = 0; k < p.blocks; ++k) {
      if (k > 0) Apply::invoke(-1.0, at(p.L, k - 1), x(k - 1), 1.0, x(k));
      Solve::invoke(at(p.D, k), piv(k), x(k));
    }
    for (int k = p.blocks - 2; k >= 0; --k) Apply::invoke(-1.0, at(p.U, k), x(k + 1), 1.0, x(k));
  }
};

#define SHOAL_FUNCTOR(space, X, ...)                                      \
  std::conditional_t<sizeof...(Team) == 0, space::Serial##X<__VA_ARGS__>, \
                     space::Team##X<Member, __VA_ARGS__>>

// L(k), D(k), U(k) and x(k) give one line's blocks. `member` is there for a team.
template <class Below, class Diagonal, class Above, class Solution, class... Team>
KOKKOS_FUNCTION void solve_unpivoted(int blocks, Below L, Diagonal D, Above U, Solution x,
                                     const Team&... member) {
  namespace kk = KokkosBatched;
  using Factor = SHOAL_FUNCTOR(kk, LU, Level3);
  using Left = SHOAL_FUNCTOR(kk, Trsm, Side::Left, Uplo::Lower, Plain, Diag::Unit, Level3);
  using Right = SHOAL_FUNCTOR(kk, Trsm, Side::Right, Uplo::Upper, Plain, Diag::NonUnit, Level3);
  using Update = SHOAL_FUNCTOR(kk, Gemm, Plain, Plain, Level3);
  using Forward = SHOAL_FUNCTOR(kk, Trsv, Uplo::Lower, Plain, Diag::Unit, Level2);
  using Backward = SHOAL_FUNCTOR(kk, Trsv, Uplo::Upper, Plain, Diag::NonUnit, Level2);
  using Apply = SHOAL_FUNCTOR(KokkosBlas, Gemv, Plain, Level2);
  for (int k = 0; k < blocks; ++k) {
    Factor::invoke(member..., D(k));
    (member.team_barrier(), ...);
    if (k + 1 == blocks) break;
    Left::invoke(member..., 1.0, D(k), U(k));
    Right::invoke(member..., 1.0, D(k), L(k));
    (member.team_barrier(), ...);
    Update::invoke(member..., -1.0, L(k), U(k), 1.0, D(k + 1));
    (member.team_barrier(), ...);
  }
  for (int k = 0; k < blocks; ++k) {
    if (k > 0) Apply::invoke(member..., -1.0, L(k - 1), x(k - 1), 1.0, x(k));
    (member.team_barrier(), ...);
    Forward::invoke(member..., 1.0, D(k), x(k));
    (member.team_barrier(), ...);
  }
  for (int k = blocks - 1; k >= 0; --k) {
    if (k + 1 < blocks) Apply::invoke(member..., -1.0, U(k), x(k + 1), 1.0, x(k));
    (member.team_barrier(), ...);
    Backward::invoke(member..., 1.0, D(k), x(k));
    (member.team_barrier(), ...);
  }
}

template <class Problem>
struct Unpivoted {
  Problem p;

  template <class... Team>
  KOKKOS_FUNCTION void solve(int s, const Team&... member) const {
    const auto blocks = [s](const auto& all) {
      return [&all, s](int k) { return Kokkos::subview(all, s, k, ALL, ALL); };
    };
    solve_unpivoted(
        p.blocks, blocks(p.L), blocks(p.D), blocks(p.U),
        [&](int k) { return rows_of(p.x, s, k, p.order()); }, member...);
  }
  KOKKOS_FUNCTION void operator()(int s) const { solve(s); }
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    solve(member.league_rank(), member);
  }
};

// A CPU thread takes a group of lines as one line of Vectors.
struct Interleaved {
  static constexpr int group = DefaultVectorLength<double, Exec::memory_space>::value;
  static constexpr int blocks = Lines<Kokkos::LayoutRight>::blocks;
  using Pack = Vector<SIMD<double>, group>;

  Kokkos::View<Pack****, Kokkos::LayoutRight> L, D, U;
  Kokkos::View<Pack**, Kokkos::LayoutRight> x;

  KOKKOS_FUNCTION int order() const { return D.extent_int(2); }

  template <class View, class Packed>
  static void convert(bool packs, const View& plain, const Packed& packed) {
    const std::size_t each = plain.size() / plain.extent(0);
    for (std::size_t index = 0; index < plain.size(); ++index) {
      const std::size_t s = index / each;
      double& lane = packed.data()[s / group * each + index % each][int(s % group)];
      if (packs) lane = plain.data()[index];
      else plain.data()[index] = lane;
    }
  }

  static void time(const Lines<Kokkos::LayoutRight>& p) {
    const int groups = p.count() / group;
    const int b = p.order();
    const Interleaved all{
        decltype(L)("L", groups, blocks - 1, b, b), decltype(D)("D", groups, blocks, b, b),
        decltype(U)("U", groups, blocks - 1, b, b), decltype(x)("x", groups, blocks * b)};
    const auto pack = [&] {
      convert(true, p.L, all.L);
      convert(true, p.D, all.D);
      convert(true, p.U, all.U);
      convert(true, p.x, all.x);
    };
    p.time(
        "KK unpivoted, packed", [&] { Kokkos::parallel_for(groups, Unpivoted<Interleaved>{all}); },
        pack, [&] { convert(false, p.x, all.x); });
  }
};

void time_all(int b) {
  using Layout = Exec::array_layout;
  {
    const Lines<Layout> p(line_count(b), b);
    p.time("KK serial", [&] { Kokkos::parallel_for(p.count(), Pivoting<Layout>{p}); });
    p.time("KK unpivoted, serial",
           [&] { Kokkos::parallel_for(p.count(), Unpivoted<Lines<Layout>>{p}); });
  }
  const Lines<Kokkos::LayoutRight> p(line_count(b), b);
  for (const int threads : team_sizes) {
    p.time("KK unpivoted, team " + std::to_string(threads), [&] {
      Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(p.count(), threads),
                           Unpivoted<Lines<Kokkos::LayoutRight>>{p});
    });
  }
  if (on_host) Interleaved::time(p);
}

const bool entered = (line_peers.push_back(time_all), true);

}  // namespace
}  // namespace bench
