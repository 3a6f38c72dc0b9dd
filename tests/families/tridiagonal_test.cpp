// Tridiagonal systems, on LAPACK's matrix types.
#include <reference/structured.hpp>

#include "common.hpp"

namespace harness {
namespace {

class Tridiagonal : public EveryType {
 protected:
  void expect_solved(const TestMatrix& type, Op op, const Dense& X, const Dense& B) const {
    if (type.status == 0) {
      EXPECT_LT(solve_ratio(precision, applied(op, type.A), X, B), threshold);
    }
  }

  void expect_status(const TestMatrix& type, const Dense& X, const Dense& status) const {
    EXPECT_EQ(integer(status), type.status);
    EXPECT_TRUE(type.status == 0 || all_nan(X));
  }

  // Makes the last operand of each problem a right-hand side.
  Problems with_b(Problems problems, const std::vector<TestMatrix>& types, Op op, int columns) {
    for (std::size_t b = 0; b < types.size(); ++b)
      problems[b].back() = image_under(generate, applied(op, types[b].A), columns);
    return problems;
  }
};

FOR_EVERY_TYPE(Tridiagonal);

TEST_P(Tridiagonal, General) {
  for (const int n : some_orders) {
    auto types = band_types(generate, n, n, 1, 1);
    types.push_back({from_band(generate.uniform(3, n), n, 1)});
    Problems problems;
    for (const TestMatrix& type : types)
      problems.push_back({diagonal_of(type.A, 1), diagonal_of(type.A, 0), diagonal_of(type.A, -1),
                          unset(std::max(n - 2, 0))});

    check_each("solve_tridiagonal", with_b(problems, types, Op::plain, n == 10 ? 70 : 1 + n % 2),
               [&](const Problem& in, const Problem& out, int b) {
                 expect_status(types[b], out[3], out[4]);
                 expect_solved(types[b], Op::plain, out[3], in[3]);
               });

    for (Problem& problem : problems) problem.push_back(unset_indices(n));
    check_each("tridiagonal_lu", problems, [&](const Problem&, const Problem& out, int b) {
      EXPECT_EQ(integer(out[5]), types[b].status);
      Dense factors = diagonal_matrix(out[1], n, n);
      for (int k = 0; k + 1 < n; ++k) {
        factors(k + 1, k) = out[0](k);
        factors(k, k + 1) = out[2](k);
        if (k + 2 < n) factors(k, k + 2) = out[3](k);
      }
      EXPECT_LT(n * product_ratio(precision, types[b].A, band_lu_product(factors, out[4])),
                threshold);
    });

    for (const Op op : {Op::plain, Op::adjoint}) {
      check_each(op == Op::plain ? "solve_tridiagonal_lu" : "solve_tridiagonal_lu_adjoint",
                 with_b(outcome("tridiagonal_lu", problems), types, op, op == Op::plain ? 1 : 15),
                 [&](const Problem& in, const Problem& out, int b) {
                   expect_solved(types[b], op, out[5], in[5]);
                 });
    }
  }
}

TEST_P(Tridiagonal, PositiveDefinite) {
  for (const int n : some_orders) {
    const auto types = positive_band_types(generate, n, 1);
    Problems problems;
    for (const TestMatrix& type : types)
      problems.push_back({diagonal_of(type.A, 0), diagonal_of(type.A, 1)});
    check_each("tridiagonal_ldl", problems, [&](const Problem&, const Problem& out, int b) {
      ASSERT_EQ(integer(out[2]), types[b].status);
      if (types[b].status != 0) return;
      Dense L = identity(n);
      for (int k = 0; k + 1 < n; ++k) L(k + 1, k) = out[1](k);
      EXPECT_LT(
          product_ratio(precision, types[b].A, L * diagonal_matrix(out[0], n, n) * adjoint(L)),
          threshold);
    });
    check_each("solve_tridiagonal_ldl",
               with_b(outcome("tridiagonal_ldl", problems), types, Op::plain, 2),
               [&](const Problem& in, const Problem& out, int b) {
                 expect_solved(types[b], Op::plain, out[2], in[2]);
                 EXPECT_TRUE(types[b].status == 0 || std::isnan(norm(out[2])));
               });

    for (Problem& problem : problems) problem.emplace_back();
    check_each("solve_tridiagonal_spd", with_b(problems, types, Op::plain, 1),
               [&](const Problem& in, const Problem& out, int b) {
                 expect_status(types[b], out[2], out[3]);
                 expect_solved(types[b], Op::plain, out[2], in[2]);
               });
  }
}

TEST_P(Tridiagonal, ReportsWhatIsNotFinite) {
  Problems problems;
  for (const Real special : {reference::nan, Real{INFINITY}}) {
    for (int diagonal = 0; diagonal < 3; ++diagonal) {
      for (int k = 0; k < 3; ++k)
        problems.emplace_back(Problem{generate.uniform(3, 1), generate.uniform(4, 1),
                                      generate.uniform(3, 1), Dense(4, 1, 1)})[diagonal](k) =
            special;
    }
  }
  check_each("solve_tridiagonal", problems, [](const Problem&, const Problem& out, int) {
    EXPECT_TRUE(integer(out[4]) > 0 && all_nan(out[3]));
  });
}

}  // namespace
}  // namespace harness
