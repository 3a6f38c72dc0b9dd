// LAPACK's matrix types, ratios and thresholds, at every level. The types of one size share a
// batch, so singular and extreme matrices sit beside ordinary ones in packs and warps.
#include "harness/systems.hpp"

namespace harness {
namespace {

class Accuracy : public EveryType {
 protected:
  void check(Routine routine, int rows, int cols, int columns = 1) {
    for (const Variant& variant : variants_of(routine, rows, cols)) {
      if (variant.vector && columns != 1) continue;
      check_every_level(variant, precision, generate, lapack_types(variant, generate, rows, cols),
                        columns);
    }
  }

  void check_rectangles(Routine routine) {
    for (const int n : orders) check(routine, n, n);
    for (const int m : lapack_orders) {
      for (const int n : lapack_orders) {
        if (m != n) check(routine, m, n);
      }
    }
    check(routine, 3, 6);
    check(routine, 70, 21);
    check(routine, 21, 70);
  }

  void check_solves(Routine routine) {
    for (const int n : orders) check(routine, n, n);
    for (const int n : lapack_orders) {
      for (const int columns : {0, 2, 15}) check(routine, n, n, columns);
    }
    check(routine, 19, 19, 37);
    check(routine, 67, 67, 70);
  }
};

FOR_EVERY_TYPE(Accuracy);

TEST_P(Accuracy, LU) { check_rectangles(Routine::lu); }
TEST_P(Accuracy, LUNoPivot) { check_rectangles(Routine::lu_no_pivot); }
TEST_P(Accuracy, SolveLU) { check_solves(Routine::solve_lu); }
TEST_P(Accuracy, Solve) { check_solves(Routine::solve); }
TEST_P(Accuracy, SolveCholesky) { check_solves(Routine::solve_cholesky); }
TEST_P(Accuracy, SolveSPD) { check_solves(Routine::solve_spd); }
TEST_P(Accuracy, SolveTriangular) { check_solves(Routine::solve_triangular); }

TEST_P(Accuracy, Cholesky) {
  for (const int n : orders) check(Routine::cholesky, n, n);
}

// On a GPU these take several tiles, and the tallest fit none. One of each three matrices fails
// in the middle.
TEST_P(Accuracy, LargeMatrices) {
  const auto check_batch_call = [&](const Variant& variant, int rows, int cols, int columns = 1) {
    std::vector<reference::TestMatrix> matrices;
    const bool is_general = variant.routine == Routine::lu || variant.routine == Routine::solve;
    for (const bool fails : {false, true, false}) {
      matrices.push_back(is_general ? generate.general(fails ? 7 : 4, rows, cols)
                                    : generate.positive_definite(fails ? 5 : 2, rows));
    }
    for (const Placement place : {Placement::right, Placement::left}) {
      const auto call = [&](const Batch& input) {
        return run(variant, precision, {Level::batch}, input, {place, place, place});
      };
      if (is_solve(variant.routine)) {
        const Systems systems(variant, precision, generate, matrices, columns);
        systems.check(call(systems.input()));
      } else {
        const Batch input = factor_input(variant, precision, matrices);
        check_factors(variant, precision, input, matrices, call(input));
      }
    }
  };
  check_batch_call({Routine::lu}, 150, 150);
  check_batch_call({Routine::lu}, 260, 70);
  check_batch_call({Routine::lu}, 70, 260);
  check_batch_call({Routine::lu}, 515, 30);
  check_batch_call({Routine::cholesky}, 170, 170);
  check_batch_call({Routine::solve}, 131, 131, 19);
  check_batch_call({.routine = Routine::solve_spd, .vector = true}, 131, 131);
}

TEST_P(Accuracy, OneMatrixServesABatch) {
  for (const Routine routine :
       {Routine::solve_lu, Routine::solve_cholesky, Routine::solve_triangular}) {
    for (const int n : {3, 5, 18, 67}) {
      for (const Variant& variant : variants_of(routine, n, n)) {
        const auto types = lapack_types(variant, generate, n, n);
        const Systems systems(variant, precision, generate,
                              {types[variant.pivots ? types.size() / 2 - 1 : 0]}, 3, 37);
        at_every_level(variant, precision, systems.input(),
                       [&](const Batch& result) { systems.check(result); });
      }
    }
  }
}

}  // namespace
}  // namespace harness
