// Runs a routine at any level, in any layout, on host matrices, with guard cells all around.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <reference/generate.hpp>
#include <reference/ratios.hpp>

#include "memory.hpp"

namespace harness {

using reference::Dense;
using reference::Diagonal;
using reference::Op;
using reference::Precision;
using reference::Triangle;
using reference::Value;

inline constexpr reference::Real guard = -1e10;

// One matrix's operands. In a call's outcome the fields of its result follow, each as 1 x 1.
using Problem = std::vector<Dense>;
using Problems = std::vector<Problem>;

using reference::same;
bool same(const Problem& first, const Problem& second);

// Also fails the test on a write outside the operands, or to an input, and if the workers of a
// call disagree about its result. The placements go round the operands.
Problems run(const std::string& name, Precision precision, const Launch& launch, Problems problems,
             const Numbers& numbers = {}, std::array<Placement, 3> placement = {});

// The call, level, shapes and placements of the latest run.
const std::string& last_run();

// Calls `check` with the outcome of each level, unless an earlier level had the same. Placements
// change from call to call.
void at_every_level(const std::string& call, Precision precision, const Problems& problems,
                    const Numbers& numbers, const std::function<void(const Problems&)>& check);

// The most threads that a team can have, up to `wanted`.
int team_size_up_to(int wanted);

// LAPACK's sizes, then sizes that reach each kernel of a batch call.
inline const std::vector<int> lapack_orders = {0, 1, 2, 3, 5, 10, 50};
inline const std::vector<int> orders = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                        12, 13, 16, 17, 20, 21, 24, 25, 32, 33, 40,
                                        41, 44, 45, 48, 49, 50, 64, 65, 97};

// The names of the element types that this build tests.
std::vector<std::string> element_types();

class EveryType : public testing::TestWithParam<std::string> {
 protected:
  const Precision precision{GetParam().ends_with("float"), GetParam().starts_with("c")};
  reference::Generator generate{precision, 2027};

  // Calls check(input, outcome, index) for each problem at every level.
  using Check = std::function<void(const Problem&, const Problem&, int)>;
  void check_each(const std::string& call, const Problems& problems, const Check& check,
                  const Numbers& numbers = {}) const;

  // The outcome at the serial level.
  Problems outcome(const std::string& call, const Problems& problems,
                   const Numbers& numbers = {}) const {
    return run(call, precision, {Level::serial}, problems, numbers);
  }
};

// An output before the call.
inline Dense unset(int rows, int cols = 1) { return {rows, cols, reference::nan}; }
inline Dense unset_indices(int count) { return {count, 1, -77}; }
inline int integer(const Dense& x, int i = 0) { return static_cast<int>(x(i).real()); }

#define FOR_EVERY_TYPE(Suite)                                               \
  INSTANTIATE_TEST_SUITE_P(Type, Suite, testing::ValuesIn(element_types()), \
                           [](const auto& type) { return type.param; })

}  // namespace harness
