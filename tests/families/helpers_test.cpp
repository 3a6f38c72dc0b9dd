// Entrywise operations, reductions, permutations and rotations.
#include <algorithm>
#include <numeric>

#include "common.hpp"

namespace harness {
namespace {

class Helpers : public EveryType {
 protected:
  Problems several(const std::function<Problem()>& make) {
    Problems problems(19);
    std::ranges::generate(problems, make);
    return problems;
  }

  void expect_near(const Dense& got, const Dense& exact, Real size) const {
    EXPECT_LE(norm(got - exact), 8 * precision.ulp() * size);
  }

  // Ordinary, and with squares that underflow and overflow.
  std::vector<Real> scales() const {
    return {1, precision.safe_minimum() / precision.ulp(), 1 / (precision.safe_minimum() * 1024)};
  }

  Dense random(int rows, int cols = 1) { return generate.uniform(rows, cols); }
};

FOR_EVERY_TYPE(Helpers);

const std::vector<std::pair<int, int>> shapes = {{0, 0}, {0, 3}, {1, 1},  {3, 1},  {1, 4},
                                                 {3, 3}, {5, 9}, {34, 7}, {41, 37}};

// A large batch goes as one vector only if its operands are dense and lie alike.
TEST_P(Helpers, LargeBatchesInEachPairOfLayouts) {
  const Problems sums = several([&] { return Problem{random(41, 37), random(41, 37)}; });
  const Problems copies = several([&] { return Problem{random(41, 37), unset(37, 41)}; });
  for (int pair = 0; pair < placements * placements; ++pair) {
    const std::array where = {Placement(pair / placements), Placement(pair % placements),
                              Placement::right};
    for (const auto& [call, problems] : {std::pair{"axpy", sums}, {"copy_adjoint", copies}}) {
      const Problems batch = run(call, precision, {Level::batch}, problems, {}, where);
      const Problems serial = outcome(call, problems);
      for (std::size_t b = 0; b < batch.size(); ++b)
        ASSERT_TRUE(same(batch[b], serial[b])) << call << ", placements " << pair;
    }
  }
}

TEST_P(Helpers, Entrywise) {
  const Numbers numbers{.alpha = {0.75, -0.5}};
  const Value alpha = precision.rounded({0.75, -0.5});
  for (const auto& shape : shapes) {
    const int m = shape.first;
    const int n = shape.second;
    check_each(
        "axpy", several([&] { return Problem{random(m, n), random(m, n)}; }),
        [&](const Problem& in, const Problem& out, int) {
          expect_near(out[1], scaled(alpha, in[0]) + in[1], m);
        },
        numbers);
    check_each(
        "scale", several([&] { return Problem{random(m)}; }),
        [&](const Problem& in, const Problem& out, int) {
          expect_near(out[0], scaled(alpha, in[0]), m);
        },
        numbers);
    check_each(
        "fill", Problems(5, {unset(m, n)}),
        [&](const Problem&, const Problem& out, int) {
          EXPECT_TRUE(same(out[0], Dense(m, n, alpha)));
        },
        numbers);
    check_each("set_identity", Problems(5, {unset(m, n)}),
               [&](const Problem&, const Problem& out, int) {
                 EXPECT_TRUE(same(out[0], block(identity(m + n), 0, 0, m, n)));
               });
    check_each("copy_adjoint", several([&] { return Problem{random(m, n), unset(n, m)}; }),
               [&](const Problem& in, const Problem& out, int) {
                 EXPECT_TRUE(same(out[1], adjoint(in[0])));
               });
  }
}

TEST_P(Helpers, Dot) {
  for (const int n : {0, 1, 2, 3, 4, 7, 70}) {
    check_each("dot_adjoint", several([&] { return Problem{random(n), random(n)}; }),
               [&](const Problem& in, const Problem& out, int) {
                 expect_near(out[2], adjoint(in[0]) * in[1], n);
               });
  }
}

TEST_P(Helpers, NormsNeitherOverflowNorUnderflow) {
  for (const auto& [m, n] : shapes) {
    Problems problems = {{Dense(m, n)}};
    for (const Real scale : scales())
      problems.push_back({rounded(precision, scale * random(m, n))});
    const auto check_norm = [&](const std::string& call,
                                const std::function<Real(const Dense&)>& exact) {
      check_each(call, problems, [&](const Problem& in, const Problem& out, int) {
        expect_near(out[1], {{exact(in[0])}}, exact(in[0]));
      });
    };
    check_norm("infinity_norm", [](const Dense& A) { return norm(transposed(A)); });
    check_norm("two_norm", [](const Dense& A) {
      return std::accumulate(A.entries.begin(), A.entries.end(), Real{0},
                             [](Real length, Value x) { return std::hypot(length, abs(x)); });
    });
    check_norm("max_norm", [](const Dense& A) {
      return std::accumulate(A.entries.begin(), A.entries.end(), Real{0},
                             [](Real most, Value x) { return std::max(most, abs(x)); });
    });
  }
}

TEST_P(Helpers, NormsPassOnNaNAndInfinity) {
  Problems problems;
  for (const Real special : {reference::nan, Real{INFINITY}}) {
    for (const int i : {0, 4, 8}) problems.emplace_back(1, random(9, 9))[0](i, i) = special;
  }
  for (const char* call : {"two_norm", "infinity_norm", "max_norm"}) {
    check_each(call, problems, [](const Problem&, const Problem& out, int b) {
      EXPECT_TRUE(same(out[1](0), b < 3 ? reference::nan : INFINITY));
    });
  }
}

TEST_P(Helpers, IndexOfLargestTakesTheFirstOfEquals) {
  check_each("index_of_largest", {{Dense(0, 1)}},
             [](const Problem&, const Problem& out, int) { EXPECT_EQ(integer(out[1]), -1); });
  for (const int n : {1, 5, 70}) {
    Problems problems;
    for (int i = 0; i < n; ++i) {
      Dense& x = problems.emplace_back(1, random(n))[0];
      x(n - 1) = 3;
      x(i) = i % 3 == 2 ? reference::nan : -3;
    }
    check_each("index_of_largest", problems,
               [](const Problem&, const Problem& out, int b) { EXPECT_EQ(integer(out[1]), b); });
  }
}

TEST_P(Helpers, RowPermutations) {
  for (const auto& shape : shapes) {
    const int m = shape.first;
    const int n = shape.second;
    const auto exchanges = [&](int count) {
      Dense piv(count, 1);
      for (int k = 0; k < count; ++k) piv(k) = generate.integer(k, m - 1);
      return piv;
    };
    const auto exchanged = [&](const Dense& piv, Dense A) {
      for (int k = 0; k < piv.rows; ++k) {
        for (int j = 0; j < A.cols; ++j) std::swap(A(k, j), A(integer(piv, k), j));
      }
      return A;
    };
    const auto order = [&] {
      Dense numbers(m, 1);
      for (int i = 0; i < m; ++i) numbers(i) = i;
      return exchanged(exchanges(m), numbers);
    };
    const auto expect_gathered = [&](const Dense& from, const Dense& indices, const Dense& to) {
      for (int i = 0; i < m; ++i)
        EXPECT_TRUE(
            same(block(to, i, 0, 1, to.cols), block(from, integer(indices, i), 0, 1, to.cols)));
    };
    check_each("exchange_rows_backward",
               several([&] { return Problem{exchanges(std::min(m, n)), random(m, n)}; }),
               [&](const Problem& in, const Problem& out, int) {
                 EXPECT_TRUE(same(exchanged(in[0], out[1]), in[1]));
               });
    check_each(
        "permute_rows", several([&] { return Problem{order(), random(m, n), unset(m, n)}; }),
        [&](const Problem& in, const Problem& out, int) { expect_gathered(in[1], in[0], out[2]); });
    check_each(
        "permute_rows_backward", several([&] { return Problem{order(), random(m), unset(m)}; }),
        [&](const Problem& in, const Problem& out, int) { expect_gathered(out[2], in[0], in[1]); });
  }
}

TEST_P(Helpers, GivensClearsTheSecondNumberAtAnyScale) {
  std::vector<Real> sizes = scales();
  sizes.push_back(0);
  Problems problems;
  for (const Real first : sizes) {
    for (const Real second : sizes)
      problems.push_back(
          {rounded(precision, first * random(1)), rounded(precision, second * random(1))});
  }
  check_each("givens", problems, [&](const Problem& in, const Problem& out, int) {
    const Dense G = {{out[2](0), out[3](0)}, {-conj(out[3](0)), out[2](0)}};
    const Dense before = {{in[0](0)}, {in[1](0)}};
    EXPECT_GE(out[2](0).real(), 0);
    EXPECT_LT(orthogonality_ratio(precision, G), threshold);
    expect_near(G * before, {{out[4](0)}, {0}}, norm(before));
  });
}

TEST_P(Helpers, Rotate) {
  for (const int n : {0, 1, 5, 40}) {
    check_each("rotate", several([&] {
                 return Problem{{{random(1)(0).real()}}, random(1), random(n), random(n)};
               }),
               [&](const Problem& in, const Problem& out, int) {
                 expect_near(out[2], scaled(in[0](0), in[2]) + scaled(in[1](0), in[3]), n);
                 expect_near(out[3], scaled(in[0](0), in[3]) - scaled(conj(in[1](0)), in[2]), n);
               });
  }
}

}  // namespace
}  // namespace harness
