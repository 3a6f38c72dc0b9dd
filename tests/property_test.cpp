// Seeded random shapes, batch counts, strides and teams.
#include <algorithm>

#include "harness/systems.hpp"

namespace harness {
namespace {

using Property = EveryType;
FOR_EVERY_TYPE(Property);

TEST_P(Property, RandomShapesAndStrides) {
  const auto pick = [&](const auto& list) {
    return list[generate.integer(0, static_cast<int>(std::size(list)) - 1)];
  };
  for (int trial = 0; trial < 300 && !HasFailure(); ++trial) {
    SCOPED_TRACE(trial);
    const Variant variant = pick(variants);
    if (variant.routine == Routine::add_radial) continue;
    const bool is_lu = variant.routine == Routine::lu || variant.routine == Routine::lu_no_pivot;
    const int rows = variant.rows > 0 ? variant.rows : generate.integer(0, pick(std::array{9, 36}));
    const int free_cols = is_lu && trial % 2 == 0 ? generate.integer(0, 36) : rows;
    const auto types =
        lapack_types(variant, generate, rows, variant.rows > 0 ? variant.cols : free_cols);

    // Counts on both sides of a pack, a warp and a block.
    std::vector<reference::TestMatrix> matrices(
        pick(std::array{1, 2, 4, 8, 16, rows < 10 ? 128 : 3}) + generate.integer(0, 2));
    if (matrices.size() > 1) matrices.pop_back();
    for (auto& matrix : matrices) matrix = pick(types);

    const auto level = static_cast<Level>(std::min(generate.integer(0, 8), 5));
    const Launch launch{level, team_size_up_to(generate.integer(1, 7)), 1 << generate.integer(0, 5),
                        level != Level::team_of_lanes && trial % 3 == 0};
    std::array<Placement, 3> placement{};
    for (auto& p : placement) p = static_cast<Placement>(generate.integer(0, placements - 1));

    if (is_solve(variant.routine)) {
      const Systems systems(variant, precision, generate, matrices, generate.integer(0, 20));
      systems.check(run(variant, precision, launch, systems.input(), placement));
    } else {
      const Batch input = factor_input(variant, precision, matrices);
      check_factors(variant, precision, input, matrices,
                    run(variant, precision, launch, input, placement));
    }
  }
}

}  // namespace
}  // namespace harness
