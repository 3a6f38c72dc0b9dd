// AddRadial, and LUNoPivot with a shift.
#include "harness/variant_calls.hpp"

namespace harness {
namespace {

using reference::Value;

using Shift = EveryType;
FOR_EVERY_TYPE(Shift);

TEST_P(Shift, DiagonalMovesAwayFromZero) {
  const auto with_diagonal = [&](int rows, int cols, double distance) {
    const std::array<Value, 4> diagonal = {Value(-1 - distance, 3), Value(2 + distance, -3),
                                           Value(distance, -1),
                                           Value(distance == 0 ? -0.0 : distance)};
    Dense A(rows, cols, 7);
    for (int i = 0; i < std::min(rows, cols); ++i) A(i, i) = diagonal[i % 4];
    return rounded(precision, A);
  };
  for (const auto& [rows, cols] : {std::pair{4, 4}, {0, 0}, {3, 6}, {6, 3}, {70, 70}}) {
    for (const bool per_matrix : {false, true}) {
      const Batch input{.A = std::vector(5, with_diagonal(rows, cols, 0)),
                        .tiny = -0.25,
                        .tiny_per_matrix = per_matrix};
      const auto check = [&, m = rows, n = cols](const Batch& result) {
        for (int b = 0; b < 5; ++b) {
          EXPECT_TRUE(same(result.A[b], with_diagonal(m, n, per_matrix ? 0.25 * (b + 1) : 0.25)));
        }
      };
      at_every_level({Routine::add_radial}, precision, input, check);
    }
  }
}

TEST_P(Shift, EachPivotMovesWhenEliminationReachesIt) {
  // The second pivot starts positive and is negative when reached, so it must move down.
  const Batch input{.A = {{{0, 1}, {1, 1}}}, .tiny = -0.5};
  at_every_level({Routine::lu_no_pivot}, precision, input, [](const Batch& result) {
    EXPECT_EQ(result.status[0], 0);
    EXPECT_TRUE(same(result.A[0], {{0.5, 1}, {2, -1.5}}));
  });
}

TEST_P(Shift, OnlyPivotsMove) {
  for (const int n : {7, 19, 32, 45, 70}) {
    const Dense A = generate.diagonally_dominant(n, n);
    Dense shifted = A;
    for (int i = 0; i < n; ++i) shifted(i, i) += A(i, i).real() < 0 ? -0.5 : 0.5;
    at_every_level({Routine::lu_no_pivot}, precision, {.A = {A}, .tiny = 0.5},
                   [&](const Batch& result) {
                     EXPECT_LT(lu_ratio(precision, shifted, result.A[0], {}), reference::threshold);
                   });
  }
}

}  // namespace
}  // namespace harness
