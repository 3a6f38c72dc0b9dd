// KokkosBatched's solvers, above all where Kokkos Kernels does nothing or hides a failure.
#include <KokkosBatched_Gemm_Decl.hpp>
#include <KokkosBatched_Gesv.hpp>
#include <KokkosBatched_LU_Decl.hpp>
#include <KokkosBatched_Trsm_Team_Impl.hpp>

#include "call.hpp"

namespace drop_in {
namespace {

CALL(FactorAndSolve, LU<Member, Mode::TeamVector, Any>::invoke(member, A);
     return SolveLU<Member, Plain, Mode::TeamVector, Any>::invoke(member, A, B));

TEST(DropIn, TeamVectorModeSolves) {
  Generator random(doubles, 1);
  for (const int n : {0, 3, 13}) {
    const Dense A = random.diagonally_dominant(n, n);
    const Dense B = random.uniform(n, 2);
    const Operands v{shared_matrix(A), shared_matrix(B)};
    EXPECT_EQ(in_team<FactorAndSolve>(v), 0);
    EXPECT_TRUE(n == 0 || solves(A, dense(v.B), B));
  }
}

TEST(DropIn, SolveLUReportsAZeroPivot) {
  const Operands v{shared_matrix({{1, 2}, {2, 4}}), shared_matrix({{1}, {1}})};
  EXPECT_EQ(in_team<FactorAndSolve>(v), 2);
  EXPECT_TRUE(all_nan(dense(v.B)));
}

// Device code can take these only by value.
constexpr double tiny = 0.5;
constexpr double two = 2;

CALL(Shifted, return TeamLU<Member, Algo::LU::Blocked>::invoke(member, A, tiny));

CALL(Squared, return TeamGemm<Member, Plain, Plain, Any>::invoke(member, two, A, A, tiny, B));

TEST(DropIn, GemmTakesConstants) {
  const Operands v{shared_matrix({{3}}), shared_matrix({{4}})};
  EXPECT_EQ(in_team<Squared>(v), 0);
  EXPECT_TRUE(same(dense(v.B), {{20}}));
}

TEST(DropIn, BlockedLUHonoursTiny) {
  const Operands v{shared_matrix({{0, 1}, {1, 0}})};
  EXPECT_EQ(in_team<Shifted>(v), 0);
  EXPECT_TRUE(same(dense(v.A), {{0.5, 1}, {2, -2.5}}));
}

CALL(FromRight,
     return SerialTrsm<Side::Right, Uplo::Upper, Plain, Diag::NonUnit, Any>::invoke(two, A, B));

TEST(DropIn, TrsmScalesAndIgnoresTheRestOfALargerA) {
  const Operands v{shared_matrix({{2, 1, nan}, {nan, 4, nan}, {nan, nan, nan}}),
                   shared_matrix({{1, 4.5}})};
  EXPECT_EQ(alone<FromRight>(v), 0);
  EXPECT_TRUE(same(dense(v.B), {{1, 2}}));
}

CALL(General, return SerialGesv<Gesv::StaticPivoting>::invoke(A, x, y, U));

TEST(DropIn, GesvPivotsAndKeepsItsInputs) {
  Operands v{.A = shared_matrix({{2, 1}, {1, 0}}),
             .U = shared_matrix(Dense(2, 6)),
             .x = shared_vector(Dense(2, 1)),
             .y = shared_vector({{4}, {1}})};
  EXPECT_EQ(alone<General>(v), 0);
  EXPECT_TRUE(same(dense(v.x), {{1}, {2}}));
  EXPECT_TRUE(same(dense(v.A), {{2, 1}, {1, 0}}));
  EXPECT_TRUE(same(dense(v.y), {{4}, {1}}));
  v.A = shared_matrix({{1, 2}, {2, 4}});
  EXPECT_EQ(alone<General>(v), 1);
}

CALL(Pivoted, const int status = SerialGetrf<Any>::invoke(A, p);
     SerialGetrs<Trans::Transpose, Any>::invoke(A, p, x); return status);

TEST(DropIn, GetrfCountsPivotsFromZeroAndFailuresFromOne) {
  Operands v{.A = shared_matrix({{1, 3}, {2, 4}}),
             .x = shared_vector({{5}, {11}}),
             .p = Shared<int*>("p", 2)};
  EXPECT_EQ(alone<Pivoted>(v), 0);
  EXPECT_TRUE(same(dense(v.p), {{1}, {1}}));
  EXPECT_TRUE(same(dense(v.x), {{1}, {2}}));
  v.A = shared_matrix({{1, 2}, {2, 4}});
  EXPECT_EQ(alone<Pivoted>(v), 2);
}

CALL(UnitTriangle, SerialTrmm<Side::Left, Uplo::Lower, Plain, Diag::Unit, Any>::invoke(1, A, B);
     return SerialTrtri<Uplo::Lower, Diag::Unit, Any>::invoke(A));

TEST(DropIn, UnitDiagonalIsNeitherReadNorWritten) {
  const Operands v{shared_matrix({{5, 6}, {3, 7}}), shared_matrix({{1}, {2}})};
  EXPECT_EQ(alone<UnitTriangle>(v), 0);
  EXPECT_TRUE(same(dense(v.B), {{1}, {5}}));
  EXPECT_TRUE(same(dense(v.A), {{5, 6}, {-3, 7}}));
}

// Device code cannot bind a reference to this.
constexpr int no_diagonals = 0;
CALL(Band, return SerialGbtrf<Any>::invoke(A, p, no_diagonals, no_diagonals));
CALL(Positive, return SerialPttrf<Any>::invoke(x, y));

TEST(DropIn, BandedFactorizationsReport) {
  const Operands v{.A = shared_matrix({{1, 0, 3}}),
                   .x = shared_vector({{1}, {3}}),
                   .y = shared_vector({{2}}),
                   .p = Shared<int*>("p", 3)};
  EXPECT_EQ(alone<Band>(v), 2);
  EXPECT_EQ(alone<Positive>(v), 2);
  EXPECT_EQ(v.x(1), -1);
}

}  // namespace
}  // namespace drop_in
