// Eigenvalues and singular values, on LAPACK's matrix types. Its ratios here count in ulp, which is
// twice eps.
#include <reference/spectra.hpp>
#include <shoal/svd.hpp>

#include "common.hpp"

namespace harness {
namespace {

constexpr Real symmetric_threshold = 60;
constexpr Real svd_threshold = 50;

Real largest(const Dense& x) { return norm(transposed(x)); }

bool is_ascending(const Dense& x) {
  return std::ranges::is_sorted(x.entries, {}, [](Value v) { return v.real(); });
}

class Spectra : public EveryType {
 protected:
  static Problems each(const std::vector<Dense>& matrices, const Problem& outputs) {
    Problems problems;
    for (const Dense& A : matrices) problems.push_back({A});
    for (Problem& problem : problems) problem.insert(problem.end(), outputs.begin(), outputs.end());
    return problems;
  }

  void check_symmetric(const std::string& call, Triangle triangle,
                       const std::vector<Dense>& matrices) {
    const int n = matrices[0].rows;
    Problems problems = each(matrices, {unset(n), unset(n, n)});
    for (Problem& problem : problems) problem[0] = only(triangle, problem[0]);
    check_each(call, problems, [&](const Problem&, const Problem& out, int b) {
      ASSERT_EQ(integer(out[3]), 0);
      EXPECT_TRUE(is_ascending(out[1]));
      EXPECT_LT(product_ratio(precision, matrices[b],
                              out[2] * diagonal_matrix(out[1], n, n) * adjoint(out[2])) /
                    2,
                symmetric_threshold);
      EXPECT_LT(orthogonality_ratio(precision, out[2]) / 2, symmetric_threshold);
    });
  }

  void check_svd(const std::vector<Dense>& matrices, bool is_thin) {
    const int m = matrices[0].rows;
    const int n = matrices[0].cols;
    const int k = std::min(m, n);
    check_each(
        "svd", each(matrices, {unset(m, is_thin ? k : m), unset(k), unset(is_thin ? k : n, n)}),
        [&](const Problem& in, const Problem& out, int) {
          ASSERT_EQ(integer(out[4]), 0);
          EXPECT_TRUE(is_ascending(-1 * out[2]) && (k == 0 || out[2](k - 1).real() >= 0));
          const Dense product = out[1] * diagonal_matrix(out[2], out[1].cols, out[3].rows) * out[3];
          EXPECT_LE(norm(product - in[0]), svd_threshold * n * norm(in[0]) * precision.ulp());
          EXPECT_LT(orthogonality_ratio(precision, out[1]) / 2, svd_threshold);
          EXPECT_LT(orthogonality_ratio(precision, adjoint(out[3])) / 2, svd_threshold);
        });
  }

  // The values alone must match those in the given operand of the call that also finds vectors.
  void check_values(const std::string& call, const std::vector<Dense>& matrices,
                    const Problems& with_vectors, int operand, Real limit) {
    check_each(call, each(matrices, {unset(with_vectors[0][operand].rows)}),
               [&](const Problem&, const Problem& out, int b) {
                 ASSERT_EQ(integer(out[2]), 0);
                 EXPECT_LE(largest(out[1] - with_vectors[b][operand]),
                           limit * precision.ulp() * largest(out[1]));
               });
  }
};

FOR_EVERY_TYPE(Spectra);

TEST_P(Spectra, SymmetricEigen) {
  for (const int n : {0, 1, 2, 3, 4, 5, 9, 20, 35}) {
    const auto matrices = hermitian_types(generate, n);
    check_symmetric("symmetric_eigen", Triangle::lower, matrices);
    check_values("symmetric_eigenvalues", matrices,
                 outcome("symmetric_eigen", each(matrices, {unset(n), unset(n, n)})), 1,
                 symmetric_threshold);
  }
  check_symmetric("symmetric_eigen_static_upper", Triangle::upper, hermitian_types(generate, 3));
}

TEST_P(Spectra, SVD) {
  int turn = 0;
  for (const auto& [m, n] : {std::pair{0, 0},
                             {0, 3},
                             {2, 0},
                             {1, 1},
                             {1, 3},
                             {3, 1},
                             {2, 2},
                             {2, 3},
                             {3, 2},
                             {3, 3},
                             {10, 10},
                             {10, 16},
                             {16, 10},
                             {9, 14},
                             {14, 9},
                             {2, 40},
                             {40, 2},
                             {34, 33}}) {
    const auto matrices = singular_value_types(generate, m, n);
    const int k = std::min(m, n);
    check_svd(matrices, ++turn % 4 < 2);
    check_values("singular_values", matrices,
                 outcome("svd", each(matrices, {unset(m, k), unset(k), unset(k, n)})), 2,
                 svd_threshold);
  }
}

TEST_P(Spectra, SVDOfAMatrixThatStallsOtherLibraries) {
  const Dense A = rounded(precision, {{0, 0, 0}, {0.036, 0.038, 0}, {0, 0, -0.056}});
  check_svd({A}, true);
  check_each("pseudo_inverse",
             {{A, unset(3, 3), unset(int(shoal::pseudo_inverse_work_size(3, 3)))}},
             [](const Problem&, const Problem& out, int) { EXPECT_EQ(integer(out[4]), 2); });
}

TEST_P(Spectra, PseudoInverse) {
  for (const auto& shape : {std::pair{0, 2}, {1, 1}, {3, 3}, {2, 5}, {10, 3}, {19, 21}}) {
    const int m = shape.first;
    const int n = shape.second;
    const auto matrices = ranked_types(generate, m, n);
    Problems problems;
    for (const Ranked& matrix : matrices)
      problems.push_back(
          {matrix.A, unset(n, m), unset(int(shoal::pseudo_inverse_work_size(m, n)))});
    check_each("pseudo_inverse", problems, [&](const Problem&, const Problem& out, int b) {
      ASSERT_EQ(integer(out[3]), 0);
      ASSERT_EQ(integer(out[4]), matrices[b].rank);
      EXPECT_LT(product_ratio(precision, matrices[b].pseudo_inverse, out[1]), threshold);
    });
  }
}

TEST_P(Spectra, WhatIsNotFiniteGetsAStatusAndNoIterations) {
  for (const int n : {1, 3, 12}) {
    std::vector<Dense> matrices;
    for (const Real special : {reference::nan, Real{INFINITY}}) {
      for (const int j : {0, n - 1})
        matrices.emplace_back(generate.uniform(n, n))(n - 1, j) = special;
    }
    const auto check = [](const Problem& in, const Problem& out, int) {
      EXPECT_EQ(integer(out.back()), 1);
      for (std::size_t i = 1; i < in.size(); ++i) EXPECT_TRUE(all_nan(out[i]));
    };
    check_each("symmetric_eigen", each(matrices, {Dense(n, 1), Dense(n, n)}), check);
    check_each("general_eigen", each(matrices, {Dense(n, 1), Dense(n, n)}), check);
    check_each("svd", each(matrices, {Dense(n, n), Dense(n, 1), Dense(n, n)}), check);
  }
}

}  // namespace
}  // namespace harness
