// A batch of block tridiagonal systems with a known solution.
#pragma once

#include "suite.hpp"

namespace bench {

using Member = Kokkos::TeamPolicy<Exec>::member_type;

template <class Layout>
struct Lines {
  static constexpr int blocks = 32;

  Kokkos::View<double****, Layout> L, D, U;
  Kokkos::View<double**, Layout> x;
  Kokkos::View<int**, Layout> piv;

  Lines(int count, int b)
      : L("L", count, blocks - 1, b, b),
        D("D", count, blocks, b, b),
        U("U", count, blocks - 1, b, b),
        x("x", count, blocks * b),
        piv("piv", count, blocks * b) {}

  KOKKOS_FUNCTION int count() const { return D.extent_int(0); }
  KOKKOS_FUNCTION int order() const { return D.extent_int(2); }

  // Diagonally dominant, so that solvers that do not pivot can take part. The solution is all ones.
  void generate() const {
    fill_hashed(L, 1);
    fill_hashed(D, 2);
    fill_hashed(U, 3);
    Kokkos::parallel_for(
        x.size(), KOKKOS_CLASS_LAMBDA(int index) {
          const int s = index % count();
          const int row = index / count();
          const int k = row / order();
          const int i = row % order();
          D(s, k, i, i) += 3 * order();
          double sum = 0;
          for (int j = 0; j < order(); ++j) {
            sum += D(s, k, i, j) + (k > 0 ? L(s, k - 1, i, j) : 0) +
                   (k + 1 < blocks ? U(s, k, i, j) : 0);
          }
          x(s, row) = sum;
        });
  }

  // Reports the time for each system. `before` and `after` are not timed.
  void time(
      const std::string& contender, const std::function<void()>& run,
      const std::function<void()>& before = [] {},
      const std::function<void()>& after = [] {}) const {
    const double seconds = median_seconds(
        [&](std::size_t) {
          generate();
          before();
        },
        run);
    after();
    const auto ones = copy_of(x);
    Kokkos::deep_copy(ones, 1);
    report("lines b=" + std::to_string(order()) + " " + layout_name<Layout>, contender,
           seconds * 1e9 / count(), distance(x, ones));
  }
};

inline int line_count(int b) { return (on_host ? 4096 : 65536) * 25 / (b * b) / 32 * 32 + 32; }

// The team sizes to try.
inline const std::vector<int> team_sizes = on_host ? std::vector{1} : std::vector{32, 64};

// Each peer times itself for a block size.
inline std::vector<void (*)(int)> line_peers;

}  // namespace bench
