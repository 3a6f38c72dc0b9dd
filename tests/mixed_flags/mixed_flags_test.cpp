// Files that are compiled for different instruction sets and linked into one program.
#include <gtest/gtest.h>

#include "calls.hpp"

namespace mixed_flags {
namespace {

// The second pivot is 1 - x^2, whose last term is lost unless the product and the sum are fused.
void expect_factors(decltype(with_sse2)* factor, int simd_width, bool is_fused) {
  constexpr int count = 19;
  constexpr double x = 1 - 0x1p-30;
  const double pivot = is_fused ? 0x1p-29 - 0x1p-60 : 0x1p-29;
  for (const int n : {2, 14}) {
    const Batch A("A", count, n, n);
    const Statuses info("info", count);
    for (int b = 0; b < count; ++b) {
      for (int i = 0; i < n; ++i) A(b, i, i) = 1;
      A(b, 1, 0) = x;
    }
    EXPECT_EQ(factor(A, info), simd_width);
    for (int b = 0; b < count; ++b) {
      EXPECT_EQ(info(b), 0);
      EXPECT_DOUBLE_EQ(A(b, 1, 1), std::sqrt(pivot)) << "matrix " << b << " of order " << n;
    }
  }
}

TEST(MixedFlags, EachFileRunsItsOwnInstructions) {
  expect_factors(with_sse2, 2, false);
  if (__builtin_cpu_supports("avx")) expect_factors(with_avx, 4, false);
  if (__builtin_cpu_supports("fma")) expect_factors(with_fma, 4, true);
}

}  // namespace
}  // namespace mixed_flags
