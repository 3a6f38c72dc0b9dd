// Derivatives through the routines, with a user's scalar type.
#include <shoal/cholesky.hpp>
#include <shoal/determinant.hpp>
#include <shoal/lu.hpp>
#include <shoal/products.hpp>
#include <shoal/qr.hpp>
#include <shoal/triangular.hpp>

#include "dual.hpp"
#include "harness/shared_matrix.hpp"

namespace {

using namespace harness;
using namespace reference;
using dual::Dual;
using reference::nan;

// A batch of one matrix.
struct Varying {
  Dense x;
  Dense dx;
  Shared<Dual***> view{"varying", 1, std::size_t(x.rows), std::size_t(x.cols)};

  Varying(Dense at, Dense slope) : x(std::move(at)), dx(std::move(slope)) {
    Kokkos::fence();
    put(x, &view.data()->x, 2 * x.cols, 2);
    put(dx, &view.data()->dx, 2 * x.cols, 2);
  }
  Varying(Generator& random, int m, int n) : Varying(random.uniform(m, n), random.uniform(m, n)) {}

  auto matrix() const { return shoal::row_major(view.data(), x.rows, x.cols); }
  Dense value() const { return get(x.rows, x.cols, &view.data()->x, 2 * x.cols, 2); }
  Dense slope() const { return get(x.rows, x.cols, &view.data()->dx, 2 * x.cols, 2); }
};

// A X = B, and so A dX = dB - dA X.
void expect_differentiated(const Varying& A, const Varying& B) {
  EXPECT_TRUE(solves(A.x, B.value(), B.x));
  EXPECT_TRUE(solves(A.x, B.slope(), B.dx - A.dx * B.value()));
}

using Matrix = decltype(std::declval<Varying>().matrix());

TEST(UserScalar, BatchSolve) {
  Generator random(doubles, 1);
  for (const int n : {1, 4, 19}) {
    const Varying A(random, n, n);
    const Varying B(random, n, 2);
    shoal::batch::solve(Exec{}, A.view, B.view, Shared<int*>("info", 1));
    expect_differentiated(A, B);
  }
}

TEST(UserScalar, SingularMatrixGivesStatusAndNaN) {
  const Varying A({{1, 2}, {2, 4}}, identity(2));
  const Varying B({{1}, {1}}, {{0}, {0}});
  const Shared<int*> info("info", 1);
  shoal::batch::solve(Exec{}, A.view, B.view, info);
  EXPECT_TRUE(all_nan(B.value()));
  EXPECT_EQ(info(0), 2);
}

struct ByCholesky {
  Matrix A, B;
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    if (shoal::TeamCholesky<Member>::invoke(member, A) == 0)
      shoal::TeamSolveCholesky<Member>::invoke(member, A, B);
  }
};

TEST(UserScalar, TeamCholesky) {
  Generator random(doubles, 2);
  const Varying A(random.positive_definite(2, 7).A, random.positive_definite(2, 7).A);
  const Varying B(random, 7, 2);
  Kokkos::parallel_for(teams(1), ByCholesky{A.matrix(), B.matrix()});
  expect_differentiated(A, B);
}

struct ByQR {
  Matrix A, B;
  KOKKOS_FUNCTION void operator()(int) const {
    Dual tau[3];
    shoal::SerialQR::invoke(A, tau);
    shoal::SerialApplyQ::invoke(shoal::transposed(A), tau, B);
    (void)shoal::SerialSolveTriangular::invoke(A, B, shoal::upper);
  }
};

TEST(UserScalar, ZerosKeepTheirDerivativesInQR) {
  Generator random(doubles, 3);
  const Varying A({{2, 1, 0}, {0, 3, 1}, {0, 1, 4}}, random.uniform(3, 3));
  const Varying B(random, 3, 2);
  Kokkos::parallel_for(1, ByQR{A.matrix(), B.matrix()});
  expect_differentiated(A, B);
}

struct WithNumbers {
  Matrix A, C, determinant;
  KOKKOS_FUNCTION void operator()(int) const {
    shoal::SerialGemm::invoke(Dual(0, 1), A, A, 0, C);
    determinant(0, 0) = shoal::SerialDeterminant::invoke(A);
  }
};

TEST(UserScalar, NumbersCarryDerivativesInAndOut) {
  const Varying A({{1, 2}, {4, 3}}, {{1, 0}, {0, 0}});
  const Varying C(Dense(2, 2, nan), Dense(2, 2, nan));
  const Varying determinant(Dense(1, 1), Dense(1, 1));
  Kokkos::parallel_for(1, WithNumbers{A.matrix(), C.matrix(), determinant.matrix()});
  EXPECT_TRUE(same(C.value(), Dense(2, 2)));
  EXPECT_TRUE(same(C.slope(), A.x * A.x));
  EXPECT_TRUE(is_near(determinant.value(), {{-5}}));
  EXPECT_TRUE(is_near(determinant.slope(), {{3}}));
}

struct OfEach {
  Matrix A, determinant;
  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const Dual value = shoal::TeamDeterminant<Member>::invoke(member, A);
    Kokkos::single(Kokkos::PerTeam(member), [&] { determinant(0, 0) = value; });
  }
};

// The derivative is the sum of the determinants that have one column from the slope.
TEST(UserScalar, DeterminantsOfSingularMatricesHaveTheirDerivatives) {
  const auto expect = [](const Dense& at, const Dense& slope, Real derivative) {
    const Varying A(at, slope);
    const Varying determinant(Dense(1, 1, 7), Dense(1, 1, 7));
    Kokkos::parallel_for(teams(1), OfEach{A.matrix(), determinant.matrix()});
    EXPECT_NEAR(double(determinant.value()(0).real()), 0, 1e-14);
    EXPECT_NEAR(double(determinant.slope()(0).real()), double(derivative), 1e-14);
  };
  expect({{0, 1}, {0, 2}}, {{1, 0}, {1, 0}}, 1);
  expect({{1, 2, 3}, {2, 4, 1}, {4, 8, 5}}, {{0, 1, 0}, {0, 0, 0}, {0, 2, 0}}, 4);
  expect({{0.1, 0.3, 1}, {0.2, 0.6, 2}, {0.7, 2.1, 1}}, identity(3), -4.2);
  expect(Dense(3, 3, 1), identity(3), 0);
  expect(Dense(1, 1), {{3}}, 3);
}

}  // namespace
