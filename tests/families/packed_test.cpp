// A packed batch goes through several families, and gives values as well as statuses.
#include <gtest/gtest.h>

#include <cfenv>
#include <shoal/shoal.hpp>

namespace {

TEST(PackedFamilies, EigenvaluesOfAGramMatrixMultiplyToItsDeterminant) {
  namespace batch = shoal::batch;
  using Space = Kokkos::HostSpace;
  const Kokkos::DefaultHostExecutionSpace exec;
  const int count = 21;
  const int n = 5;
  const Kokkos::View<double***, Space> plain("A", count, n, n);
  for (int b = 0; b < count; ++b) {
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j) plain(b, i, j) = std::sin(b + i * j + 3 * i) + (i == j ? 4 : 0);
    }
  }
  const shoal::PackedMatrices<double, Space> A("A", count, n, n);
  const shoal::PackedMatrices<double, Space> gram("gram", count, n, n);
  const shoal::PackedVectors<double, Space> w("w", count, n);
  const Kokkos::View<double**, Space> values("values", count, n);
  const Kokkos::View<double*, Space> determinants("determinants", count);
  const Kokkos::View<int*, Space> info("info", count);

  batch::pack(exec, plain, A);
  batch::gemm(exec, 1, shoal::transposed(A), A, 0, gram);
  batch::symmetric_eigen(exec, gram, w, info);
  batch::determinant(exec, A, determinants);
  batch::unpack(exec, w, values);
  exec.fence();

  for (int b = 0; b < count; ++b) {
    double product = 1;
    for (int k = 0; k < n; ++k) product *= values(b, k);
    EXPECT_EQ(info(b), 0);
    EXPECT_NEAR(product / std::pow(determinants(b), 2), 1, 1e-12);
  }
}

// The spare lanes are zero, and then NaN. This thread takes the only group.
TEST(PackedFamilies, SpareLanesSetOffNoTrap) {
  using Space = Kokkos::HostSpace;
  const Kokkos::DefaultHostExecutionSpace exec;
  const shoal::PackedMatrices<double, Space> A("A", 1, 2, 2);
  const shoal::PackedVectors<double, Space> x("x", 1, 2);
  const Kokkos::View<double*, Space> determinant("determinant", 1);
  for (const int k : {0, 1}) {
    shoal::set_lane(A.group(0)(k, k), 0, 4);
    shoal::set_lane(x.group(0)(k), 0, 8);
  }

  constexpr int traps = FE_INVALID | FE_OVERFLOW | FE_DIVBYZERO;
  std::feclearexcept(traps);
  feenableexcept(traps);
  const auto status = shoal::SerialCholesky::invoke(A.group(0));
  shoal::SerialSolveCholesky::invoke(A.group(0), x.group(0));
  shoal::batch::determinant(exec, A, determinant);
  exec.fence();
  fedisableexcept(traps);

  EXPECT_EQ(shoal::lane(status, 0), 0);
  EXPECT_EQ(shoal::lane(x.group(0)(1), 0), 2);
  EXPECT_EQ(determinant(0), 4);
}

}  // namespace
