// Band systems, on LAPACK's matrix types and bandwidths. Storage outside the matrix holds NaN.
#include <reference/structured.hpp>
#include <set>

#include "common.hpp"

namespace harness {
namespace {

using Band = EveryType;
FOR_EVERY_TYPE(Band);

// The second exceeds the matrix on purpose.
std::set<int> bandwidths(int n) {
  return {0, n + (n + 1) / 4, std::max(3 * n - 1, 0) / 4, (n + 1) / 4};
}

TEST_P(Band, LU) {
  const auto check = [&](int m, int n, int below, int above) {
    const auto types = band_types(generate, m, n, below, above);
    const Numbers numbers{.sizes = {below, above, m}};
    Problems problems;
    for (const TestMatrix& type : types)
      problems.push_back({to_band(type.A, below, above, below + above, reference::nan),
                          unset_indices(std::min(m, n))});
    check_each(
        "band_lu", problems,
        [&](const Problem&, const Problem& out, int b) {
          const Dense factors = from_band(out[0], m, below + above);
          EXPECT_EQ(integer(out[2]), types[b].status);
          EXPECT_TRUE(
              same(out[0], to_band(factors, below, below + above, below + above, reference::nan)));
          EXPECT_LT(product_ratio(precision, types[b].A, band_lu_product(factors, out[1])),
                    threshold);
        },
        numbers);
    if (m != n) return;

    for (const Op op : {Op::plain, Op::adjoint}) {
      Problems systems = outcome("band_lu", problems, numbers);
      for (std::size_t b = 0; b < types.size(); ++b)
        systems[b][2] = image_under(generate, applied(op, types[b].A), op == Op::plain ? 3 : 1);
      check_each(
          op == Op::plain ? "solve_band_lu" : "solve_band_lu_adjoint", systems,
          [&](const Problem& in, const Problem& out, int b) {
            if (types[b].status != 0) return;
            EXPECT_LT(solve_ratio(precision, applied(op, types[b].A), out[2], in[2]), threshold);
          },
          numbers);
    }
  };
  for (const int n : {0, 1, 2, 3, 5, 10}) {
    for (const int below : bandwidths(n)) {
      for (const int above : bandwidths(n)) check(n, n, below, above);
    }
  }
  check(50, 50, 12, 37);
  check(50, 50, 2, 1);
  check(10, 5, 2, 1);
  check(5, 10, 1, 3);
}

TEST_P(Band, Cholesky) {
  for (const int n : some_orders) {
    for (const int width : bandwidths(n)) {
      const auto types = positive_band_types(generate, n, width);
      Problems problems;
      for (const Triangle triangle : {Triangle::lower, Triangle::upper}) {
        const int above = triangle == Triangle::upper ? width : 0;
        problems.clear();
        for (const TestMatrix& type : types)
          problems.push_back({to_band(type.A, width - above, above, above, reference::nan)});
        check_each(triangle == Triangle::lower ? "band_cholesky" : "band_cholesky_upper", problems,
                   [&](const Problem&, const Problem& out, int b) {
                     ASSERT_EQ(integer(out[1]), types[b].status);
                     if (types[b].status != 0) return;
                     const Dense factor = from_band(out[0], n, above);
                     EXPECT_TRUE(same(
                         out[0], to_band(factor, width - above, above, above, reference::nan)));
                     EXPECT_LT(cholesky_ratio(precision, types[b].A, factor, triangle), threshold);
                   });
      }

      Problems systems = outcome("band_cholesky_upper", problems);
      for (std::size_t b = 0; b < types.size(); ++b)
        systems[b][1] = image_under(generate, types[b].A, 2);
      check_each("solve_band_cholesky_upper", systems,
                 [&](const Problem& in, const Problem& out, int b) {
                   if (types[b].status != 0) EXPECT_TRUE(std::isnan(norm(out[1])));
                   else EXPECT_LT(solve_ratio(precision, types[b].A, out[1], in[1]), threshold);
                 });
    }
  }
}

TEST_P(Band, Triangular) {
  for (const int n : some_orders) {
    for (const int width : bandwidths(n)) {
      const auto types = band_types(generate, n, n, 0, width);
      Problems problems;
      for (const TestMatrix& type : types)
        problems.push_back({to_band(type.A, 0, width, width, reference::nan),
                            image_under(generate, adjoint(type.A), 2)});
      check_each("solve_band_triangular_adjoint", problems,
                 [&](const Problem& in, const Problem& out, int b) {
                   ASSERT_EQ(integer(out[2]), types[b].status);
                   if (types[b].status != 0) EXPECT_TRUE(all_nan(out[1]));
                   else
                     EXPECT_LT(solve_ratio(precision, adjoint(types[b].A), out[1], in[1]),
                               threshold);
                 });

      const Dense L = triangle_of(transposed(types[0].A), Triangle::lower, Diagonal::unit);
      check_each("solve_band_triangular_unit",
                 {{to_band(only(Triangle::lower, L, Diagonal::unit), width, 0, 0, reference::nan),
                   image_under(generate, L, 1)}},
                 [&](const Problem& in, const Problem& out, int) {
                   EXPECT_EQ(integer(out[2]), 0);
                   EXPECT_LT(solve_ratio(precision, L, out[1], in[1]), threshold);
                 });
    }
  }
}

}  // namespace
}  // namespace harness
