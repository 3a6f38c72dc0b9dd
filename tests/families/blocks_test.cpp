// Block tridiagonal and arrowhead systems, judged as the dense systems that they are.
#include <shoal/arrowhead.hpp>

#include "common.hpp"

namespace harness {
namespace {

void place(Dense& A, int row, int col, const Dense& part) {
  for (int i = 0; i < part.rows; ++i) {
    for (int j = 0; j < part.cols; ++j) A(row + i, col + j) = part(i, j);
  }
}

// Block k of a stack goes to (row + k * down, col + k * across).
void place_stack(Dense& A, const Dense& stack, int height, std::array<int, 4> where) {
  const auto [row, col, down, across] = where;
  for (int k = 0; k * height < stack.rows; ++k)
    place(A, row + k * down, col + k * across, block(stack, k * height, 0, height, stack.cols));
}

Numbers sizes(int blocks, int order, int border = 0) { return {.sizes = {blocks, order, border}}; }

class Blocks : public EveryType {
 protected:
  // L, D, U and piv. The blocks of D outweigh the others, and need their rows exchanged.
  Problem tridiagonal(int m, int b, Real scale = 1) {
    Dense D(m * b, b);
    for (int k = 0; k < m; ++k)
      place(D, k * b, 0, (4 * b + 1) * generate.mixed(identity(b), false));
    const int neighbours = std::max(m - 1, 0) * b;
    return {rounded(precision, scale * generate.uniform(neighbours, b)),
            rounded(precision, scale * D),
            rounded(precision, scale * generate.uniform(neighbours, b)), unset_indices(m * b)};
  }

  static Dense dense_tridiagonal(const Problem& p) {
    const int b = p[1].cols;
    Dense A(p[1].rows, p[1].rows);
    place_stack(A, p[0], b, {b, 0, b, b});
    place_stack(A, p[1], b, {0, 0, b, b});
    place_stack(A, p[2], b, {0, b, b, b});
    return A;
  }

  // A, C, R, E, S, piv and work.
  Problem arrowhead(int m, int b, int s, Real scale = 1) {
    const auto some = [&](int rows, int cols) {
      return rounded(precision, scale * generate.uniform(rows, cols));
    };
    return {some(m * b, b),
            some(m * b, s),
            some(m * s, b),
            some(s, s),
            unset(s, s),
            unset_indices(m * b + s),
            unset(int(shoal::arrowhead_work_size(b, s)))};
  }

  static Dense dense_arrowhead(const Problem& p) {
    const int inner = p[0].rows;
    const int b = p[0].cols;
    const int s = p[3].rows;
    Dense A(inner + s, inner + s);
    place_stack(A, p[0], b, {0, 0, b, b});
    place(A, 0, inner, p[1]);
    place_stack(A, p[2], s, {inner, 0, 0, b});
    place(A, inner, inner, p[3]);
    return A;
  }

  // The factors, with right-hand sides in place of the status.
  Problems ready_to_solve(const std::string& call, const Problems& problems, const Numbers& numbers,
                          Dense (*dense)(const Problem&), int columns) {
    Problems factored = outcome(call, problems, numbers);
    for (std::size_t i = 0; i < problems.size(); ++i)
      factored[i].back() = image_under(generate, dense(problems[i]), columns);
    return factored;
  }

