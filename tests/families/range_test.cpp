// Ranks that are hard to tell, numbers near the ends of the range, and sums of very many terms.
#include <shoal/least_squares.hpp>
#include <shoal/svd.hpp>

#include "common.hpp"

namespace harness {
namespace {

class Range : public EveryType {
 protected:
  static Problem least_squares(const Dense& A, Dense B) {
    B.rows = std::max(A.rows, A.cols);
    B.entries.resize(B.rows * B.cols);
    return {A, B, unset(int(shoal::least_squares_work_size(A.rows, A.cols)))};
  }

  static Problem pseudo_inverse(const Dense& A) {
    return {A, unset(A.cols, A.rows), unset(int(shoal::pseudo_inverse_work_size(A.rows, A.cols)))};
  }

  // The columns shrink a little, so that pivoting leaves them in their order.
  Dense kahan(int n, Real c) const {
    Dense A(n, n);
    const Value phase = precision.is_complex ? Value(0.6, 0.8) : Value(1);
    for (int i = 0; i < n; ++i) {
      for (int j = i; j < n; ++j)
        A(i, j) = (i == j ? 1 : -c) * std::pow(1 - c * c, Real(i) / 2) *
                  (1 - 100 * j * precision.ulp()) * pow(phase, i - j);
    }
    return rounded(precision, A);
  }

  // For long operands, which a check at every level would take long to lay out.
  void check_some(const std::string& call, const Problem& problem,
                  const std::function<void(const Problem&)>& check) const {
    const Launch launches[] = {
        {Level::serial}, {Level::team_vector, team_size_up_to(2), 4}, {Level::batch}};
    for (int turn = 0; const Launch& launch : launches) {
      const auto place = Placement(turn++ * 2 % 4);
      const Problem out = run(call, precision, launch, {problem}, {}, {place, place, place})[0];
      SCOPED_TRACE(last_run());
      check(out);
    }
  }

  void expect_close(Value found, Value exact, Real ulps) const {
    EXPECT_LT(abs(found - exact), ulps * precision.ulp() * abs(exact)) << found << " for " << exact;
  }

