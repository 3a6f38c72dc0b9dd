#include <algorithm>
#include <cmath>
#include <cstdio>
#include <map>
#include <tuple>

#include "case.hpp"
#include "routines.hpp"

namespace bench {
namespace {

double real_multiply_adds(const Case& problem) {
  const Routine& routine = routine_named(problem.routine);
  const double n = problem.n;
  return (routine.cubic * n + routine.quadratic) * n * n * (problem.type.starts_with("c") ? 4 : 1);
}

struct Row {
  const Result* shoal;
  double copy = NAN;
  double arithmetic = NAN;
  std::map<std::string, double> peers = {};

  double time() const { return shoal->measurement.nanoseconds; }

  double floor() const { return std::fmax(copy, arithmetic); }

  double best_peer() const {
    double best = NAN;
    for (const auto& [name, nanoseconds] : peers) best = std::fmin(best, nanoseconds);
    return best;
  }

  // Above 1, the row misses the target: half the best peer's time, or 1.25 times the floor.
  double gap() const { return time() / std::fmax(best_peer() / 2, 1.25 * floor()); }
};

Row row_for(const Result& shoal, const std::vector<Result>& results) {
  Row row{&shoal};
  const Case& mine = shoal.problem;
  for (const Result& other : results) {
    const Case& theirs = other.problem;
    const double time = other.measurement.nanoseconds;
    if (theirs.routine != mine.routine || theirs.type != mine.type || theirs.n != mine.n ||
        theirs.count != mine.count)
      continue;
    if (other.contender == copy_name) row.copy = time;
    if (other.contender == peak_name) row.arithmetic = time * real_multiply_adds(mine);
    if (other.contender != shoal_name && other.contender != copy_name &&
        other.contender != peak_name &&
        theirs.level == (mine.level == "batch_static" ? "batch" : mine.level) &&
        (!shares_views(mine.level) || other.layout == shoal.layout)) {
      // A wrong answer earns no time, but is shown.
      const bool is_right = other.measurement.residual < 30;
      double& best = row.peers.try_emplace(other.contender, NAN).first->second;
      if (is_right) best = std::fmin(best, time);
    }
  }
  return row;
}

}  // namespace

void print_report(const std::vector<Result>& results, bool worst_first) {
  std::vector<Row> rows;
  for (const Result& result : results) {
    if (result.contender == shoal_name) rows.push_back(row_for(result, results));
  }
  std::ranges::stable_sort(rows, {}, [&](const Row& row) {
    const Case& problem = row.shoal->problem;
    return std::tuple(worst_first ? -row.gap() : 0, problem.level, problem.routine, problem.type,
                      row.shoal->layout);
  });

  std::puts("Times are ns per matrix. lead = best peer / shoal. gap > 1 misses the target.");
  std::printf("%-19s %-13s %-7s %-6s %3s %9s %9s %8s %6s %6s %5s %8s  %s\n", "routine", "level",
              "type", "layout", "n", "count", "shoal", "floor", "/floor", "lead", "gap", "residual",
              "peers");
  for (const Row& row : rows) {
    const Case& problem = row.shoal->problem;
    std::printf("%-19s %-13s %-7s %-6s %3d %9lld %9.4g %8.4g %6.2f %6.2f %5.2f %8.2f ",
                problem.routine.c_str(), problem.level.c_str(), problem.type.c_str(),
                layout_names[static_cast<int>(row.shoal->layout)].c_str(), problem.n,
                static_cast<long long>(problem.count), row.time(), row.floor(),
                row.time() / row.floor(), row.best_peer() / row.time(), row.gap(),
                row.shoal->measurement.residual);
    for (const auto& [name, time] : row.peers) std::printf(" %s %.4g", name.c_str(), time);
    std::puts("");
  }

  double log_sum = 0;
  int compared = 0;
  int losses = 0;
  for (const Row& row : rows) {
    if (std::isnan(row.best_peer())) continue;
    log_sum += std::log(row.best_peer() / row.time());
    ++compared;
    losses += row.best_peer() < row.time() ? 1 : 0;
  }
  if (compared > 0) {
    std::printf("The geometric mean of %d leads is %.2f, and %d are under 1.\n", compared,
                std::exp(log_sum / compared), losses);
  }
}

}  // namespace bench
