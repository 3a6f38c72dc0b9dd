// The products, judged entry by entry as the BLAS tests do.
#include "common.hpp"

namespace harness {
namespace {

Dense moduli(Dense A) {
  for (Value& x : A.entries) x = std::abs(x.real()) + std::abs(x.imag());
  return A;
}

class Products : public EveryType {
 protected:
  // The operands of alpha X Y + beta C, of which C is the last.
  struct Case {
    Problem operands;
    Dense X, Y;
  };

  Dense random(int rows, int cols) { return generate.uniform(rows, cols); }

  // Entries that are NaN in C must stay so.
  void check(const std::string& call, const std::function<Case()>& make, Value alpha, Value beta,
             unsigned shared = 0) {
    alpha = precision.rounded(alpha);
    beta = precision.rounded(beta);
    std::vector<Case> cases;
    Problems problems;
    for (int b = 0; b < 9; ++b) problems.push_back(cases.emplace_back(make()).operands);
    const Numbers numbers{.alpha = {double(alpha.real()), double(alpha.imag())},
                          .beta = {double(beta.real()), double(beta.imag())},
                          .shared = shared};
    check_each(
        call, problems,
        [&](const Problem& in, const Problem& out, int b) {
          const Dense exact = scaled(alpha, cases[b].X * cases[b].Y) + scaled(beta, in.back());
          const Dense bound = abs(alpha) * (moduli(cases[b].X) * moduli(cases[b].Y)) +
                              abs(beta) * moduli(in.back());
          for (std::size_t e = 0; e < exact.entries.size(); ++e) {
            const Value got = out.back().entries[e];
            if (std::isnan(in.back().entries[e].real())) ASSERT_TRUE(std::isnan(got.real()));
            else
              ASSERT_LE(abs(got - exact.entries[e]), 16 * precision.ulp() * bound.entries[e].real())
                  << e;
          }
        },
        numbers);
  }

