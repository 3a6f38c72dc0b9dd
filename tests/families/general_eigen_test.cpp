// Eigenvalues of any square matrix. A small residual does not prove a value right, so these also
// compare the values with known ones, and with those of the call that finds no vectors.
#include <algorithm>
#include <reference/spectra.hpp>

#include "common.hpp"

namespace harness {
namespace {

// LAPACK's, in ulp.
constexpr Real general_threshold = 20;

using Values = std::vector<Value>;

Dense made_of(int n, const std::function<Value(int, int)>& entry) {
  Dense A(n, n);
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) A(i, j) = entry(i, j);
  }
  return A;
}

// Its first row has the coefficients.
Dense companion(const Values& roots) {
  Values polynomial{1};
  for (const Value root : roots) {
    polynomial.emplace_back(0);
    for (std::size_t i = polynomial.size() - 1; i > 0; --i)
      polynomial[i] -= root * polynomial[i - 1];
  }
  return made_of(int(roots.size()), [&](int i, int j) {
    return i == 0 ? -polynomial[j + 1] : Value(i == j + 1 ? 1 : 0);
  });
}

class GeneralEigen : public EveryType {
 protected:
  using Judge = std::function<void(const Dense& w, const Dense& V, int index)>;

  // For matrices of one order.
  void check(const std::vector<Dense>& matrices, const Judge& judge = [](auto&&...) {}) {
    const int n = matrices[0].rows;
    Problems with_vectors;
    Problems without;
    for (const Dense& A : matrices) {
      with_vectors.push_back({rounded(precision, A), unset(n), unset(n, n)});
      without.push_back({rounded(precision, A), unset(n)});
    }
    for (const auto& [level, place] :
         {std::pair{Level::serial, Placement::right}, {Level::batch, Placement::left}}) {
      const Problems results =
          run("general_eigen", precision, {level}, with_vectors, {}, {place, place, place});
      const Problems values =
          run("general_eigenvalues", precision, {level}, without, {}, {place, place, place});
      for (std::size_t b = 0; b < results.size() && !HasFailure(); ++b) {
        SCOPED_TRACE("order " + std::to_string(n) + ", matrix " + std::to_string(b));
        ASSERT_EQ(integer(results[b][3]), 0);
        EXPECT_TRUE(same(results[b][1], values[b][1]));
        expect_decomposed(with_vectors[b][0], results[b][1], results[b][2]);
        judge(results[b][1], results[b][2], int(b));
      }
    }
  }

  void expect_decomposed(const Dense& A, const Dense& w, const Dense& V) const {
    const int n = A.rows;
    EXPECT_LE(norm(A * V - V * diagonal_matrix(w, n, n)),
              general_threshold * norm(A) * norm(V) * precision.ulp());
    Value trace = 0;
    for (int k = 0; k < n; ++k) {
      trace += A(k, k) - w(k);
      EXPECT_LT(orthogonality_ratio(precision, block(V, 0, k, n, 1)), general_threshold);
      if (!precision.is_complex && w(k).imag() > 0) {
        EXPECT_EQ(w.entries.at(k + 1), conj(w(k)));
      }
    }
    EXPECT_LE(abs(trace), general_threshold * n * norm(A) * precision.ulp());
  }

  // Each known value has its own, within so many of its ulps.
  void expect_values(const Dense& w, const Values& known, Real ulps) const {
    Values left = w.entries;
    for (const Value value : known) {
      const auto nearest =
          std::ranges::min_element(left, {}, [&](Value x) { return abs(x - value); });
      EXPECT_LE(abs(*nearest - value), ulps * precision.ulp() * abs(value))
          << *nearest << " for " << value;
      left.erase(nearest);
    }
  }

  Real power_of_two(int reach) { return std::ldexp(Real{1}, generate.integer(-reach, reach)); }

  Dense scaled_apart(const Dense& A, int reach) {
    std::vector<Real> scales(A.rows);
    for (Real& scale : scales) scale = power_of_two(reach);
    return made_of(A.rows, [&](int i, int j) { return A(i, j) * (scales[i] / scales[j]); });
  }

  const int digits = precision.is_single ? 24 : 53;
};

