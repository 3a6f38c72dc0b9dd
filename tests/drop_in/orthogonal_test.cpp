// KokkosBatched's conventions for reflectors, pivots and vectors.
#include <KokkosBatched_Eigendecomposition_Decl.hpp>
#include <KokkosBatched_QR_Decl.hpp>
#include <KokkosBatched_UTV_Decl.hpp>

#include "call.hpp"

namespace drop_in {
namespace {

CALL(FormQ, TeamQR<Member, Any>::invoke(member, A, t, w);
     SetIdentity<Member, Mode::TeamVector>::invoke(member, U);
     return TeamVectorApplyQ<Member, Side::Left, Plain, Any>::invoke(member, A, t, U, w));

TEST(DropIn, TauIsTheReciprocalOfLapacks) {
  // The first column has nothing to clear.
  for (const Dense& A : {Generator(doubles, 1).uniform(3, 2), Dense{{2, 1}, {0, 3}, {0, 4}}}) {
    const Operands v{
        .A = shared_matrix(A), .U = shared_matrix(Dense(3, 3)), .t = shared_vector(Dense(2, 1))};
    EXPECT_EQ(in_team<FormQ>(v), 0);
    const Dense Q = reflector_product(dense(v.A), {{1 / v.t(0)}, {1 / v.t(1)}});
    EXPECT_TRUE(is_near(dense(v.U), Q));
    EXPECT_TRUE(is_near(Q * triangle_of(dense(v.A), Triangle::upper), A));
  }
}

CALL(Exchange, TeamVectorApplyPivot<Member, Side::Left, Direct::Forward>::invoke(member, p, x);
     return TeamVectorLaswp<Member, Direct::Forward>::invoke(member, p, y));

TEST(DropIn, ApplyPivotIsRelativeAndLaswpAbsolute) {
  const Dense rows{{0}, {1}, {2}};
  const Operands v{
      .x = shared_vector(rows), .y = shared_vector(rows), .p = shared_vector<int>({{1}, {1}, {0}})};
  in_team<Exchange>(v);
  EXPECT_TRUE(same(dense(v.x), {{1}, {2}, {0}}));
  EXPECT_TRUE(same(dense(v.y), {{2}, {0}, {1}}));
}

CALL(LeastNorm, const int status = TeamVectorUTV<Member, Any>::invoke(member, A, p, U, V, w, rank);
     TeamVectorSolveUTV<Member, Any>::invoke(member, rank, U, A, V, p, x, y, w); return status);

Operands system_of(const Dense& A, const Dense& b) {
  return {.A = shared_matrix(A),
          .U = shared_matrix(Dense(A.rows, A.cols)),
          .V = shared_matrix(Dense(A.cols, A.cols)),
          .x = shared_vector(Dense(A.cols, 1, nan)),
          .y = shared_vector(b),
          .p = Shared<int*>("p", A.cols)};
}

TEST(DropIn, UTVFindsTheRankAndTheShortestSolution) {
  Generator random(doubles, 2);
  for (const int rank : {1, 2, 4}) {
    const Dense rows = block(random.mixed(identity(4), false), 0, 0, rank, 4);
    const Dense A = block(random.mixed(identity(6), false), 0, 0, 6, rank) * rows;
    const Dense shortest = applied(Op::transpose, rows) * random.uniform(rank, 1);
    const Operands v = system_of(A, A * shortest);
    EXPECT_EQ(in_team<LeastNorm>(v), 0);
    EXPECT_EQ(v.rank(), rank);
    EXPECT_TRUE(is_near(dense(v.x), shortest)) << rank;
  }
}

TEST(DropIn, UTVGivesZeroNoRankAndNaNAStatus) {
  const Operands zero = system_of(Dense(3, 2), Dense(3, 1, 1));
  EXPECT_EQ(in_team<LeastNorm>(zero), 0);
  EXPECT_EQ(zero.rank(), 0);
  EXPECT_TRUE(same(dense(zero.x), Dense(2, 1)));
  EXPECT_EQ(in_team<LeastNorm>(system_of({{1, 2}, {nan, 1}}, Dense(2, 1, 1))), 1);
}

CALL(Eigen, return TeamVectorEigendecomposition<Member>::invoke(member, A, x, y, U, V, w));

// Columns j and j + 1 hold the parts of a pair's first vector.
Dense complex_vectors(const Dense& parts, const Dense& imaginary) {
  Dense vectors = parts;
  for (int j = 0; j < parts.cols; ++j) {
    for (int i = 0; i < parts.rows && imaginary(j).real() > 0; ++i) {
      vectors(i, j) = {parts(i, j).real(), parts(i, j + 1).real()};
      vectors(i, j + 1) = std::conj(vectors(i, j));
    }
  }
  return vectors;
}

// Returns the values.
Dense expect_eigenvectors(const Dense& A, bool wants_left = true, bool wants_right = true) {
  const int n = A.rows;
  const Operands v{.A = shared_matrix(A),
                   .U = shared_matrix(wants_left ? Dense(n, n) : Dense()),
                   .V = shared_matrix(wants_right ? Dense(n, n) : Dense()),
                   .x = shared_vector(Dense(n, 1)),
                   .y = shared_vector(Dense(n, 1))};
  EXPECT_EQ(in_team<Eigen>(v), 0);
  Dense w = dense(v.x) + scaled({0, 1}, dense(v.y));
  const auto expect = [&](const Dense& M, const Dense& parts, const Dense& values) {
    const Dense V = complex_vectors(parts, dense(v.y));
    EXPECT_LE(norm(M * V - V * values), 20 * norm(M) * norm(V) * doubles.ulp());
    for (int k = 0; k < n; ++k)
      EXPECT_LT(orthogonality_ratio(doubles, block(V, 0, k, n, 1)), threshold);
  };
  const Dense values = diagonal_matrix(w, n, n);
  if (wants_right) expect(A, dense(v.V), values);
  if (wants_left) expect(applied(Op::adjoint, A), dense(v.U), applied(Op::adjoint, values));
  return w;
}

TEST(DropIn, EigenvectorsAreInLapacksRealFormat) {
  Generator random(doubles, 3);
  for (int turn = 0; turn < 60; ++turn) {
    // From plain to badly scaled, and with a value that a permutation isolates.
    Dense A = random.uniform(6, 6);
    for (Value& x : A.entries) x *= std::ldexp(Real{1}, random.integer(-turn, turn));
    for (int j = 0; j < 6 && turn % 3 == 1; ++j) A(2, j) = j == 2 ? 5 : 0;
    const Dense w = expect_eigenvectors(A);
    EXPECT_TRUE(same(w, expect_eigenvectors(A, turn % 4 == 0, turn % 4 == 1)));
  }
}

TEST(DropIn, EigenvaluesOfABadlyScaledMatrix) {
  const Dense w = expect_eigenvectors({{2, 1e16}, {1e-16, 2}});
  EXPECT_TRUE(is_near(w, {{3}, {1}}));
}

}  // namespace
}  // namespace drop_in
