// The BLAS routines that Kokkos Kernels 5 adds, on values that can be worked out by hand.
#include <KokkosBatched_ApplyHouseholder_Decl.hpp>
#include <KokkosBatched_Dot.hpp>
#include <KokkosBatched_Rotm.hpp>
#include <KokkosBatched_Rotmg.hpp>
#include <KokkosBatched_Spr.hpp>
#include <KokkosBatched_Swap.hpp>
#include <KokkosBatched_Syr2.hpp>
#include <KokkosBatched_Syr2k.hpp>

#include "call.hpp"

namespace drop_in {
namespace {

CALL(Dots, TeamDot<Member, Trans::Transpose, 0>::invoke(member, A, B, x);
     return TeamVectorDot<Member, Trans::Transpose, 1>::invoke(member, A, B, y));

TEST(DropIn, DotSumsAlongItsAxis) {
  const Operands v{.A = shared_matrix({{1, 2, 3}, {4, 5, 6}}),
                   .B = shared_matrix({{1, 1, 1}, {1, 0, -1}}),
                   .x = shared_vector(Dense(3, 1, nan)),
                   .y = shared_vector(Dense(2, 1, nan))};
  in_team<Dots>(v);
  EXPECT_TRUE(same(dense(v.x), {{5}, {2}, {-3}}));
  EXPECT_TRUE(same(dense(v.y), {{6}, {-2}}));
}

CALL(SwapAndSearch, TeamVectorSwap<Member>::invoke(member, x, y);
     return int(TeamIamax<Member>::invoke(member, x)));

TEST(DropIn, ATeamSwapsAndFindsTheFirstLargest) {
  const Dense first{{9}, {0}, {0}, {0}};
  const Dense second{{1}, {2}, {-7}, {7}};
  const Operands v{.x = shared_vector(first), .y = shared_vector(second)};
  EXPECT_EQ(in_team<SwapAndSearch>(v), 2);
  EXPECT_TRUE(same(dense(v.x), second) && same(dense(v.y), first));
}

CALL(Updates, TeamSyr2<Member, Uplo::Lower, Trans::Transpose>::invoke(member, 2.0, x, y, A);
     TeamVectorSyr2k<Member, Uplo::Upper, Trans::Transpose>::invoke(member, 1.0, U, V, 0.0, B);
     TeamSpr<Member, Uplo::Lower, Trans::Transpose>::invoke(member, 1.0, x, t);
     return TeamSpr<Member, Uplo::Upper, Trans::Transpose>::invoke(member, 1.0, y, w));

TEST(DropIn, SymmetricUpdatesTouchOneTriangle) {
  const Operands v{.A = shared_matrix(Dense(3, 3, 1)),
                   .B = shared_matrix({{nan, nan}, {5, nan}}),
                   .U = shared_matrix({{1, 2}, {3, 4}, {0, 1}}),
                   .V = shared_matrix({{1, 0}, {0, 1}, {2, 2}}),
                   .x = shared_vector({{1}, {2}, {3}}),
                   .y = shared_vector({{1}, {0}, {-2}}),
                   .t = shared_vector(Dense(6, 1, 1))};
  in_team<Updates>(v);
  EXPECT_TRUE(same(dense(v.A), {{5, 1, 1}, {5, 1, 1}, {3, -7, -23}}));
  EXPECT_TRUE(same(dense(v.B), {{2, 7}, {5, 12}}));
  EXPECT_TRUE(same(dense(v.t), {{2}, {3}, {4}, {5}, {7}, {10}}));
  EXPECT_TRUE(same(block(dense(v.w), 0, 0, 7, 1), {{1}, {0}, {0}, {-2}, {0}, {4}, {0}}));
}

using Complex = Kokkos::complex<double>;
using Host = Kokkos::HostSpace;

TEST(DropIn, HermitianUpdatesConjugateAndKeepTheDiagonalReal) {
  const Complex i(0, 1);
  const Kokkos::View<Complex[2], Host> x("x");
  const Kokkos::View<Complex[2], Host> y("y");
  const Kokkos::View<Complex[2][2], Host> A("A");
  const Kokkos::View<Complex[3], Host> packed("packed");
  x(0) = 1, x(1) = i, y(0) = 2 * i, y(1) = 3, A(0, 0) = packed(0) = 1 + i;
  SerialSyr2<Uplo::Upper, Trans::ConjTranspose>::invoke(i, x, y, A);
  EXPECT_EQ(A(0, 0), 5);
  EXPECT_EQ(A(0, 1), i);
  EXPECT_EQ(A(1, 0), 0);
  EXPECT_EQ(A(1, 1), -6);
  SerialSpr<Uplo::Upper, Trans::ConjTranspose>::invoke(2.0, x, packed);
  EXPECT_EQ(packed(0), 3);
  EXPECT_EQ(packed(1), -2 * i);
  EXPECT_EQ(packed(2), 2);
}

TEST(DropIn, ApplyHouseholderUndoesItselfWithTheOtherOp) {
  const Kokkos::View<Complex[2], Host> a("a");
  const Kokkos::View<Complex[2], Host> work("work");
  const Kokkos::View<Complex[1], Host> tau("tau");
  const Kokkos::View<Complex[2][1], Host> B("B");
  a(0) = B(0, 0) = Complex(1, 2), a(1) = B(1, 0) = Complex(0, 2);
  SerialHouseholder<Side::Left>::invoke(a, tau);
  const auto tail = Kokkos::subview(a, std::pair(1, 2));
  SerialApplyHouseholder<Side::Left, Trans::ConjTranspose>::invoke(tail, tau, B, work);
  EXPECT_TRUE(is_near(dense(B), {{-3}, {0}}));
  SerialApplyHouseholder<Side::Left, Plain>::invoke(tail, tau, B, work);
  EXPECT_TRUE(is_near(dense(B), {{Value(1, 2)}, {Value(0, 2)}}));
}

// The five parameters that Rotmg finds, then d1, d2 and x1.
Dense modified_rotation(double d1, double d2, double x1, double y1) {
  const Kokkos::View<double[9], Host> all("all");
  all(5) = d1, all(6) = d2, all(7) = x1, all(8) = y1;
  const auto at = [&](int i) { return Kokkos::subview(all, i); };
  Rotmg::invoke(at(5), at(6), at(7), at(8), Kokkos::subview(all, std::pair(0, 5)));
  return get(1, 8, all.data(), 0, 1);
}

TEST(DropIn, RotmgChoosesTheFormThatBlasDoes) {
  EXPECT_TRUE(same(modified_rotation(1, 1, 2, 1), {{0, 0, -0.5, 0.5, 0, 0.8, 0.8, 2.5}}));
  EXPECT_TRUE(same(modified_rotation(5, 5, 1, 2), {{1, 0.5, 0, 0, 0.5, 4, 4, 2.5}}));
  EXPECT_TRUE(same(modified_rotation(3, 4, 5, 0), {{-2, 0, 0, 0, 0, 3, 4, 5}}));
  EXPECT_TRUE(same(modified_rotation(-1, 1, 1, 1), {{-1, 0, 0, 0, 0, 0, 0, 0}}));
}

CALL(Modified, return TeamVectorRotm<Member>::invoke(member, x, y, t));

TEST(DropIn, RotmClearsWhatRotmgWasGivenAndKeepsItsNorm) {
  const std::pair<double, double> weights[] = {{2, 1}, {1, 9}, {1e-20, 1e-21}, {3, 1e30}};
  for (const auto& [d1, d2] : weights) {
    const Dense found = modified_rotation(d1, d2, 3, -2);
    const Operands v{.x = shared_vector({{3}}),
                     .y = shared_vector({{-2}}),
                     .t = shared_vector(applied(Op::transpose, block(found, 0, 0, 1, 5)))};
    in_team<Modified>(v);
    const double norm = 9 * d1 + 4 * d2;
    EXPECT_TRUE(is_near(dense(v.x), {{found(0, 7)}})) << d1;
    EXPECT_TRUE(is_near({{found(0, 5) * found(0, 7) * found(0, 7)}}, {{norm}})) << d1;
    EXPECT_LT(double(found(0, 6).real()) * v.y(0) * v.y(0), 1e-30 * norm) << d1;
  }
}

}  // namespace
}  // namespace drop_in
