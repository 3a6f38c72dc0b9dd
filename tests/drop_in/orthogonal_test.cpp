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

TEST(DropIn, EigenvectorsAreInLapacksRealFormat) {
  const int n = 6;
  const Dense A = Generator(doubles, 3).uniform(n, n);
  const Operands v{.A = shared_matrix(A),
                   .U = shared_matrix(Dense(n, n)),
                   .V = shared_matrix(Dense(n, n)),
                   .x = shared_vector(Dense(n, 1)),
                   .y = shared_vector(Dense(n, 1))};
  EXPECT_EQ(in_team<Eigen>(v), 0);
  ASSERT_GT(norm(dense(v.y)), 0);
  const Dense values = diagonal_matrix(dense(v.x) + scaled({0, 1}, dense(v.y)), n, n);
  const Dense right = complex_vectors(dense(v.V), dense(v.y));
  const Dense left = applied(Op::adjoint, complex_vectors(dense(v.U), dense(v.y)));
  EXPECT_TRUE(is_near(A * right, right * values));
  EXPECT_TRUE(is_near(left * A, values * left));
  EXPECT_GT(std::min(norm(left), norm(right)), 0.5);
}

}  // namespace
}  // namespace drop_in
