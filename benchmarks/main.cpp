// Times Shoal, its peers and a plain copy on the same matrices, and prints them side by side.
#include <benchmark/benchmark.h>

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cmath>
#include <iostream>
#include <map>
#include <sstream>

#include "case.hpp"
#include "routines.hpp"

namespace bench {
namespace {

constexpr const char* usage = R"(Options, each a comma-separated list:
  --routines=  all, or some of those below
  --levels=    batch, batch_static, packed, serial, serial_static, vector, vector_static, team,
               team_vector; batch_pointers, batch_raw, batch_unaligned; and for the KokkosBatched
               spelling kb_serial, kb_team, kb_team_vector, kb_simd
  --types=     those in SHOAL_BENCHMARK_TYPES
  --layouts=   Shoal's layouts: right, column, left. Peers try all that they take
  --orders=    matrix orders; 1-32 is a range
  --bytes=     half of what a call has to move, unless --counts= gives its number of matrices
  --peers=     yes or no
  --progress=  yes names each case on stderr as it starts
  --sort=      size, or gap for the worst gaps first
Google Benchmark's own options, such as --benchmark_out=FILE, work too.
Routines: )";

class Options {
 public:
  Options(int argc, char** argv) {
    for (int i = 1; i < argc; ++i) {
      const std::string argument = argv[i];
      const auto equals = argument.find('=');
      const auto option = values_.find(argument.substr(0, equals));
      if (equals == std::string::npos || option == values_.end()) {
        throw std::invalid_argument("unknown option " + argument);
      }
      option->second = argument == "--routines=all" ? routine_names() : argument.substr(equals + 1);
    }
  }

  std::vector<std::string> words(const std::string& name) const {
    std::vector<std::string> list;
    std::istringstream text(values_.at("--" + name));
    for (std::string word; std::getline(text, word, ',');) list.push_back(word);
    return list;
  }

  std::vector<std::int64_t> numbers(const std::string& name) const {
    std::vector<std::int64_t> list;
    for (const std::string& word : words(name)) {
      const std::int64_t first = std::stoll(word);
      const std::int64_t last = std::stoll(word.substr(word.find('-') + 1));
      if (first < 1) throw std::invalid_argument("--" + name + " must be positive");
      for (std::int64_t value = first; value <= last; ++value) list.push_back(value);
    }
    return list;
  }

  bool has(const std::string& name, const std::string& word) const {
    return std::ranges::count(words(name), word) > 0;
  }

 private:
  std::map<std::string, std::string> values_ = {{"--routines", "lu,cholesky,solve"},
                                                {"--levels", "batch"},
                                                {"--types", "double"},
                                                {"--layouts", "right"},
                                                {"--orders", "4,8,16,32"},
                                                {"--bytes", on_host ? "262144" : "536870912"},
                                                {"--counts", ""},
                                                {"--peers", "yes"},
                                                {"--progress", "no"},
                                                {"--sort", "size"}};
};

std::vector<std::int64_t> batch_counts(const Options& options, const std::string& routine,
                                       const std::string& type, int n) {
  std::vector<std::int64_t> counts = options.numbers("counts");
  if (!counts.empty()) return counts;
  const std::int64_t element = (type.ends_with("float") ? 4 : 8) * (type.starts_with("c") ? 2 : 1);
  for (const std::int64_t bytes : options.numbers("bytes")) {
    counts.push_back(std::max<std::int64_t>(
        16, std::llround(double(bytes) / double(element) / routine_named(routine).copied(n))));
  }
  return counts;
}

void add_benchmark(const Options& options, const Contender& contender, const Case& problem,
                   Layout layout, std::vector<Result>& results) {
  const std::string name = problem.routine + "/" + problem.level + "/" + problem.type + "/" +
                           layout_names[static_cast<int>(layout)] + "/" +
                           std::to_string(problem.n) + "/" + std::to_string(problem.count) + "/" +
                           contender.name;
  const auto body = [&, name, problem, layout](benchmark::State& state) {
    if (options.has("progress", "yes")) std::cerr << name << "\n";
    for ([[maybe_unused]] auto iteration : state) {
      Measurement measurement{NAN, NAN};
      try {
        measurement = contender.measure(problem, layout);
      } catch (const std::runtime_error& error) {
        // A peer may refuse a size. It then has no time, and Shoal fails the run.
        std::cerr << contender.name << ", " << problem.routine << ", order " << problem.n << ": "
                  << error.what() << "\n";
      }
      state.SetIterationTime(measurement.nanoseconds * 1e-9);
      state.counters["residual"] = measurement.residual;
      results.push_back({problem, contender.name, layout, measurement});
    }
  };
  benchmark::RegisterBenchmark(name.c_str(), body)->UseManualTime()->Iterations(1);
}

void add_benchmarks(const Options& options, const Contender& contender, int n,
                    std::vector<Result>& results) {
  const bool is_shoal = contender.name == shoal_name;
  const bool is_floor = contender.name == copy_name || contender.name == peak_name;
  if (!options.has("types", contender.type)) return;
  const bool has_level =
      options.has("levels", contender.level) ||
      (!is_shoal && contender.level == "batch" && options.has("levels", "batch_static"));
  if (!is_floor && !(options.has("routines", contender.routine) && has_level &&
                     (is_shoal || options.has("peers", "yes")))) {
    return;
  }
  if (!contender.orders.empty() && std::ranges::count(contender.orders, n) == 0) return;

  for (const Layout layout : contender.layouts) {
    const bool is_asked_for = options.has("layouts", layout_names[static_cast<int>(layout)]);
    if (!is_asked_for && (is_shoal || shares_views(contender.level))) continue;
    for (const std::string& routine :
         is_floor ? options.words("routines") : std::vector{contender.routine}) {
      for (const std::int64_t count : batch_counts(options, routine, contender.type, n)) {
        add_benchmark(options, contender, {routine, contender.level, contender.type, n, count},
                      layout, results);
      }
    }
  }
}

// The table replaces Google Benchmark's line for each run.
struct Quiet : benchmark::BenchmarkReporter {
  bool ReportContext(const Context&) override { return true; }
  void ReportRuns(const std::vector<Run>&) override {}
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) try {
  using namespace bench;
  const Kokkos::ScopeGuard kokkos(argc, argv);
  benchmark::Initialize(&argc, argv, [] { std::cout << usage << routine_names() << "\n"; });
  const Options options(argc, argv);

  std::vector<Result> results;
  for (const std::int64_t n : options.numbers("orders")) {
    for (const Contender& contender : contenders()) {
      add_benchmarks(options, contender, static_cast<int>(n), results);
    }
  }
  Quiet quiet;
  benchmark::RunSpecifiedBenchmarks(&quiet);

  std::cout << Exec::name() << ", " << Exec{}.concurrency() << " threads\n";
  print_report(results, options.has("sort", "gap"));
  const auto is_wrong = [](const Result& result) {
    return result.contender == shoal_name && !(result.measurement.residual < 30);
  };
  return std::ranges::any_of(results, is_wrong) ? 1 : 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n" << bench::usage << bench::routine_names() << "\n";
  return 2;
}
