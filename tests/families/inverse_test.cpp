// Inverses, determinants and condition estimates, on LAPACK's matrix types.
#include "common.hpp"

namespace harness {
namespace {

class FromFactors : public EveryType {
 protected:
  std::vector<TestMatrix> general(int n) {
    std::vector<TestMatrix> types;
    for (int type = 1; type <= Generator::general_types; ++type)
      types.push_back(generate.general(type, n, n));
    return types;
  }

  std::vector<TestMatrix> positive_definite(int n) {
    std::vector<TestMatrix> types;
    for (int type = 1; type <= Generator::positive_definite_types; ++type)
      types.push_back(generate.positive_definite(type, n));
    return types;
  }

  std::vector<TestMatrix> triangular(int n, Triangle triangle, Diagonal diagonal) {
    std::vector<TestMatrix> types;
    for (int type = 1; type <= Generator::triangular_types; ++type)
      types.push_back({generate.triangular(type, n, triangle, diagonal)});
    if (diagonal == Diagonal::stored && n > 0)
      types.emplace_back(TestMatrix{types[1].A, n / 2 + 1}).A(n / 2, n / 2) = 0;
    return types;
  }

  static Problems each(const std::vector<TestMatrix>& types,
                       const std::function<Problem(const Dense&)>& make) {
    Problems problems;
    for (const TestMatrix& type : types) problems.push_back(make(type.A));
    return problems;
  }

  Problem lu(const Dense& A) const {
    const auto [factors, pivots] = lu_factors(A);
    return {rounded(precision, factors), pivots};
  }

  Dense cholesky(const Dense& A, Triangle triangle) const {
    return only(triangle, rounded(precision, cholesky_factor(A, triangle)));
  }

  void check_general(const std::string& call, int n,
                     const std::function<Problem(const Dense&)>& make) {
    const auto types = general(n);
    check_each(call, each(types, make), [&](const Problem&, const Problem& out, int b) {
      ASSERT_EQ(integer(out.back()), types[b].status);
      if (types[b].status != 0) EXPECT_TRUE(all_nan(out[0]));
      else EXPECT_LT(inverse_ratio(precision, out[0], types[b].A), threshold);
    });
  }

