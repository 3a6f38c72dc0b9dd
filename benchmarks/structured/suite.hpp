// The parts of this program, and how they report.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>

#include "../timing.hpp"

namespace bench {

// Each takes the number that followed its name on the command line, or 0.
void time_arrowhead(long count);
void time_lines(long block);
void time_mixed(long count);
void time_sparse(long entries);

inline bool all_are_right = true;

// `error` is the distance of the answer from the known one.
inline void report(const std::string& problem, const std::string& contender, double nanoseconds,
                   double error) {
  const bool is_right = error < 1e-9;
  std::printf("%-34s %-28s %12.3f ns%s\n", problem.c_str(), contender.c_str(), nanoseconds,
              is_right ? "" : "  WRONG");
  all_are_right = all_are_right && is_right;
}

template <class View>
auto flat(const View& view) {
  return Kokkos::View<typename View::value_type*>(view.data(), view.span());
}

template <class View>
double distance(const View& first, const View& second) {
  const auto x = flat(first);
  const auto y = flat(second);
  double sum = 0;
  Kokkos::parallel_reduce(
      x.size(), KOKKOS_LAMBDA(std::size_t i, double& part) { part += Kokkos::abs(x(i) - y(i)); },
      sum);
  return sum / double(x.size());
}

template <class View>
void fill_hashed(const View& view, std::uint64_t seed) {
  const auto x = flat(view);
  Kokkos::parallel_for(
      x.size(), KOKKOS_LAMBDA(std::size_t i) { x(i) = hashed<double>(i + (seed << 40)); });
}

template <class View>
View copy_of(const View& view) {
  const View copy("copy", view.layout());
  Kokkos::deep_copy(copy, view);
  return copy;
}

template <class Layout>
inline const std::string layout_name =
    std::is_same_v<Layout, Kokkos::LayoutRight> ? "right" : "left";

}  // namespace bench
