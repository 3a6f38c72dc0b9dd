// This file is compiled for the narrowest SIMD width and linked with files compiled for the widest.
#include <gtest/gtest.h>

#include <shoal/cholesky.hpp>

namespace {

TEST(MixedFlags, EachFileKeepsItsOwnSimdWidth) {
  constexpr int count = 19;
  constexpr int n = 14;
  const Kokkos::View<double***, Kokkos::HostSpace> A("A", count, n, n);
  const Kokkos::View<long*, Kokkos::HostSpace> info("info", count);
  for (int b = 0; b < count; ++b) {
    for (int i = 0; i < n; ++i) A(b, i, i) = (b + i + 1) * (b + i + 1);
  }
  shoal::batch::cholesky(Kokkos::DefaultHostExecutionSpace{}, A, info);
  for (int b = 0; b < count; ++b) {
    EXPECT_EQ(info(b), 0);
    for (int i = 0; i < n; ++i) EXPECT_EQ(A(b, i, i), b + i + 1);
  }
}

}  // namespace
