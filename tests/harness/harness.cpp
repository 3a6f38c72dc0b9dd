#include "harness.hpp"

#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cfenv>
#include <cmath>
#include <map>
#include <sstream>

namespace harness {
namespace {

std::string describe(const std::string& call, const Launch& launch, const Problem& problem,
                     std::array<Placement, 3> placement) {
  const std::array levels = {"serial", "vector", "team", "team of lanes", "team vector", "batch"};
  std::ostringstream text;
  text << call << ", " << levels[static_cast<int>(launch.level)] << " " << launch.team_size << "x"
       << launch.lanes << (launch.in_scratch ? " in scratch" : "") << ", operands";
  for (const Dense& operand : problem) text << " " << operand.rows << "x" << operand.cols;
  text << ", placements";
  for (const Placement place : placement) text << " " << static_cast<int>(place);
  return text.str();
}

std::string latest;

// Clears the flags of the floating-point traps that users enable, in every thread of the host, and
// returns those that were raised.
int take_trap_flags() {
  constexpr int traps = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO;
  using Host = Kokkos::DefaultHostExecutionSpace;
  int raised = 0;
  Kokkos::parallel_reduce(
      Kokkos::RangePolicy<Host>(0, Host{}.concurrency(), Kokkos::ChunkSize(1)),
      [](int, int& flags) {
        flags |= std::fetestexcept(traps);
        std::feclearexcept(traps);
      },
      Kokkos::BOr<int>(raised));
  return raised;
}

// Outputs and unread entries start as NaN. Input that is singular, not finite or too large leaves
// something else that is not finite, a status, or a value of zero.
bool is_regular(const Call& call, const Problem& before, const Problem& after) {
  const auto is_finite = [](Value x) { return std::isfinite(std::abs(x)); };
  for (std::size_t i = 0; i < after.size(); ++i) {
    const bool is_result = i >= before.size();
    if (is_result && call.results.size() == 1 && call.results[0].type != Type::index &&
        after[i](0) == Value(0))
      return false;
    if (i == before.size() && call.results[0].type == Type::index && integer(after[i]) != 0)
      return false;
    for (std::size_t e = 0; e < after[i].entries.size(); ++e) {
      const bool was_nan = !is_result && std::isnan(before[i].entries[e].real());
      if (!was_nan && !is_finite(after[i].entries[e])) return false;
    }
  }
  return true;
}

}  // namespace

const std::string& last_run() { return latest; }

bool same(const Problem& first, const Problem& second) {
  return std::ranges::equal(first, second,
                            [](const Dense& A, const Dense& B) { return reference::same(A, B); });
}

Call& call_named(const std::string& name, Precision precision) {
  static std::map<std::tuple<std::string, bool, bool>, Call> calls;
  return calls[{name, precision.is_single, precision.is_complex}];
}

std::vector<std::string> element_types() {
  std::vector<std::string> types;
  std::istringstream list(SHOAL_TYPES);
  for (std::string type; std::getline(list, type, '/');) types.push_back(type);
  return types;
}

int team_size_up_to(int wanted) {
  return std::min(wanted, Kokkos::DefaultExecutionSpace{}.concurrency());
}

Problems run(const std::string& name, Precision precision, const Launch& launch, Problems problems,
             const Numbers& numbers, std::array<Placement, 3> placement) {
  latest = describe(name, launch, problems.at(0), placement);
  SCOPED_TRACE(latest);
  const Call& call = call_named(name, precision);
  if (call.run == nullptr || call.operands.size() != problems[0].size()) {
    throw std::logic_error("tests/calls has no " + name + " with that many operands");
  }

  // Every lane of a team has to make the call.
  const std::size_t multiple = launch.level == Level::team_of_lanes ? launch.lanes : 1;
  const std::size_t padded = (problems.size() + multiple - 1) / multiple * multiple;
  const int operands = static_cast<int>(call.operands.size());
  const int all = operands + static_cast<int>(call.results.size());
  Memory memory;
  for (int i = 0; i < all; ++i) {
    std::vector<Dense> matrices((numbers.shared >> i & 1) != 0 ? 1 : padded);
    for (std::size_t b = 0; b < matrices.size(); ++b) {
      matrices[b] = i < operands ? problems[std::min(b, problems.size() - 1)][i] : unset_indices(1);
    }
    memory.add(matrices, i < operands ? call.operands[i] : call.results[i - operands],
               placement[i % 3]);
  }
  const int tokens = memory.add(std::vector(padded, Dense(2, 1)), {Type::index}, Placement::right);

  memory.upload();
  Arrays arrays{{}, {}, memory.on_device(tokens), operands, numbers};
  for (int i = 0; i < all; ++i)
    (i < operands ? arrays.operands[i] : arrays.results[i - operands]) = memory.on_device(i);
  if (const auto [first, second] = numbers.overlapping; first != second)
    arrays.operands[second].data = arrays.operands[first].data;
  take_trap_flags();
  call.run(launch, arrays);
  const int raised = take_trap_flags();
  const Problems given = raised != 0 ? problems : Problems{};
  memory.download();

  for (int i = 0; i < all; ++i) {
    const std::vector<Dense> matrices = memory.take(i);
    if (matrices.empty())
      throw std::runtime_error("a write outside array " + std::to_string(i) + " of " + latest);
    for (std::size_t b = 0; b < problems.size(); ++b) {
      const Dense& now = matrices[std::min(b, matrices.size() - 1)];
      problems[b].resize(all);
      if (i >= operands || !call.operands[i].is_input) problems[b][i] = now;
      else EXPECT_TRUE(same(now, problems[b][i])) << "operand " << i << " is an input, and changed";
    }
  }
  if (raised != 0 && !numbers.may_trap) {
    const auto regular = [&](const Problem& before, const Problem& after) {
      return is_regular(call, before, after);
    };
    EXPECT_FALSE(std::ranges::equal(given, problems, regular))
        << "regular input would trap, with flags " << raised;
  }
  for (const Dense& counts : memory.take(tokens))
    EXPECT_EQ(integer(counts, 1), 0) << "the workers disagree";
  return problems;
}

void at_every_level(const std::string& call, Precision precision, const Problems& problems,
                    const Numbers& numbers, const std::function<void(const Problems&)>& check) {
  const int threads = team_size_up_to(3);
  const int many = team_size_up_to(40);
  ASSERT_GT(threads, 1) << "a team of one hides every missing barrier: set OMP_NUM_THREADS";
  const std::vector<Launch> launches = {{Level::serial},
                                        {Level::vector, threads, 4},
                                        {Level::vector, team_size_up_to(8), 8},
                                        {Level::vector, threads, 32, true},
                                        {Level::team, many, 1, true},
                                        {Level::team, threads, 4, true},
                                        {Level::team_of_lanes, threads, 4},
                                        {Level::team_vector, threads, 16, true},
                                        {Level::batch},
                                        {Level::batch}};

  // The turn differs with the shape, so that each level meets each placement.
  const Problem& first = problems.at(0);
  int turn = first[0].rows + 2 * first[0].cols + first.back().cols;
  std::vector<Problems> checked;
  for (const Launch& launch : launches) {
    ++turn;
    if (!call_named(call, precision).has_teams && launch.level != Level::serial &&
        launch.level != Level::batch)
      continue;
    const auto pick = [](int index) { return static_cast<Placement>(index % placements); };
    const std::array placement = {pick(turn), pick(turn + turn / 3), pick(turn + turn / 2)};
    const Problems outcome = run(call, precision, launch, problems, numbers, placement);
    const auto is_alike = [&](const Problems& earlier) {
      return std::ranges::equal(earlier, outcome,
                                [](const Problem& a, const Problem& b) { return same(a, b); });
    };
    if (std::ranges::any_of(checked, is_alike)) continue;
    SCOPED_TRACE(last_run());
    check(outcome);
    if (testing::Test::HasFailure()) return;
    checked.push_back(outcome);
  }
}

void EveryType::check_each(const std::string& call, const Problems& problems, const Check& check,
                           const Numbers& numbers) const {
  if (HasFailure()) return;
  at_every_level(call, precision, problems, numbers, [&](const Problems& outcome) {
    for (std::size_t b = 0; b < problems.size() && !HasFailure(); ++b) {
      SCOPED_TRACE("matrix " + std::to_string(b));
      check(problems[b], outcome[b], static_cast<int>(b));
    }
  });
}

}  // namespace harness
