// Block tridiagonal systems: the factorization and one solve.
#include "lines.hpp"

#include <shoal/block_tridiagonal.hpp>

namespace bench {
namespace {

template <class Factor, class Solve, class Problem, class... Team>
KOKKOS_FUNCTION void solve_line(const Problem& p, int s, const Team&... member) {
  const auto blocks = [&](const auto& all) {
    return Kokkos::subview(all, s, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL);
  };
  const auto piv = Kokkos::subview(p.piv, s, Kokkos::ALL);
  if (Factor::invoke(member..., blocks(p.L), blocks(p.D), blocks(p.U), piv) != 0) return;
  Solve::invoke(member..., blocks(p.L), blocks(p.D), blocks(p.U), piv,
                Kokkos::subview(p.x, s, Kokkos::ALL));
}

template <class Layout>
struct InKernel {
  Lines<Layout> p;

  KOKKOS_FUNCTION void operator()(int s) const {
    solve_line<shoal::SerialBlockTridiagonalLU, shoal::SerialSolveBlockTridiagonalLU>(p, s);
  }
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    solve_line<shoal::TeamBlockTridiagonalLU<Member>, shoal::TeamSolveBlockTridiagonalLU<Member>>(
        p, member.league_rank(), member);
  }
};

template <class Layout>
void time_shoal(int b) {
  const Lines<Layout> p(line_count(b), b);
  const Kokkos::View<int*> info("info", p.count());
  p.time("shoal batch", [&] {
    shoal::batch::block_tridiagonal_lu(Exec{}, p.L, p.D, p.U, p.piv, info);
    shoal::batch::solve_block_tridiagonal_lu(Exec{}, p.L, p.D, p.U, p.piv, p.x);
  });
  if constexpr (std::is_same_v<Layout, Exec::array_layout>)
    p.time("shoal serial", [&] { Kokkos::parallel_for(p.count(), InKernel<Layout>{p}); });
  if constexpr (std::is_same_v<Layout, Kokkos::LayoutRight>) {
    for (const int threads : team_sizes) {
      p.time("shoal team " + std::to_string(threads), [&] {
        Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(p.count(), threads), InKernel<Layout>{p});
      });
    }
  }
}

}  // namespace

void time_lines(long block) {
  for (const int b : block > 0 ? std::vector{int(block)} : std::vector{5, 7, 11}) {
    time_shoal<Kokkos::LayoutRight>(b);
    if (!on_host) time_shoal<Exec::array_layout>(b);
    for (const auto peer : line_peers) peer(b);
  }
}

}  // namespace bench
