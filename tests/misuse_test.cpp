// Wrong run-time shapes: an exception on the host, and an abort in a kernel.
#include <gtest/gtest.h>

#include <shoal/shoal.hpp>

namespace {

using Exec = Kokkos::DefaultHostExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
template <class Data>
using View = Kokkos::View<Data, Kokkos::HostSpace>;

template <class Call>
std::string message_of(const Call& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "no error";
}

TEST(Misuse, BatchCallsNameTheRoutineAndExtentsAndWriteNothing) {
  namespace batch = shoal::batch;
  const Exec exec;
  const View<double***> square("square", 5, 3, 3);
  const View<double***> wide("wide", 5, 3, 4);
  const View<double**> x("x", 5, 3);
  const View<double**> long_x("long x", 5, 4);
  const View<int**> short_piv("short piv", 5, 2);
  const View<int*> info("info", 5);
  Kokkos::deep_copy(info, -1);
  Kokkos::deep_copy(square, 1);

  EXPECT_EQ(message_of([&] { batch::lu(exec, wide, short_piv, info); }),
            "shoal::batch::lu: piv needs min(rows, columns) entries; A is 5 of 3 x 4; "
            "piv is 5 of 2; info has 5");
  EXPECT_EQ(message_of([&] { batch::solve(exec, square, long_x, info); }),
            "shoal::batch::solve: B must match the order of A; A is 5 of 3 x 3; B is 5 of 4; "
            "info has 5");
  EXPECT_EQ(message_of([&] { batch::cholesky(exec, wide, info); }),
            "shoal::batch::cholesky: A must be square; A is 5 of 3 x 4; info has 5");
  EXPECT_EQ(message_of([&] { batch::solve(exec, square, x, View<int*>("info", 4)); }),
            "shoal::batch::solve: all operands must have the same batch count; A is 5 of 3 x 3; "
            "B is 5 of 3; info has 4");
  EXPECT_EQ(message_of([&] { batch::add_radial(exec, View<double*>("tiny", 6), square); }),
            "shoal::batch::add_radial: all operands must have the same batch count; "
            "A is 5 of 3 x 3; tiny is 6 of 1");
  EXPECT_EQ(message_of([&] { batch::solve_lu(exec, View<double**>("A", 3, 3), short_piv, x); }),
            "shoal::batch::solve_lu: piv needs one entry for each row; A is one of 3 x 3; "
            "B is 5 of 3; piv is 5 of 2");

  EXPECT_EQ(std::count(info.data(), info.data() + 5, -1), 5);
  EXPECT_EQ(std::count(square.data(), square.data() + 45, 1.0), 45);
}

TEST(MisuseDeathTest, KernelCallsAbortWithTheRoutinesName) {
  const View<double**> square("square", 3, 3);
  const View<double**> wide("wide", 3, 4);
  const View<double*> x("x", 3);
  const View<double*> long_x("long x", 4);
  const View<int*> piv("piv", 2);
  EXPECT_DEATH((void)shoal::SerialLU::invoke(wide, piv), "shoal::LU: piv needs");
  EXPECT_DEATH(shoal::SerialSolveLU::invoke(square, piv, x), "shoal::SolveLU: piv needs");
  EXPECT_DEATH((void)shoal::SerialSolve::invoke(wide, x), "shoal::Solve: A must be square");
  EXPECT_DEATH((void)shoal::SerialCholesky::invoke(wide), "shoal::Cholesky: A must be square");
  EXPECT_DEATH(shoal::SerialSolveCholesky::invoke(square, long_x), "shoal::SolveCholesky: B must");
  EXPECT_DEATH((void)shoal::SerialSolveSPD::invoke(square, long_x), "shoal::SolveSPD: B must");
  EXPECT_DEATH((void)shoal::SerialSolveTriangular::invoke(square, wide, shoal::right),
               "shoal::SolveTriangular: B must");

  const auto in_team = [&](const Member& member) {
    (void)shoal::TeamSolve<Member>::invoke(member, square, long_x);
  };
  EXPECT_DEATH(Kokkos::parallel_for(shoal::team_policy(Exec{}, 1, 3), in_team), "shoal::Solve: B");
}

TEST(MisuseDeathTest, OneBasedPivotsAbortBeforeAStrayWrite) {
  const View<double**> A("A", 2, 2);
  const View<int*> piv("piv", 2);
  piv(0) = 1;
  piv(1) = 2;
  EXPECT_DEATH(shoal::SerialSolveLU::invoke(A, piv, View<double*>("x", 2)), "zero-based");
  EXPECT_DEATH(shoal::batch::solve_lu(Exec{}, A, piv, View<double**>("x", 3, 2)), "zero-based");
}

}  // namespace