  std::vector<Real> scales() const {
    const Real tiny = 64 * precision.safe_minimum() / precision.ulp();
    return {1, 1, 1, 1, 1, 1, 1, tiny, 1 / tiny};
  }
};

FOR_EVERY_TYPE(Blocks);

TEST_P(Blocks, Tridiagonal) {
  for (const auto& [m, b, columns] : std::vector<std::array<int, 3>>{{0, 3, 1},
                                                                     {1, 4, 2},
                                                                     {3, 0, 1},
                                                                     {6, 1, 1},
                                                                     {2, 2, 70},
                                                                     {7, 5, 1},
                                                                     {4, 7, 3},
                                                                     {3, 11, 1},
                                                                     {2, 17, 2},
                                                                     {2, 50, 1}}) {
    Problems problems;
    for (const Real scale : scales()) problems.push_back(tridiagonal(m, b, scale));
    Numbers numbers = sizes(m, b);
    numbers.alpha[0] = 0;

    // Each level's factors are judged by what they solve.
    const auto expect_solved = [&](const Problem& in, const Problem& out, int i) {
      EXPECT_LT(solve_ratio(precision, dense_tridiagonal(problems[i]), out[4], in[4]), threshold);
    };
    const Problems systems =
        ready_to_solve("block_tridiagonal_lu", problems, numbers, dense_tridiagonal, columns);
    check_each(
        "block_tridiagonal_lu", problems,
        [&](const Problem&, Problem out, int i) {
          EXPECT_EQ(integer(out[4]), 0);
          out[4] = systems[i][4];
          expect_solved(out, outcome("solve_block_tridiagonal_lu", {out}, numbers)[0], i);
        },
        numbers);
    check_each("solve_block_tridiagonal_lu", systems, expect_solved, numbers);
  }
}

TEST_P(Blocks, TridiagonalNamesTheRowThatFails) {
  Problems problems(3, tridiagonal(4, 3));
  for (int i = 0; i < 3; ++i) problems[1][1](6 + i, 1) = problems[1][2](3 + i, 1) = 0;
  problems[2][0](4, 2) = reference::nan;
  Numbers numbers = sizes(4, 3);
  numbers.alpha[0] = 0;
  check_each(
      "block_tridiagonal_lu", problems,
      [](const Problem&, const Problem& out, int i) {
        EXPECT_EQ(integer(out[4]), (std::array{0, 8, 7}[i]));
      },
      numbers);
}

TEST_P(Blocks, TridiagonalShiftsEachBlockAfterItsUpdate) {
  Numbers numbers = sizes(2, 1);
  numbers.alpha[0] = 0.5;
  check_each(
      "block_tridiagonal_lu", {{Dense{{1}}, Dense{{0}, {1}}, Dense{{1}}, unset_indices(2)}},
      [](const Problem&, const Problem& out, int) {
        EXPECT_EQ(integer(out[4]), 0);
        EXPECT_TRUE(same(out[1], Dense{{0.5}, {-1.5}}));
      },
      numbers);
}

// The systems are well conditioned, but a block that is nearly singular makes the next one huge.
TEST_P(Blocks, TridiagonalIsRightOrReportsGrowth) {
  for (const int b : {1, 2, 5, 12}) {
    constexpr int steps = 24;
    Problems problems;
    for (int step = 0; step <= steps; ++step) {
      Dense values = identity(b);
      values(b - 1, b - 1) = std::pow(precision.ulp() / 16, Real(step) / steps);
      const auto unitary = [&] { return generate.mixed(identity(b), false); };
      Problem& p = problems.emplace_back(tridiagonal(3, b, Real{3} / (4 * b + 1)));
      place(p[0], 0, 0, Dense(b, b));
      place(p[0], b, 0, rounded(precision, unitary()));
      place(p[1], b, 0, rounded(precision, unitary() * values * unitary()));
      place(p[2], b, 0, rounded(precision, unitary()));
    }
    Numbers numbers = sizes(3, b);
    numbers.alpha[0] = 0;
    check_each(
        "block_tridiagonal_lu", problems,
        [&](const Problem& in, Problem out, int step) {
          if (integer(out[4]) != 0) {
            EXPECT_GT(step, 1);
            EXPECT_EQ((integer(out[4]) - 1) / b, 1);
            return;
          }
          const Dense B = out[4] = image_under(generate, dense_tridiagonal(in), 4);
          const Dense X = outcome("solve_block_tridiagonal_lu", {out}, numbers)[0][4];
          EXPECT_LT(solve_ratio(precision, dense_tridiagonal(in), X, B), threshold);
        },
        numbers);
  }
}

// A large multiplier does no harm where the blocks that it meets are as small.
TEST_P(Blocks, TridiagonalAcceptsAScaledPositiveDefiniteMatrix) {
  Numbers numbers = sizes(2, 1);
  numbers.alpha[0] = 0;
  check_each(
      "block_tridiagonal_lu",
      {{Dense{{0x1p-21}}, Dense{{0x1p-40}, {1}}, Dense{{0x1p-21}}, unset_indices(2)}},
      [](const Problem&, const Problem& out, int) { EXPECT_EQ(integer(out[4]), 0); }, numbers);
}

// Equal terms round alike, so their errors add up. With b the last unit vector, x(k) = 1 / m.
TEST_P(Blocks, ArrowheadWithManyIdenticalBlocks) {
  for (const int m : {9, 31, 33, 37, 74, 199, 10000}) {
    Problems problems;
    for (const Real r : {1.0L, 0.3L}) {
      problems.push_back({Dense(m, 1, 1), Dense(m, 1, 1), Dense(m, 1, precision.rounded(r)),
                          Dense(1, 1), unset(1), unset_indices(m + 1),
                          unset(int(shoal::arrowhead_work_size(1, 1)))});
    }
    problems = outcome("arrowhead_lu", problems, sizes(m, 1, 1));
    for (Problem& p : problems) {
      EXPECT_LT(abs(p[4](0) / p[2](0) / Real(-m) - Real{1}), threshold * precision.eps());
      p[7] = Dense(m + 1, 1);
      p[7](m) = p[2](0);
    }
    const auto check = [&](const Problem&, const Problem& out, int) {
      EXPECT_EQ(integer(out[8]), 0) << m;
      Dense x(m + 1, 1, Real{1} / m);
      x(m) = -x(m);
      EXPECT_LT(norm(out[7] - x), threshold * precision.eps()) << m;
    };
    // A barrier for each step of each block takes long on a host.
    if (m < 100) check_each("solve_arrowhead_lu", problems, check, sizes(m, 1, 1));
    for (const Problem& out :
         run("solve_arrowhead_lu", precision, {Level::batch}, problems, sizes(m, 1, 1)))
      check({}, out, 0);
  }
}

TEST_P(Blocks, Arrowhead) {
  for (const auto& [m, b, s, columns] : std::vector<std::array<int, 4>>{{0, 3, 2, 1},
                                                                        {3, 2, 0, 2},
                                                                        {2, 0, 3, 1},
                                                                        {1, 1, 1, 0},
                                                                        {8, 6, 6, 1},
                                                                        {20, 2, 3, 3},
                                                                        {3, 11, 2, 1},
                                                                        {2, 3, 17, 2},
                                                                        {2, 45, 4, 1}}) {
    Problems problems;
    for (const Real scale : scales()) problems.push_back(arrowhead(m, b, s, scale));
    const Numbers numbers = sizes(m, b, s);
    const auto expect_solved = [&](const Problem& in, const Problem& out, int i) {
      EXPECT_EQ(integer(out[8]), 0);
      EXPECT_LT(solve_ratio(precision, dense_arrowhead(problems[i]), out[7], in[7]), threshold);
    };
    const Problems systems =
        ready_to_solve("arrowhead_lu", problems, numbers, dense_arrowhead, columns);
    check_each(
        "arrowhead_lu", problems,
        [&](const Problem&, Problem out, int i) {
          EXPECT_EQ(integer(out[7]), 0);
          out[7] = systems[i][7];
          expect_solved(out, outcome("solve_arrowhead_lu", {out}, numbers)[0], i);
        },
        numbers);
    check_each("solve_arrowhead_lu", systems, expect_solved, numbers);
  }
}

// The border makes up for the block, so the systems themselves are well conditioned.
TEST_P(Blocks, ArrowheadWithABadBlockIsRightOrReported) {
  constexpr int steps = 8;  // From a condition number of one to that of 1 / ulp
  Problems problems;
  for (int step = 0; step <= 3 * steps; ++step) {
    Problem& p = problems.emplace_back(arrowhead(3, 4, 3));
    Dense values = identity(4);
    values(3, 3) = step == 3 * steps ? 0 : std::pow(precision.ulp(), Real(step) / steps);
    place(p[0], 4, 0, rounded(precision, step % 3 == 0 ? values : generate.mixed(values, false)));
  }
  const Numbers numbers = sizes(3, 4, 3);
  check_each(
      "arrowhead_lu", {problems.back()},
      [](const Problem&, const Problem& out, int) { EXPECT_EQ(integer(out[7]), 8); }, numbers);
  check_each(
      "solve_arrowhead_lu", ready_to_solve("arrowhead_lu", problems, numbers, dense_arrowhead, 2),
      [&](const Problem& in, const Problem& out, int step) {
        if (integer(out[8]) == 0) {
          EXPECT_LT(solve_ratio(precision, dense_arrowhead(problems[step]), out[7], in[7]),
                    threshold);
        } else {
          EXPECT_GT(step, steps / 2) << "refinement must repair this much";
          EXPECT_EQ(integer(out[8]), 16);
          EXPECT_TRUE(all_nan(out[7]));
        }
      },
      numbers);
}

TEST_P(Blocks, ArrowheadReportsWhatIsNotFinite) {
  const Numbers numbers = sizes(2, 3, 2);
  Problems systems =
      ready_to_solve("arrowhead_lu", Problems(4, arrowhead(2, 3, 2)), numbers, dense_arrowhead, 2);
  systems[1][7](1, 1) = reference::nan;
  systems[2][7](7, 0) = INFINITY;
  check_each(
      "solve_arrowhead_lu", systems,
      [](const Problem&, const Problem& out, int i) {
        const bool fails = i == 1 || i == 2;
        EXPECT_EQ(integer(out[8]), fails ? 9 : 0);
        EXPECT_EQ(all_nan(out[7]), fails);
      },
      numbers);
}

TEST_P(Blocks, RejectShapesThatDoNotFit) {
  const auto rejects = [&](const std::string& call, Problem problem, int operand,
                           const Numbers& numbers) {
    problem[operand] = block(problem[operand], 0, 0, problem[operand].rows - 1, 1);
    EXPECT_THROW(run(call, precision, {Level::batch}, {problem}, numbers), std::invalid_argument)
        << call << ", operand " << operand;
  };
  Problem lines = tridiagonal(3, 2);
  for (const int operand : {0, 2, 3}) rejects("block_tridiagonal_lu", lines, operand, sizes(3, 2));
  lines.push_back(unset(6));
  rejects("solve_block_tridiagonal_lu", lines, 4, sizes(3, 2));
  Problem arrow = arrowhead(3, 2, 2);
  for (int operand = 0; operand < 7; ++operand)
    rejects("arrowhead_lu", arrow, operand, sizes(3, 2, 2));
  arrow.push_back(unset(8));
  rejects("solve_arrowhead_lu", arrow, 7, sizes(3, 2, 2));
}

}  // namespace
}  // namespace harness