  const Real largest = 2 / precision.safe_minimum();
  const Value tenth = precision.rounded(0.1);
};

FOR_EVERY_TYPE(Range);

TEST_P(Range, ATallMatrixKeepsItsRank) {
  constexpr int m = 10000;
  Dense A(m, 4);
  Dense twins(m, 3, tenth);
  for (int i = 0; i < m; ++i) {
    for (int j = 0; j < 4; ++j) A(i, j) = precision.rounded(std::pow(Real(10) * i / (m - 1), j));
    twins(i, 1) = A(i, 1);
    twins(i, 2) = precision.rounded(0.7);
  }
  check_some("least_squares", least_squares(A, rounded(precision, A * Dense(4, 1, 1))),
             [&](const Problem& out) {
               EXPECT_EQ(integer(out[4]), 4);
               for (int j = 0; j < 4; ++j) expect_close(out[1](j), 1, 20000);
             });
  check_some("pseudo_inverse", pseudo_inverse(A),
             [](const Problem& out) { EXPECT_EQ(integer(out[4]), 4); });
  for (const int rows : {100, 255, 257, m}) {
    const Dense top = block(twins, 0, 0, rows, 3);
    const auto has_rank_two = [](const Problem& out) { EXPECT_EQ(integer(out[4]), 2); };
    check_some("least_squares", least_squares(top, Dense(rows, 1, 1)), has_rank_two);
    check_some("pseudo_inverse", pseudo_inverse(top), has_rank_two);
  }
}

// No diagonal entry of Kahan's matrix shows its smallest singular value.
TEST_P(Range, AHiddenSingularValueLowersTheRank) {
  const int n = precision.is_single ? 20 : 50;
  const Dense one = kahan(n, 0.7);
  Dense two(2 * n, 2 * n);
  for (int e = 0; e < n * n; ++e) two(e / n, e % n) = two(n + e / n, n + e % n) = one.entries[e];
  for (const Dense& A : {one, two}) {
    const int rank = A.rows - A.rows / n;
    const Dense b(A.rows, 1, 1);
    const Dense good = generate.diagonally_dominant(A.rows, A.rows);
    const Dense x = outcome("pseudo_inverse", {pseudo_inverse(A)})[0][1] * b;
    check_each("least_squares", {least_squares(A, b), least_squares(good, b)},
               [&](const Problem& in, const Problem& out, int i) {
                 EXPECT_EQ(integer(out[4]), i == 0 ? rank : A.rows);
                 if (i == 0) EXPECT_LT(norm(out[1] - x), 1e-2 * norm(x));
                 else EXPECT_LT(solve_ratio(precision, in[0], out[1], b), threshold);
               });
    const Problem utv = {A, unset(A.rows, A.rows), unset(A.rows, A.rows),
                         unset(int(shoal::utv_work_size(A.rows, A.rows)))};
    check_each("utv", {utv},
               [&](const Problem&, const Problem& out, int) {
                 EXPECT_EQ(integer(out[5]), rank);
                 EXPECT_LT(product_ratio(precision, A, out[1] * out[0] * adjoint(out[2])),
                           threshold);
               },
               {.alpha = {double(n * precision.ulp()), 0}});
  }
}

TEST_P(Range, NothingOverflowsOnTheWay) {
  const Dense signs = {{1, 1}, {1, -1}};
  const Real least = precision.safe_minimum() / 1024;
  Problems systems;
  std::vector<Real> solutions;
  for (const auto& [a, b] : {std::pair{Real{1}, 1.5 * largest},
                             {1.5 * largest, 1.5 * largest},
                             {least, 3 * least},
                             {largest, 0x1p20L}}) {
    systems.push_back(least_squares(a * signs, Dense(2, 1, b)));
    solutions.push_back(b / a);
  }
  check_each("least_squares", systems, [&](const Problem&, const Problem& out, int i) {
    EXPECT_EQ(integer(out[4]), 2);
    EXPECT_LT(norm(out[1] - Dense{{solutions[i]}, {0}}),
              threshold * precision.eps() * solutions[i]);
  });
  check_each("pseudo_inverse", {pseudo_inverse(1.5 * largest * signs)},
             [&](const Problem&, const Problem& out, int) {
               EXPECT_EQ(integer(out[4]), 2);
               EXPECT_LT(norm(3 * largest * out[1] - signs), threshold * precision.ulp());
             });
  for (const int n : {2, 40, 2000}) {
    Dense x(n, 1, largest / 64);
    x(1) = 1;
    check_each("two_norm", {{x}}, [&](const Problem&, const Problem& out, int) {
      expect_close(out[1](0), largest / 64 * std::sqrt(Real(n - 1)), 8);
    });
  }
}

// Like terms round alike, so the error of one chain of additions grows with its length.
TEST_P(Range, LongSumsKeepTheirDigits) {
  constexpr int m = 90000;
  constexpr Real root = 300;
  const Dense x(m, 1, tenth);
  const auto expect_last = [&](Value exact, Real ulps) {
    return [=, this](const Problem& out) { expect_close(out.back()(0), exact, ulps); };
  };
  check_some("two_norm", {x}, expect_last(root * tenth, 32));
  check_some("two_norm", {Dense(300, 300, tenth)}, expect_last(root * tenth, 32));
  check_some("infinity_norm", {transposed(x)}, expect_last(Real{m} * tenth, 32));
  check_some("dot_adjoint", {x, x}, expect_last(Real{m} * tenth * tenth, 32));
  if (precision.is_single) {
    check_some("gemv_adjoint", {x, x, unset(1)}, expect_last(Real{m} * tenth * tenth, 200));
    check_some("gemm", {Dense(2, m, tenth), Dense(m, 3, tenth), unset(2, 3)},
               expect_last(Real{m} * tenth * tenth, 200));
    check_some("update_hermitian_adjoint", {x, unset(1, 1)},
               expect_last(Real{m} * tenth * tenth, 200));
  }

  Dense A(m, 2, tenth);
  for (int i = 0; i < m; ++i) A(i, 1) = precision.rounded(i % 2 == 0 ? 0.3 : -0.3);
  check_some("singular_values", {A, unset(2)}, [&](const Problem& out) {
    expect_close(out[1](0), root * A(0, 1), 64);
    expect_close(out[1](1), root * tenth, 64);
  });
  check_some("least_squares", least_squares(A, x),
             [&](const Problem& out) { expect_close(out[1](0), 1, 64); });
}

}  // namespace
}  // namespace harness