FOR_EVERY_TYPE(GeneralEigen);

TEST_P(GeneralEigen, LapacksTypes) {
  for (const int n : {0, 1, 2, 3, 4, 5, 10, 20}) {
    const auto matrices = nonsymmetric_types(generate, n);
    check(matrices);
    Problems problems;
    for (const Dense& A : matrices) problems.push_back({A, unset(n), unset(n, n)});
    check_each("general_eigen", problems, [&](const Problem& in, const Problem& out, int) {
      expect_decomposed(in[0], out[1], out[2]);
    });
  }
}

TEST_P(GeneralEigen, PermutedTrianglesHaveExactValues) {
  for (const int n : {2, 8, 13}) {
    std::vector<Dense> matrices = {triangle_of(Dense(n, n, 1), Triangle::lower)};
    while (matrices.size() < 20) {
      Dense T = triangle_of(generate.uniform(n, n), Triangle::upper);
      for (int k = 0; k < n && matrices.size() % 2 == 0; ++k) T(k, k) *= power_of_two(4 * digits);
      std::vector<int> order;
      for (int k = 0; k < n; ++k) order.insert(order.begin() + generate.integer(0, k), k);
      matrices.push_back(made_of(n, [&](int i, int j) { return T(order[i], order[j]); }));
    }
    check(matrices, [&](const Dense& w, const Dense&, int b) {
      Values diagonal(n);
      for (int k = 0; k < n; ++k) diagonal[k] = matrices[b](k, k);
      expect_values(w, diagonal, 0);
    });
  }
}

TEST_P(GeneralEigen, BadlyScaledMatricesKeepTheirValues) {
  const Value root(-5e5, std::sqrt(1e14L - 25e10L));
  const std::vector<Values> known = {{1, 3}, {root, conj(root)}};
  check({{{2, 1e16}, {1e-16, 2}}, {{-1e6, -1e14}, {1, 0}}},
        [&](const Dense& w, const Dense&, int b) { expect_values(w, known[b], 8); });

  const Values roots = {1, 2, {0, 2}, {0, -2}};
  std::vector<Dense> matrices(200);
  for (Dense& A : matrices) A = scaled_apart(companion(roots), digits);
  check(matrices, [&](const Dense& w, const Dense&, int) { expect_values(w, roots, 200); });
}

// The vectors of this matrix are (1, 2^-60) and (1, -2^-60). Any small entry would pass a residual.
TEST_P(GeneralEigen, BadlyScaledMatricesKeepTheirVectors) {
  check({{{2, 0x1p60}, {0x1p-60, 2}}}, [&](const Dense& w, const Dense& V, int) {
    for (const int k : {0, 1})
      EXPECT_LT(abs(V(1, k) / V(0, k) * 0x1p60L - (w(k) - Real{2})), 8 * precision.ulp());
  });
}

// Undoing the balance spoils the vectors of many of these.
TEST_P(GeneralEigen, VectorsSurviveBalancing) {
  const Real tiny = std::pow(precision.ulp(), 3);
  check({{{tiny, 1, 0, 0}, {0, 2 * tiny, 1, 0}, {0, 0, 3 * tiny, 1}, {tiny, 0, 0, 1}}});
  for (const int n : {3, 5, 9}) {
    std::vector<Dense> matrices;
    for (int turn = 0; turn < 100; ++turn) {
      const Dense A = generate.uniform(n, n);
      const Dense rows =
          made_of(n, [&](int i, int j) { return i == j ? power_of_two(digits) : 0; });
      matrices.push_back(rows * A);
      matrices.push_back(made_of(n, [&](int i, int j) { return A(i, j) * power_of_two(digits); }));
      matrices.push_back(made_of(
          n, [&](int i, int j) { return i > j + 1 ? 0 : A(i, j) * power_of_two(5 * digits); }));
    }
    check(matrices);
  }
}

