// Unsorted triplets, with ten for each row.
#pragma once

#include "suite.hpp"

namespace bench {

struct Triplets {
  int count;
  bool is_banded;  // Within 8 of the diagonal, so that many repeat, as in a mesh
  int order = std::max(count / 10, 1);
  Kokkos::View<int*> rows{"rows", count};
  Kokkos::View<int*> cols{"cols", count};
  Kokkos::View<double*> values{"values", count};

  void generate() const {
    Kokkos::parallel_for(
        count, KOKKOS_CLASS_LAMBDA(int e) {
          const auto draw = [&](int which, int range) {
            return int(Kokkos::abs(hashed<double>(2 * std::uint64_t(e) + which)) * range) % range;
          };
          rows(e) = draw(0, order);
          cols(e) = is_banded ? (rows(e) + draw(1, 8)) % order : draw(1, order);
          values(e) = rows(e) % 5 + cols(e) % 3;
        });
  }

  // How many entries are out of order, or have lost their value.
  double disorder() const {
    double wrong = 0;
    Kokkos::parallel_reduce(
        count,
        KOKKOS_CLASS_LAMBDA(int e, double& part) {
          const bool descends =
              e > 0 && Kokkos::pair(rows(e), cols(e)) < Kokkos::pair(rows(e - 1), cols(e - 1));
          part += descends || values(e) != rows(e) % 5 + cols(e) % 3 ? 1 : 0;
        },
        wrong);
    return wrong;
  }

  // Reports the time for each entry. `before` and `error` are not timed.
  void time(
      const std::string& operation, const std::string& contender, const std::function<void()>& run,
      const std::function<double()>& error, const std::function<void()>& before = [] {}) const {
    const double seconds = median_seconds(
        [&](std::size_t) {
          generate();
          before();
        },
        run);
    report(operation + (is_banded ? " banded " : " random ") + std::to_string(count), contender,
           seconds * 1e9 / count, error());
  }
};

// Each peer times itself. The second argument is the number of distinct positions.
inline std::vector<void (*)(const Triplets&, long)> sparse_peers;

}  // namespace bench
