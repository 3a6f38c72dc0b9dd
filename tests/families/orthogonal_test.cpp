// QR, its Q, the complete orthogonal factorization and least squares, on LAPACK's matrix types.
#include <reference/spectra.hpp>
#include <set>
#include <shoal/least_squares.hpp>

#include "common.hpp"

namespace harness {
namespace {

class Orthogonal : public EveryType {
 protected:
  static void for_shapes(const std::function<void(int, int)>& visit) {
    for (const int m : {0, 1, 2, 3, 5, 10}) {
      for (const int n : {0, 1, 2, 3, 5, 10}) visit(m, n);
    }
    for (const auto& [m, n] : {std::pair{16, 10}, {50, 3}, {3, 50}, {21, 34}, {50, 50}})
      visit(m, n);
  }

  Problems to_factor(int m, int n) {
    Problems problems;
    for (int type = 1; type <= Generator::general_types; ++type)
      problems.push_back({generate.general(type, m, n).A, unset(std::min(m, n))});
    return problems;
  }

  void expect_factors(const Dense& A, const Problem& out) const {
    const Dense Q = reflector_product(out[0], out[1]);
    EXPECT_LT(product_ratio(precision, A, Q * triangle_of(out[0], Triangle::upper)), threshold);
    EXPECT_LT(orthogonality_ratio(precision, Q), threshold);
    for (int k = 0; k < out[1].rows; ++k) EXPECT_EQ(out[0](k, k).imag(), 0);
  }
};

FOR_EVERY_TYPE(Orthogonal);

TEST_P(Orthogonal, QR) {
  const auto check = [&](const Problem& in, const Problem& out, int) {
    expect_factors(in[0], out);
  };
  for_shapes([&](int m, int n) { check_each("qr", to_factor(m, n), check); });
  check_each("qr_static", to_factor(5, 3), check);
}

TEST_P(Orthogonal, QRLeavesTheRestOfALongTau) {
  check_each("qr", {{generate.uniform(2, 4), Dense(4, 1, 7)}},
             [](const Problem&, const Problem& out, int) {
               EXPECT_TRUE(same(block(out[1], 2, 0, 2, 1), Dense(2, 1, 7)));
             });
}

TEST_P(Orthogonal, PivotedQR) {
  for_shapes([&](int m, int n) {
    Problems problems = to_factor(m, n);
    for (Problem& problem : problems) problem.push_back(unset_indices(n));
    check_each("pivoted_qr", problems, [&](const Problem& in, const Problem& out, int) {
      Dense P(n, n);
      for (int j = 0; j < n; ++j) P.entries.at(integer(out[2], j) * n + j) = 1;
      EXPECT_EQ(orthogonality_ratio(precision, P), 0);
      expect_factors(in[0] * P, out);
      for (int k = 1; k < std::min(m, n); ++k)
        EXPECT_LE(abs(out[0](k, k)), (1 + threshold * precision.eps()) * abs(out[0](k - 1, k - 1)) +
                                         precision.safe_minimum());
    });
  });
}

TEST_P(Orthogonal, ApplyAndFormQ) {
  for_shapes([&](int m, int n) {
    const int steps = std::min(m, n);
    for (const int reflectors : std::set{steps, m == n ? steps / 2 : steps}) {
      const auto check = [&](const std::string& call, const Dense& C,
                             const std::function<Dense(const Dense&)>& exact) {
        Problems problems = outcome("qr", Problems{{generate.uniform(m, n), unset(steps)},
                                                   {generate.general(2, m, n).A, unset(steps)}});
        for (Problem& problem : problems)
          problem = {problem[0], block(problem[1], 0, 0, reflectors, 1), C};
        check_each(call, problems, [&](const Problem& in, const Problem& out, int) {
          EXPECT_LT(product_ratio(precision, exact(reflector_product(in[0], in[1])), out[2]),
                    threshold);
        });
      };
      const Dense C = generate.uniform(m, m == 5 ? 70 : n + 1);
      check("apply_q_adjoint", C, [&](const Dense& Q) { return adjoint(Q) * C; });
      check("apply_q_right", transposed(C), [&](const Dense& Q) { return transposed(C) * Q; });
      for (const int columns : std::set{m, steps, steps / 2})
        check("form_q", unset(m, columns),
              [&](const Dense& Q) { return block(Q, 0, 0, m, columns); });
    }
  });
}

TEST_P(Orthogonal, UTV) {
  for_shapes([&](int m, int n) {
    const auto matrices = ranked_types(generate, m, n);
    const bool is_thin = (m + n) % 2 == 0;
    const int left = is_thin ? std::min(m, n) : m;
    const int right = is_thin ? std::min(m, n) : n;
    Problems problems;
    for (const Ranked& matrix : matrices)
      problems.push_back(
          {matrix.A, unset(m, left), unset(n, right), unset(int(shoal::utv_work_size(m, n)))});
    check_each("utv", problems,
               [&](const Problem& in, const Problem& out, int b) {
                 const int rank = matrices[b].rank;
                 ASSERT_EQ(integer(out[4]), 0);
                 ASSERT_EQ(integer(out[5]), rank);
                 const Dense corner = diagonal_matrix(Dense(rank, 1, 1), n, n);
                 EXPECT_TRUE(same(out[0], triangle_of(out[0] * corner, Triangle::upper)));
                 EXPECT_LT(
                     product_ratio(precision, in[0],
                                   out[1] * block(out[0], 0, 0, left, right) * adjoint(out[2])),
                     threshold);
                 EXPECT_LT(orthogonality_ratio(precision, out[1]), threshold);
                 EXPECT_LT(orthogonality_ratio(precision, out[2]), threshold);
               },
               {.alpha = {1e-3, 0}});
  });
}

TEST_P(Orthogonal, LeastSquaresGivesTheSolutionOfLeastNorm) {
  for_shapes([&](int m, int n) {
    const auto matrices = ranked_types(generate, m, n);
    const int columns = m == 10 ? 19 : 2;
    Problems problems;
    for (const Ranked& matrix : matrices) {
      Dense B = rounded(precision, matrix.scale * generate.uniform(m, columns));
      B.rows = std::max(m, n);
      B.entries.resize(B.rows * B.cols, reference::nan);
      problems.push_back({matrix.A, B, unset(int(shoal::least_squares_work_size(m, n)))});
    }
    check_each("least_squares", problems, [&](const Problem& in, const Problem& out, int b) {
      ASSERT_EQ(integer(out[3]), 0);
      ASSERT_EQ(integer(out[4]), matrices[b].rank);
      const Dense B = block(in[1], 0, 0, m, columns);
      EXPECT_LE(norm(block(out[1], 0, 0, n, columns) - matrices[b].pseudo_inverse * B),
                threshold * std::max(m, n) * precision.eps() * norm(matrices[b].pseudo_inverse) *
                    norm(B));
    });
  });
}

// Ill-conditioned systems have no known solution, so these are judged by their residuals.
TEST_P(Orthogonal, LeastSquaresSolvesConsistentSystems) {
  for (const auto& [m, n] : {std::pair{10, 10}, {17, 5}, {5, 17}}) {
    const Dense A = generate.general(8, m, n).A;
    Dense B = image_under(generate, A, 2);
    B.rows = std::max(m, n);
    B.entries.resize(B.rows * B.cols);
    check_each("least_squares", {{A, B, unset(int(shoal::least_squares_work_size(m, n)))}},
               [&](const Problem&, const Problem& out, int) {
                 EXPECT_EQ(integer(out[4]), std::min(A.rows, A.cols));
                 EXPECT_LT(solve_ratio(precision, A, block(out[1], 0, 0, A.cols, 2),
                                       block(B, 0, 0, A.rows, 2)) /
                               B.rows,
                           threshold);
               });
  }
}

TEST_P(Orthogonal, ReportsWhatIsNotFinite) {
  for (const Real special : {reference::nan, Real{INFINITY}}) {
    Dense A = generate.uniform(4, 3);
    A(2, 1) = special;
    const Dense work = unset(int(shoal::utv_work_size(4, 3)));
    check_each("least_squares", {{A, Dense(4, 1, 1), work}},
               [](const Problem&, const Problem& out, int) {
                 EXPECT_TRUE(all_nan(out[1]) && integer(out[3]) == 1 && integer(out[4]) == 0);
               });
    check_each("utv", {{A, Dense(4, 4), Dense(3, 3), work}},
               [](const Problem&, const Problem& out, int) {
                 EXPECT_TRUE(all_nan(out[0]) && all_nan(out[1]) && all_nan(out[2]) &&
                             integer(out[4]) == 1);
               });
  }
}

}  // namespace
}  // namespace harness