// Their diagonals are nothing but rounding errors, and their values nearly coincide.
TEST_P(GeneralEigen, OscillatorsConverge) {
  constexpr int count = 1500;
  std::vector<Dense> springs;
  std::vector<Dense> stiff;
  for (int turn = 0; turn < count; ++turn) {
    const Real k =
        precision.rounded(1 + std::pow(precision.ulp(), Real(turn + 1) / count)).real() - 1;
    const Real c = turn + 1;
    springs.push_back({{0, 0, 1, 0}, {0, 0, 0, 1}, {-1 - k, k, 0, 0}, {k, -1 - k, 0, 0}});
    stiff.push_back({{0, 90, 0, c}, {-4e9, 0, -c, 0}, {0, -c, 0, 4e9}, {0, 0, -90, 0}});
  }
  check(springs, [&](const Dense& w, const Dense&, int b) {
    const Real fast = std::sqrt(1 + 2 * springs[b](2, 1).real());
    expect_values(w, {{0, 1}, {0, -1}, {0, fast}, {0, -fast}}, general_threshold);
  });
  check(stiff, [&](const Dense& w, const Dense&, int b) {
    // The squares are the roots of x^2 + (72e10 - c^2) x + 1296e20 + 36e10 c^2.
    const Real c = b + 1;
    const Real half = 36e10L - c * c / 2;
    const Value root = sqrt(Value(-half, std::sqrt(72e10L * c * c - c * c * c * c / 4)));
    // That of the values in the balanced matrix. LAPACK's errors reach 1.4 times as many ulps.
    const Real condition = std::min<Real>(1e4, 1.7e6 / c);
    if (!precision.is_single)
      expect_values(w, {root, -root, conj(root), -conj(root)}, 2 * condition);
  });
}

TEST_P(GeneralEigen, SkewAndCyclicMatricesConverge) {
  for (const int n : {3, 4, 6, 9}) {
    std::vector<Dense> matrices;
    std::vector<Values> known;
    const Real pi = std::acos(Real{-1});
    for (int turn = 0; turn < 150; ++turn) {
      const Real size =
          precision.rounded(abs(generate.uniform(1, 1)(0)) * power_of_two(digits / 4)).real();
      Values skew(n - n % 2);
      Values circle(n);
      for (int k = 0; k < n / 2; ++k) {
        skew[2 * k] = {0, 2 * size * std::cos(pi * (k + 1) / (n + 1))};
        skew[2 * k + 1] = -skew[2 * k];
      }
      for (int k = 0; k < n; ++k)
        circle[k] = std::polar(std::pow(size, Real{1} / n), 2 * pi * k / n);
      const Dense cycle = made_of(n, [&](int i, int j) {
        return i == j + 1 ? 1 : i + n - 1 == j ? size : 0;
      });
      matrices.insert(
          matrices.end(),
          {made_of(n, [&](int i, int j) { return std::abs(i - j) == 1 ? (i - j) * size : 0; }),
           cycle, transposed(cycle)});
      known.insert(known.end(), {skew, circle, circle});
    }
    check(matrices, [&](const Dense& w, const Dense&, int b) { expect_values(w, known[b], 200); });
  }
}

TEST_P(GeneralEigen, GradedSkewAndCompanionMatricesConverge) {
  for (const int n : {3, 4, 6, 9}) {
    std::vector<Dense> matrices;
    for (int turn = 0; turn < 225; ++turn) {
      const Dense coefficients = generate.uniform(n, n);
      Dense above(n, n);
      for (int i = 0; i + 1 < n; ++i) {
        const Real weak = abs(coefficients(i, i + 1)) * power_of_two(digits) * precision.ulp();
        above(i, i + 1) = precision.rounded(i % 2 == 0 ? 1 : weak);
      }
      matrices.push_back(above - transposed(above));
      matrices.push_back(made_of(n, [&](int i, int j) {
        return i == 0 ? coefficients(0, j) * power_of_two(digits / 2) : Value(i == j + 1 ? 1 : 0);
      }));
    }
    check(matrices);
  }
}

TEST_P(GeneralEigen, ARepeatedValueHasIndependentVectors) {
  for (int n = 2; n <= 12; ++n) {
    check({Dense(n, n, 1), Dense(n, n, 0.3), Dense(n, n, 1) + identity(n)},
          [](const Dense&, const Dense& V, int) { EXPECT_LT(condition_number(V), 100); });
  }
}

}  // namespace
}  // namespace harness
