// Runs a routine at any level, in any layout, on host matrices, with guard cells all around.
#pragma once

#include <gtest/gtest.h>

#include <functional>
#include <reference/generate.hpp>
#include <reference/ratios.hpp>

#include "image.hpp"

namespace harness {

using reference::Dense;
using reference::Precision;

// right and left are Kokkos's layouts, and column is contiguous and column-major. window has
// padding after each row and matrix, and scattered has no unit stride.
enum class Placement { right, left, column, window, scattered };
inline constexpr int placements = 5;

inline constexpr reference::Real guard = -1e10;

struct Batch {
  std::vector<Dense> A = {};
  std::vector<Dense> piv = {};  // Made by the harness if the routine writes it
  std::vector<Dense> B = {};
  double tiny = 0;
  bool tiny_per_matrix = false;
  bool shared_factors = false;  // A[0] and piv[0] serve every B
  std::vector<int> status = {};
};

// Also fails the test on a write outside the operands, or to an input.
Batch run(const Variant& variant, Precision precision, const Launch& launch, Batch batch,
          std::array<Placement, 3> placement);

// Calls `check` with the result of each level. Placements change from call to call.
void at_every_level(const Variant& variant, Precision precision, const Batch& batch,
                    const std::function<void(const Batch&)>& check);

// Those of a routine's variants that can take an A of this shape.
std::vector<Variant> variants_of(Routine routine, int rows, int cols);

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
};

#define FOR_EVERY_TYPE(Suite)                                               \
  INSTANTIATE_TEST_SUITE_P(Type, Suite, testing::ValuesIn(element_types()), \
                           [](const auto& type) { return type.param; })

}  // namespace harness
