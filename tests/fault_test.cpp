// The kinds of fault that users report in other batched solvers.
#include <algorithm>
#include <cmath>

#include "harness/systems.hpp"

namespace harness {
namespace {

using namespace reference;

constexpr Real infinity = std::numeric_limits<Real>::infinity();
constexpr Real nan = reference::nan;
constexpr std::array contiguous = {Placement::right, Placement::right, Placement::right};

class Fault : public EveryType {
 protected:
  void check(Routine routine, const std::vector<TestMatrix>& matrices, int columns = 1) {
    for (const Variant& variant : variants_of(routine, matrices[0].A.rows, matrices[0].A.cols)) {
      check_every_level(variant, precision, generate, matrices, columns);
    }
  }

  void expect_pivots(const Dense& A, const Dense& pivots) {
    for (const Variant& variant : variants_of(Routine::lu, A.rows, A.cols)) {
      at_every_level(variant, precision, {.A = {A}},
                     [&](const Batch& result) { EXPECT_TRUE(same(result.piv[0], pivots)); });
    }
  }

  Dense good_matrix(Routine routine, int n) {
    const bool is_general = routine == Routine::lu || routine == Routine::solve;
    return is_general ? generate.uniform(n, n) : generate.positive_definite(2, n).A;
  }
};

FOR_EVERY_TYPE(Fault);

TEST_P(Fault, ZeroLeadingEntryIsSolved) {
  for (const Variant& variant : variants_of(Routine::solve, 2, 2)) {
    const Batch system{.A = {{{0, 2}, {-3, 0}}}, .B = {{{1}, {-4}}}};
    at_every_level(variant, precision, system, [&](const Batch& result) {
      EXPECT_EQ(result.status[0], 0);
      EXPECT_TRUE(same(result.B[0], rounded(precision, {{4.0L / 3}, {0.5}})));
    });
  }
}

TEST_P(Fault, TinyLeadingEntryIsPivotedAway) {
  for (const int n : {2, 5, 20}) {
    Dense A = generate.general(4, n, n).A;
    A(0, 0) = 0x1p-60;
    check(Routine::lu, {{A}});
    check(Routine::solve, {{A}});
  }
}

TEST_P(Fault, CholeskyReportsItsFailingStep) {
  const std::vector<TestMatrix> matrices = {{Dense(2, 2, 1), 2},
                                            {Dense(2, 2, nan), 1},
                                            {{{-1, 0}, {0, 1}}, 1},
                                            {{{1, 0}, {0, infinity}}, 2},
                                            {{{4, 2}, {2, 5}}, 0}};
  check(Routine::cholesky, matrices);
  check(Routine::solve_spd, matrices);
}

TEST_P(Fault, SolvingWithAFailedCholeskyFactorGivesNaN) {
  const Variant factor{.routine = Routine::cholesky, .triangle = Triangle::upper};
  const Variant solve{.routine = Routine::solve_cholesky, .triangle = Triangle::upper};
  at_every_level(factor, precision, {.A = {{{1, 2}, {2, 1}}}}, [&](const Batch& factored) {
    const Batch system{.A = factored.A, .B = {Dense(2, 1, 1)}};
    EXPECT_TRUE(all_nan(run(solve, precision, {Level::serial}, system, contiguous).B[0]));
  });
}

TEST_P(Fault, SingularFactorsAreCompleteAndFinite) {
  const Dense A = {{1, 2}, {2, 4}};
  at_every_level({Routine::lu}, precision, {.A = {A}}, [&](const Batch& result) {
    EXPECT_EQ(result.status[0], 2);
    EXPECT_TRUE(same(result.A[0], {{2, 4}, {0.5, 0}}));
    EXPECT_TRUE(same(result.piv[0], {{1}, {1}}));
  });
  check(Routine::lu_no_pivot, {{A, 2}});
  check(Routine::solve, {{A, 2}});
}

// The product of such an entry and its reciprocal is often not 1.
TEST_P(Fault, EqualRowsGiveAStatus) {
  for (const int n : {2, 3, 5, 8, 9, 13, 17, 27, 32}) {
    std::vector<Dense> matrices = {Dense(n, n, precision.rounded(0.8909))};
    Problems symmetric;
    while (matrices.size() < 24) {
      Dense A = generate.uniform(n, n);
      Dense H = rounded(precision, A + applied(Op::adjoint, A));
      const int first = generate.integer(0, n - 1);
      const int second = (first + generate.integer(1, n - 1)) % n;
      for (int j = 0; j < n; ++j) {
        A(second, j) = A(first, j);
        H(second, j) = H(first, j);
      }
      for (int i = 0; i < n; ++i) H(i, second) = H(i, first);
      matrices.push_back(A);
      symmetric.push_back({H, unset_indices(n)});
    }
    for (const Routine routine : {Routine::lu, Routine::lu_no_pivot, Routine::solve}) {
      for (const Variant& variant : variants_of(routine, n, n)) {
        at_every_level(variant, precision, {.A = matrices, .B = std::vector(24, Dense(n, 1, 1))},
                       [](const Batch& result) { EXPECT_GT(std::ranges::min(result.status), 0); });
      }
    }
    Problems problems;
    Problems bands;
    for (const Dense& A : matrices) {
      problems.push_back({A});
      Dense AB(3 * n - 2, n);
      for (int e = 0; e < n * n; ++e) AB(2 * n - 2 + e / n - e % n, e % n) = A.entries[e];
      bands.push_back({AB, unset_indices(n)});
    }
    const auto has_status = [](const Problem&, const Problem& out, int) {
      EXPECT_GT(integer(out.back()), 0);
    };
    check_each("inverse", problems, has_status);
    check_each("ldlh", symmetric, has_status);
    if (n < 10) check_each("band_lu", bands, has_status, {.sizes = {n - 1, n - 1, n}});
    check_each("determinant", problems,
               [](const Problem&, const Problem& out, int) { EXPECT_EQ(out[1](0), Value(0)); });
  }
  Problems general;
  Problems positive;
  for (int turn = 0; turn < 40; ++turn) {
    const Dense a = generate.uniform(1, 1);
    const Dense size = rounded(precision, {{abs(a(0))}});
    general.push_back({a, Dense(2, 1, a(0)), a, Dense(2, 1, 1)});
    positive.push_back({Dense(2, 1, size(0)), size});
  }
  const auto fails_last = [](const Problem&, const Problem& out, int) {
    EXPECT_EQ(integer(out.back()), 2);
  };
  check_each("solve_tridiagonal", general, fails_last);
  check_each("tridiagonal_ldl", positive, fails_last);
}

// No status reports it, so it must not be multiplied away by a zero.
TEST_P(Fault, NaNBesideADiagonalReachesTheResult) {
  const auto has_nan = [](const Dense& X) { return std::isnan(norm(X)); };
  for (const int n : {3, 20}) {
    Dense A = identity(n);
    A(0, n - 1) = A(n - 1, 0) = nan;
    for (const Variant& variant : variants_of(Routine::solve_triangular, n, n)) {
      const Dense B = variant.on_right ? Dense(1, n) : Dense(n, 1);
      at_every_level(variant, precision, {.A = {A}, .B = {B}},
                     [&](const Batch& result) { EXPECT_TRUE(has_nan(result.B[0])); });
    }
    check_each("inverse_triangular_upper", {{A}}, [&](const Problem&, const Problem& out, int) {
      EXPECT_TRUE(has_nan(triangle_of(out[0], Triangle::upper)));
    });
    Dense AB(2, n, 1);
    AB(0, 1) = nan;
    const Numbers widths{.sizes = {0, 1, n}};
    Problems factors = outcome("band_lu", {{AB, unset_indices(n)}}, widths);
    factors[0][2] = Dense(n, 1);
    check_each(
        "solve_band_lu", factors,
        [&](const Problem&, const Problem& out, int) { EXPECT_TRUE(has_nan(out[2])); }, widths);
  }
}

TEST_P(Fault, ZeroPivotWithoutPivotingLeavesItsColumn) {
  at_every_level({Routine::lu_no_pivot}, precision, {.A = {{{0, 1}, {3, 5}}}},
                 [](const Batch& result) {
                   EXPECT_EQ(result.status[0], 1);
                   EXPECT_TRUE(same(result.A[0], {{0, 1}, {3, 2}}));
                 });
}

TEST_P(Fault, NonFiniteEntryIsReportedAtItsColumn) {
  for (const int n : {3, 5, 11, 30, 40, 66}) {
    std::vector<TestMatrix> matrices;
    for (const Real bad : {nan, infinity, -infinity}) {
      for (const auto& [i, j] : {std::pair{0, 0}, {n - 1, 0}, {n - 1, 1}, {0, n - 1}}) {
        matrices.push_back({generate.diagonally_dominant(n, n), j + 1});
        matrices.back().A(i, j) = bad;
      }
    }
    check(Routine::lu, matrices);
    check(Routine::solve, matrices, 2);
  }
}

TEST_P(Fault, TriangularSolveReportsAnUnusableDiagonal) {
  for (const Variant& variant : variants_of(Routine::solve_triangular, 7, 7)) {
    if (variant.diagonal == Diagonal::unit) continue;
    std::vector<TestMatrix> matrices;
    for (const Real bad : {0.0L, nan, infinity}) {
      matrices.push_back({generate.triangular(2, 7, variant.triangle, variant.diagonal)});
      matrices.push_back({matrices.back().A, 3});
      matrices.back().A(2, 2) = matrices.back().A(5, 5) = bad;
    }
    check_every_level(variant, precision, generate, matrices, 2);
  }
}

TEST_P(Fault, BadNeighboursChangeNothing) {
  for (const Routine routine :
       {Routine::lu, Routine::lu_no_pivot, Routine::cholesky, Routine::solve, Routine::solve_spd}) {
    for (const int n : {4, 9, 32}) {
      const Variant variant = variants_of(routine, n, n)[0];
      const Dense good = good_matrix(routine, n);
      const Dense b = generate.uniform(n, 1);
      const Batch alone =
          run(variant, precision, {Level::batch}, {.A = {good}, .B = {b}}, contiguous);
      const Batch crowd{.A = {Dense(n, n), good, Dense(n, n, nan), good, Dense(n, n, infinity)},
                        .B = std::vector(5, b)};
      const Batch result = run(variant, precision, {Level::batch}, crowd, contiguous);
      EXPECT_EQ(result.status, (std::vector{1, 0, 1, 0, 1}));
      for (const int position : {1, 3}) {
        EXPECT_TRUE(same(result.A[position], alone.A[0]));
        EXPECT_TRUE(same(result.B[position], alone.B[0]));
      }
    }
  }
}

TEST_P(Fault, TiesGoToTheLowestRowAndOneUlpBreaksThem) {
  for (const int n : {3, 5, 12, 32, 45}) {
    // After step 0 moves row 0 to the bottom, it ties with row 1 in column 1.
    Dense A = identity(n);
    A(n - 1, 0) = 2;
    A(n - 1, n - 1) = 0;
    A(0, 1) = -1;
    A(0, n - 1) = 4;
    Dense pivots = lu_factors(A).pivots;
    ASSERT_EQ(pivots(1), Value(1));
    expect_pivots(A, pivots);

    A(0, 1) = -1 - precision.ulp();
    pivots = lu_factors(A).pivots;
    ASSERT_EQ(pivots(1), Value(n - 1));
    expect_pivots(A, pivots);
  }
}

TEST_P(Fault, PivotsAreThoseOfTheTextbook) {
  for (const int n : {4, 5, 7, 16, 27, 40}) {
    const Dense A = generate.uniform(n, n);
    expect_pivots(A, lu_factors(A).pivots);
  }
}

TEST_P(Fault, PivotsAtTheEndsOfTheRangeDivideExactly) {
  const Value unit = precision.is_complex ? Value(0, 1) : Value(1);
  for (const Real size : {precision.safe_minimum() / 64, 1 / precision.safe_minimum() / 4}) {
    const Dense A = size * Dense{{unit, 0}, {unit * 2.0L, 1}};
    at_every_level({Routine::lu}, precision, {.A = {A}}, [&](const Batch& result) {
      EXPECT_EQ(result.status[0], 0);
      EXPECT_TRUE(same(result.A[0], {{2 * size * unit, size}, {0.5, -size / 2}}));
    });
    const Dense x = {{1}, {-0.5}};
    for (const Variant& variant : variants_of(Routine::solve, 2, 2)) {
      at_every_level(variant, precision, {.A = {A}, .B = {A * x}},
                     [&](const Batch& result) { EXPECT_TRUE(same(result.B[0], x)); });
    }
  }
}

// On the host this needs as many OpenMP threads as the largest team.
TEST_P(Fault, TeamSizeDoesNotChangeTheAnswer) {
  using enum Routine;
  for (const auto& [routine, n] : {std::pair{lu, 5},
                                   {lu, 13},
                                   {lu, 27},
                                   {solve, 8},
                                   {solve, 13},
                                   {solve_spd, 13},
                                   {solve_spd, 27}}) {
    const Variant variant = variants_of(routine, n, n)[0];
    const Batch input{.A = {good_matrix(routine, n)}, .B = {generate.uniform(n, 1)}};
    for (const Level level : {Level::team, Level::team_vector}) {
      const Batch alone = run(variant, precision, {level, 1, 1}, input, contiguous);
      for (const int wanted : {3, n + 1, 33}) {
        const Launch launch{level, team_size_up_to(wanted), level == Level::team ? 1 : 2};
        const Batch result = run(variant, precision, launch, input, contiguous);
        EXPECT_TRUE(same(result.B[0], alone.B[0])) << wanted;
        EXPECT_TRUE(routine != Routine::lu || same(result.A[0], alone.A[0])) << wanted;
      }
    }
  }
}

}  // namespace
}  // namespace harness
