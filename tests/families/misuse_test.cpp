// Wrong run-time shapes, work space and indices.
#include <gtest/gtest.h>

#include <shoal/shoal.hpp>

namespace {

using namespace shoal;
using Exec = Kokkos::DefaultHostExecutionSpace;
using Matrix = Kokkos::View<double**, Kokkos::HostSpace>;
using Vector = Kokkos::View<double*, Kokkos::HostSpace>;
using Indices = Kokkos::View<int*, Kokkos::HostSpace>;

TEST(FamilyMisuse, BatchCallsNameEachOperand) {
  const Kokkos::View<double***, Kokkos::HostSpace> wide("wide", 5, 3, 4);
  const auto message_of = [](const auto& call) -> std::string {
    try {
      call();
    } catch (const std::invalid_argument& error) {
      return error.what();
    }
    return "no error";
  };
  EXPECT_EQ(message_of([&] {
              batch::update_rank_one(Exec{}, 1, Matrix("x", 5, 3), Vector("y", 3), wide);
            }),
            "shoal::batch::update_rank_one: x must match the rows of A, and y its columns; A is 5 "
            "of 3 x 4; x is 5 of 3; y is one of 3");
  EXPECT_EQ(message_of([&] { batch::norm(Exec{}, wide, Vector("norms", 4)); }),
            "shoal::batch::norm: all operands must have the same batch count; A is 5 of 3 x 4; a "
            "result has 4");
  EXPECT_EQ(message_of([&] {
              batch::least_squares(Exec{}, wide, Matrix("b", 5, 4), Matrix("work", 5, 12),
                                   Indices("info", 5), Indices("rank", 5));
            }),
            "shoal::batch::least_squares: work needs least_squares_work_size(m, n) entries; A is 5 "
            "of 3 x 4; B is 5 of 4; work is 5 of 12; a result has 5; a result has 5");
}

TEST(FamilyMisuseDeathTest, KernelCallsAbortWithTheRoutinesName) {
  const Matrix square("square", 3, 3);
  const Matrix wide("wide", 3, 4);
  const Vector two("two", 2);
  const Vector three("three", 3);
  const Vector work("work", 40);
  const Indices piv("piv", 4);
  EXPECT_DEATH(SerialGemm::invoke(1, wide, square, 0, square), "shoal::Gemm: A, B and C");
  EXPECT_DEATH(SerialCopy::invoke(transposed(wide), wide), "shoal::Copy: A and B");
  EXPECT_DEATH((void)SerialInverse::invoke(Matrix("large", 513, 513)), "use LU and InverseLU");
  EXPECT_DEATH(SerialQR::invoke(wide, two), "shoal::QR: tau needs");
  EXPECT_DEATH((void)SerialLeastSquares::invoke(wide, three, work), "B must have max");
  EXPECT_DEATH((void)SerialLeastSquares::invoke(square, three, work, -1.0), "tolerance");
  EXPECT_DEATH((void)SerialSVD::invoke(wide, square, three, square), "shoal::SVD: U must be");
  EXPECT_DEATH((void)SerialSymmetricEigen::invoke(square, two), "shoal::SymmetricEigen");
  EXPECT_DEATH((void)SerialReciprocalConditionLU::invoke(square, 1, two), "condition_work_size");
  EXPECT_DEATH((void)SerialSolveTridiagonal::invoke(three, three, two, three), "dl and du n - 1");
  EXPECT_DEATH((void)SerialBandLU::invoke(wide, piv, 1, 1), "2 kl \\+ ku \\+ 1 rows");
}

TEST(FamilyMisuseDeathTest, BadIndicesAbortBeforeAStrayAccess) {
  const Matrix A("A", 2, 2);
  const Vector x("x", 2);
  const Indices piv("piv", 2);
  piv(0) = 1;
  piv(1) = 2;
  EXPECT_DEATH(SerialExchangeRows::invoke(piv, A), "shoal::ExchangeRows: piv");
  EXPECT_DEATH(SerialPermuteRows::invoke(piv, x, Vector("y", 2)), "shoal::PermuteRows: order");
  EXPECT_DEATH(SerialSolveBandLU::invoke(A, piv, x, 0, 1), "shoal::SolveBandLU: piv");
  // The second half of a pair is missing.
  piv(1) = -2;
  EXPECT_DEATH(SerialSolveLDLT::invoke(A, piv, x), "piv is not from LDLT");
}

}  // namespace