  // An estimate is never below the truth, but for rounding in an ill-conditioned matrix's factors.
  void check_condition(const std::string& call, const std::vector<TestMatrix>& types,
                       const Problems& problems) {
    check_each(call, problems, [&](const Problem&, const Problem& out, int b) {
      const Real estimate = out.back()(0).real();
      EXPECT_EQ(estimate == 0, types[b].status != 0);
      if (estimate == 0) return;
      const Real condition = types[b].A.rows == 0 ? 1 : condition_number(types[b].A);
      EXPECT_LT(estimate * condition, 10);
      EXPECT_GT(estimate * condition, 1 / (1 + 30 * condition * precision.eps()));
    });
  }
};

FOR_EVERY_TYPE(FromFactors);

TEST_P(FromFactors, Inverse) {
  for (const int n : orders) check_general("inverse", n, [](const Dense& A) { return Problem{A}; });
  check_general("inverse_static", 3, [](const Dense& A) { return Problem{A}; });
}

// The second pivot is far smaller than the entry above it.
TEST_P(FromFactors, InverseOfRowsThatAreScaledFarApart) {
  const Real large = std::ldexp(Real{1}, precision.is_single ? 100 : 900);
  const Dense A = {{large, large}, {0, 1 / large}};
  check_each("inverse", {{A}}, [&](const Problem&, const Problem& out, int) {
    EXPECT_TRUE(same(out[0], Dense{{1 / large, -large}, {0, large}}));
  });
}

TEST_P(FromFactors, InverseLU) {
  for (const int n : some_orders)
    check_general("inverse_lu", n, [&](const Dense& A) { return lu(A); });
}

TEST_P(FromFactors, InverseReportsWhatIsNotFinite) {
  for (const int n : {1, 3, 7, 20}) {
    Problems problems;
    for (const Real special : {reference::nan, Real{INFINITY}}) {
      for (const int e : {0, n - 1, n * n / 2, n * n - 1})
        problems.emplace_back(1, generate.uniform(n, n))[0].entries[e] = special;
    }
    check_each("inverse", problems, [](const Problem&, const Problem& out, int) {
      EXPECT_GT(integer(out[1]), 0);
      EXPECT_TRUE(all_nan(out[0]));
    });
  }
}

TEST_P(FromFactors, InversePositiveDefinite) {
  for (const int n : some_orders) {
    const auto types = positive_definite(n);
    const auto check = [&](Triangle triangle) {
      return [&, triangle](const Problem&, const Problem& out, int b) {
        ASSERT_EQ(integer(out[1]), types[b].status);
        EXPECT_TRUE(same(out[0], only(triangle, out[0])) || types[b].status != 0);
        if (types[b].status != 0) EXPECT_TRUE(all_nan(out[0]));
        else
          EXPECT_LT(inverse_ratio(precision, types[b].A, whole(triangle, out[0], Op::adjoint)),
                    threshold);
      };
    };
    check_each("inverse_spd_upper",
               each(types, [](const Dense& A) { return Problem{only(Triangle::upper, A)}; }),
               check(Triangle::upper));
    check_each("inverse_cholesky",
               each(types, [&](const Dense& A) { return Problem{cholesky(A, Triangle::lower)}; }),
               check(Triangle::lower));
  }
}

TEST_P(FromFactors, InverseTriangular) {
  for (const int n : some_orders) {
    for (const Diagonal diagonal : {Diagonal::unit, Diagonal::stored}) {
      const Triangle triangle = diagonal == Diagonal::unit ? Triangle::lower : Triangle::upper;
      const auto types = triangular(n, triangle, diagonal);
      check_each(
          diagonal == Diagonal::unit ? "inverse_triangular_unit" : "inverse_triangular_upper",
          each(types, [&](const Dense& A) { return Problem{only(triangle, A, diagonal)}; }),
          [&](const Problem&, const Problem& out, int b) {
            ASSERT_EQ(integer(out[1]), types[b].status);
            EXPECT_TRUE(types[b].status == 0 || all_nan(out[0]));
            if (types[b].status != 0) return;
            EXPECT_TRUE(same(out[0], only(triangle, out[0], diagonal)));
            EXPECT_LT(inverse_ratio(precision, types[b].A, triangle_of(out[0], triangle, diagonal)),
                      threshold);
          });
    }
  }
}

// The sign, and the logarithm of the modulus.
std::pair<Value, Real> log_determinant(const Problem& factors) {
  Value sign = 1;
  Real logarithm = 0;
  for (int k = 0; k < factors[0].rows; ++k) {
    const Value pivot = factors[0](k, k);
    sign *= pivot == Value(0) ? 0 : pivot / abs(pivot) * Real(integer(factors[1], k) == k ? 1 : -1);
    logarithm += std::log(abs(pivot));
  }
  return {sign, logarithm};
}

TEST_P(FromFactors, Determinant) {
  for (const int n : orders) {
    const auto types = general(n);
    // The first seven are well conditioned, or exactly singular.
    Problems problems =
        each({types.begin(), types.begin() + 7}, [](const Dense& A) { return Problem{A}; });
    // A running product of these pivots would leave the range, and come back.
    const Real large = std::ldexp(Real{1}, precision.is_single ? 100 : 900);
    Dense& graded = problems.emplace_back(1, identity(n))[0];
    for (int k = 0; k < n / 2; ++k) {
      graded(k, k) = -large;
      graded(n - 1 - k, n - 1 - k) = 1 / large;
    }
    check_each("determinant", problems, [&](const Problem& in, const Problem& out, int) {
      const auto [factors, pivots] = lu_factors(in[0]);
      const auto [sign, logarithm] = log_determinant({factors, pivots});
      EXPECT_LE(abs(out[1](0) - sign * std::exp(logarithm)),
                threshold * n * precision.eps() * std::exp(logarithm));
    });
  }
}

TEST_P(FromFactors, DeterminantsOfFactors) {
  for (const int n : some_orders) {
    check_each("log_determinant_lu", each(general(n), [&](const Dense& A) { return lu(A); }),
               [&](const Problem& in, const Problem& out, int) {
                 const auto [sign, logarithm] = log_determinant(in);
                 EXPECT_LE(abs(out[2](0) - sign), threshold * n * precision.eps());
                 if (sign == Value(0)) EXPECT_EQ(out[3](0).real(), -INFINITY);
                 else
                   EXPECT_LE(abs(out[3](0) - logarithm),
                             threshold * (n + std::abs(logarithm)) * precision.eps());
               });
    const Dense A = generate.positive_definite(2, n).A;
    check_each("determinant_cholesky", {{cholesky(A, Triangle::upper)}},
               [&](const Problem&, const Problem& out, int) {
                 const Real exact = std::exp(log_determinant(lu(A)).second);
                 EXPECT_LE(abs(out[1](0) - exact), threshold * n * precision.eps() * exact);
               });
  }
}

TEST_P(FromFactors, ReciprocalCondition) {
  for (const int n : some_orders) {
    const auto with_norm = [&](const Dense& factors, const Dense& A) {
      return Problem{factors, rounded(precision, {{norm(A)}}), unset(n)};
    };
    auto types = general(n);
    check_condition("condition_lu", types,
                    each(types, [&](const Dense& A) { return with_norm(lu(A)[0], A); }));
    types = positive_definite(n);
    check_condition("condition_cholesky_upper", types, each(types, [&](const Dense& A) {
                      return with_norm(cholesky(A, Triangle::upper), A);
                    }));
    types = triangular(n, Triangle::lower, Diagonal::stored);
    check_condition("condition_triangular", types, each(types, [&](const Dense& A) {
                      return Problem{only(Triangle::lower, A), unset(n)};
                    }));
  }
}

}  // namespace
}  // namespace harness
