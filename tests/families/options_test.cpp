// The options that tests/calls leaves out. They only change how operands are bound, so one level
// and one complex type show whether each transposition and conjugation is right.
#include <reference/structured.hpp>
#include <shoal/shoal.hpp>

#include "common.hpp"

namespace harness {
namespace {

using T = Kokkos::complex<double>;
using Matrix = Kokkos::View<T**, Kokkos::HostSpace>;
using Vector = Kokkos::View<T*, Kokkos::HostSpace>;
using Indices = Kokkos::View<long*, Kokkos::HostSpace>;

class Options : public testing::Test {
 protected:
  static constexpr int n = 5;
  static constexpr Precision precision = precision_of<T>;

  static Matrix view(const Dense& A) {
    const Matrix result("A", A.rows, A.cols);
    std::ranges::transform(A.entries, result.data(), from_value<T>);
    return result;
  }

  static Vector vector(const Dense& x) {
    const Vector result("x", x.rows);
    std::ranges::transform(x.entries, result.data(), from_value<T>);
    return result;
  }

  static Dense dense(const Matrix& A) {
    Dense result(A.extent_int(0), A.extent_int(1));
    std::transform(A.data(), A.data() + A.size(), result.entries.begin(), to_value<T>);
    return result;
  }

  // What the call leaves in a copy of B.
  Dense after(const std::function<void(const Matrix&)>& call) const {
    const Matrix X = view(B);
    call(X);
    return dense(X);
  }

  static bool near(const Dense& got, const Dense& exact) {
    return product_ratio(precision, exact, got) < threshold;
  }
  bool solves(const Dense& system, const Dense& X) const {
    return solve_ratio(precision, system, X, B) < threshold;
  }

  Generator generate{precision, 7};
  const Dense A = generate.uniform(n, n);
  const Dense B = generate.uniform(n, n);
  const Dense H = rounded(precision, A + adjoint(A));
  const Dense S = rounded(precision, A + transposed(A));
};

TEST_F(Options, Products) {
  using namespace shoal;
  const Matrix above = view(only(Triangle::upper, H));
  const Matrix below = view(only(Triangle::lower, H));
  EXPECT_TRUE(near(
      after([&](auto& C) { SerialMultiplyHermitian::invoke(1, below, view(A), 0, C); }), H * A));
  EXPECT_TRUE(
      near(after([&](auto& C) { SerialMultiplyHermitian::invoke(1, above, view(A), 0, C, upper); }),
           H * A));
  EXPECT_TRUE(near(after([&](auto& C) {
                     SerialMultiplyHermitian::invoke(1, above, view(A), 0, C, upper, right);
                   }),
                   A * H));
  const auto half = [](const Dense& C) { return triangle_of(C, Triangle::upper); };
  EXPECT_TRUE(
      near(half(after([&](auto& C) { SerialUpdateHermitian::invoke(1, view(A), 0, C, upper); })),
           half(A * harness::adjoint(A))));
  EXPECT_TRUE(near(half(after([&](auto& C) {
                     SerialUpdateSymmetric::invoke(1, shoal::transposed(view(A)), 0, C, upper);
                   })),
                   half(harness::transposed(A) * A)));
}

TEST_F(Options, ApplyQ) {
  const Matrix factors = view(A);
  const Vector tau("tau", n);
  shoal::SerialQR::invoke(factors, tau);
  const Dense Q = after([&](auto& C) { shoal::SerialFormQ::invoke(factors, tau, C); });
  const auto applied_by = [&](const auto& reflectors, auto side) {
    return after([&](auto& C) { shoal::SerialApplyQ::invoke(reflectors, tau, C, side); });
  };
  EXPECT_TRUE(near(applied_by(factors, shoal::left), Q * B));
  EXPECT_TRUE(near(applied_by(shoal::transposed(factors), shoal::left), transposed(Q) * B));
  EXPECT_TRUE(near(applied_by(shoal::adjoint(factors), shoal::right), B * adjoint(Q)));
}

TEST_F(Options, Indefinite) {
  const Indices piv("piv", n);
  const Matrix hermitian = view(only(Triangle::upper, H));
  ASSERT_EQ(shoal::SerialLDLH::invoke(hermitian, piv, shoal::upper), 0);
  EXPECT_TRUE(solves(
      H, after([&](auto& X) { shoal::SerialSolveLDLH::invoke(hermitian, piv, X, shoal::upper); })));
  const Matrix symmetric = view(only(Triangle::lower, S));
  ASSERT_EQ(shoal::SerialLDLT::invoke(symmetric, piv), 0);
  EXPECT_TRUE(
      solves(S, after([&](auto& X) { shoal::SerialSolveLDLT::invoke(symmetric, piv, X); })));
}

TEST_F(Options, TransposedBands) {
  const Dense band = from_band(generate.uniform(3, n), n, 1);
  const Indices piv("piv", n);
  const Matrix AB = view(to_band(band, 1, 1, 2, reference::nan));
  ASSERT_EQ(shoal::SerialBandLU::invoke(AB, piv, 1, 1), 0);
  EXPECT_TRUE(solves(transposed(band), after([&](auto& X) {
                       shoal::SerialSolveBandLU::invoke(shoal::transposed(AB), piv, X, 1, 1);
                     })));

  const Vector dl = vector(diagonal_of(band, 1));
  const Vector d = vector(diagonal_of(band, 0));
  const Vector du = vector(diagonal_of(band, -1));
  const Vector du2("du2", n - 2);
  ASSERT_EQ(shoal::SerialTridiagonalLU::invoke(dl, d, du, du2, piv), 0);
  EXPECT_TRUE(solves(transposed(band), after([&](auto& X) {
                       shoal::SerialSolveTridiagonalLU::invoke(dl, shoal::transposed(d), du, du2,
                                                               piv, X);
                     })));
}

TEST_F(Options, LowerBandCholesky) {
  const Dense band = positive_band_types(generate, n, 2)[0].A;
  const Matrix AB = view(to_band(band, 2, 0, 0, reference::nan));
  ASSERT_EQ(shoal::SerialBandCholesky::invoke(AB), 0);
  EXPECT_TRUE(solves(band, after([&](auto& X) { shoal::SerialSolveBandCholesky::invoke(AB, X); })));
}

// The inverse of this matrix has one heavy row, so its two norms differ by a factor of about 4.
TEST_F(Options, ConditionInTheInfinityNorm) {
  Dense spiked = identity(n);
  for (int j = 1; j < n; ++j) spiked(0, j) = Value(0, 100);
  const Matrix factors = view(spiked);
  const double size = shoal::SerialNorm::invoke(factors, shoal::infinity_norm);
  const double estimate = shoal::SerialReciprocalConditionLU::invoke(shoal::transposed(factors),
                                                                     size, Vector("work", n));
  EXPECT_NEAR(estimate * double(condition_number(transposed(spiked))), 1, 1e-12);
}

}  // namespace
}  // namespace harness
