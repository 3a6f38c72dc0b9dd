// Arrowhead systems of 8 blocks of 6 with a border of 6, against the dense solve of the same.
#include <shoal/arrowhead.hpp>
#include <shoal/lu.hpp>

#include "suite.hpp"

namespace bench {
namespace {

constexpr int m = 8;
constexpr int b = 6;
constexpr int n = m * b + b;

template <class Layout>
struct Arrowheads {
  int count;
  Kokkos::View<double****, Layout> A{"A", count, m, b, b};
  Kokkos::View<double****, Layout> C{"C", count, m, b, b};
  Kokkos::View<double****, Layout> R{"R", count, m, b, b};
  Kokkos::View<double***, Layout> E{"E", count, b, b};
  Kokkos::View<double***, Layout> dense{"dense", count, n, n};
  Kokkos::View<double**, Layout> x{"x", count, n};

  KOKKOS_FUNCTION double entry(int s, int i, int j) const {
    if (i >= m * b) return j >= m * b ? E(s, i % b, j % b) : R(s, j / b, i % b, j % b);
    if (j >= m * b) return C(s, i / b, i % b, j % b);
    return i / b == j / b ? A(s, i / b, i % b, j % b) : 0;
  }

  // Entries in (-1, 1), so that some blocks are badly conditioned. The solution is all ones.
  void generate(double diagonal) const {
    fill_hashed(A, 1);
    fill_hashed(C, 2);
    fill_hashed(R, 3);
    fill_hashed(E, 4);
    Kokkos::parallel_for(
        count * n, KOKKOS_CLASS_LAMBDA(int index) {
          const int s = index / n;
          const int i = index % n;
          (i < m * b ? A(s, i / b, i % b, i % b) : E(s, i % b, i % b)) += diagonal;
          double sum = 0;
          for (int j = 0; j < n; ++j) sum += dense(s, i, j) = entry(s, i, j);
          x(s, i) = sum;
        });
  }
};

template <class Layout>
void time_layout(int count) {
  const Arrowheads<Layout> p{count};
  const auto S = copy_of(p.E);
  const auto ones = copy_of(p.x);
  Kokkos::deep_copy(ones, 1);
  const Kokkos::View<int**, Layout> piv("piv", count, n);
  const Kokkos::View<double**, Layout> work("work", count, shoal::arrowhead_work_size(b, b));
  const Kokkos::View<int*> info("info", count);
  for (const double diagonal : {6, 0}) {
    const auto time = [&](const std::string& contender, const std::function<void()>& run) {
      const double seconds = median_seconds([&](std::size_t) { p.generate(diagonal); }, run);
      report((diagonal > 0 ? "arrowhead dominant " : "arrowhead random ") + layout_name<Layout>,
             contender, seconds * 1e9 / count, distance(p.x, ones));
    };
    time("shoal batch", [&] {
      shoal::batch::arrowhead_lu(Exec{}, p.A, p.C, p.R, p.E, S, piv, work, info);
      shoal::batch::solve_arrowhead_lu(Exec{}, p.A, p.C, p.R, p.E, S, piv, p.x, work, info);
    });
    time("shoal dense solve", [&] { shoal::batch::solve(Exec{}, p.dense, p.x, info); });
  }
}

}  // namespace

void time_arrowhead(long count) {
  const int systems = count > 0 ? int(count) : on_host ? 8192 : 65536;
  time_layout<Kokkos::LayoutRight>(systems);
  if (!on_host) time_layout<Exec::array_layout>(systems);
}

}  // namespace bench