  // Calls visit(m, n, k, alpha, beta) on the sizes and factors of the BLAS tests, and on sizes
  // around those of tiles and registers.
  static void for_shapes(const std::function<void(int, int, int, Value, Value)>& visit) {
    const Value alphas[] = {{0.7, -0.9}, 1, 0, {0.7, -0.9}};
    const Value betas[] = {{1.3, -1.1}, 0, 1};
    int turn = 0;
    for (const int m : {0, 1, 2, 3, 5, 9, 33}) {
      for (const int n : {0, 1, 2, 4, 5, 9, 17, 35}) {
        const int depths[] = {3, 0, 1, 9, 2};
        ++turn;
        visit(m, n, depths[turn % 5], alphas[turn % 4], betas[turn % 3]);
      }
    }
    visit(70, 66, 21, alphas[0], betas[0]);
  }
};

FOR_EVERY_TYPE(Products);

TEST_P(Products, Gemm) {
  for_shapes([&](int m, int n, int k, Value alpha, Value beta) {
    check(
        "gemm",
        [&] {
          const Dense A = random(m, k);
          const Dense B = random(k, n);
          return Case{{A, B, random(m, n)}, A, B};
        },
        alpha, beta);
    check(
        "gemm_adjoint_transposed",
        [&] {
          const Dense A = random(k, m);
          const Dense B = random(n, k);
          return Case{{A, B, random(m, n)}, adjoint(A), transposed(B)};
        },
        alpha, beta);
  });
}

// A CPU has a kernel for each of the first orders, and takes a batch beyond its cache in series.
TEST_P(Products, DenseRowMajorBatches) {
  for (const auto& [n, count] : {std::pair{2, 37}, {3, 37}, {4, 37}, {7, 250}, {23, 400}}) {
    Problems problems(count);
    for (Problem& problem : problems) problem = {random(n, n), random(n, n), random(n, n)};
    const Problems out = run("gemm", precision, {Level::batch}, problems, {.beta = {1, 0}});
    for (int b = 0; b < count; ++b)
      ASSERT_LT(
          product_ratio(precision, problems[b][0] * problems[b][1] + problems[b][2], out[b][2]),
          16);
  }
}

TEST_P(Products, OneStaticMatrixServesABatch) {
  const Dense A = random(3, 2);
  check(
      "gemm_static_shared",
      [&] {
        const Dense B = random(5, 2);
        return Case{{A, B, random(3, 5)}, A, adjoint(B)};
      },
      {0.7, 0.2}, 1.3, 1);
}

TEST_P(Products, AFactorOfZeroHidesNaN) {
  for (const int n : {2, 3, 9, 20}) {
    const Dense A = random(n, n);
    const auto expect_a = [&](const Problem&, const Problem& out, int) {
      EXPECT_TRUE(same(out[2], A));
    };
    check_each("gemm", Problems(9, {identity(n), A, unset(n, n)}), expect_a,
               {.alpha = {1, 0}, .beta = {0, 0}});
    check_each("gemm", Problems(9, {unset(n, n), unset(n, n), A}), expect_a,
               {.alpha = {0, 0}, .beta = {1, 0}});
  }
}

TEST_P(Products, GemvAndRankOneUpdate) {
  for_shapes([&](int m, int n, int, Value alpha, Value beta) {
    for (const Op op : {Op::plain, Op::adjoint}) {
      check(
          op == Op::plain ? "gemv" : "gemv_adjoint",
          [&] {
            const Dense A = random(m, n);
            const Dense x = random(n, 1);
            return Case{{applied(op, A), x, random(m, 1)}, A, x};
          },
          alpha, beta);
    }
    check(
        "update_rank_one_adjoint",
        [&] {
          const Dense x = random(m, 1);
          const Dense y = random(n, 1);
          return Case{{x, y, random(m, n)}, x, adjoint(y)};
        },
        alpha, 1);
  });
}

TEST_P(Products, SymmetricAndHermitian) {
  for_shapes([&](int m, int n, int k, Value alpha, Value beta) {
    check(
        "multiply_symmetric",
        [&] {
          const Dense A = only(Triangle::lower, random(n, n));
          const Dense x = random(n, 1);
          return Case{{A, x, random(n, 1)}, whole(Triangle::lower, A, Op::transpose), x};
        },
        alpha, beta);
    check(
        "multiply_hermitian_right",
        [&] {
          const Dense A = only(Triangle::lower, random(n, n));
          const Dense B = random(m, n);
          const Dense H = whole(Triangle::lower, A, Op::adjoint);
          return Case{{A, B, random(m, n)}, B, 0.5 * (H + adjoint(H))};
        },
        alpha, beta);
    check(
        "update_symmetric_upper",
        [&] {
          const Dense A = random(n, k);
          return Case{{A, only(Triangle::upper, random(n, n))}, A, transposed(A)};
        },
        alpha, beta);
    check(
        "update_hermitian_adjoint",
        [&] {
          const Dense A = random(k, n);
          const Dense C = random(n, n);
          return Case{
              {A, only(Triangle::lower, rounded(precision, C + adjoint(C)))}, adjoint(A), A};
        },
        alpha.real(), beta.real());
  });
}

TEST_P(Products, AHermitianUpdateLeavesARealDiagonal) {
  check_each("update_hermitian_adjoint", {{random(7, 5), random(5, 5)}},
             [](const Problem&, const Problem& out, int) {
               for (int i = 0; i < 5; ++i) EXPECT_EQ(out[1](i, i).imag(), 0);
             },
             {.beta = {1, 0}});
}

TEST_P(Products, Triangular) {
  for_shapes([&](int m, int n, int, Value alpha, Value) {
    check(
        "multiply_triangular_unit",
        [&] {
          const Dense A = random(m, m);
          const Dense B = random(m, n);
          return Case{{only(Triangle::lower, A, Diagonal::unit), B},
                      triangle_of(A, Triangle::lower, Diagonal::unit),
                      B};
        },
        alpha, 0);
    check(
        "multiply_triangular_right_adjoint",
        [&] {
          const Dense A = random(n, n);
          const Dense B = random(m, n);
          return Case{{only(Triangle::upper, A), B}, B, adjoint(triangle_of(A, Triangle::upper))};
        },
        alpha, 0);
  });
}

}  // namespace
}  // namespace harness
