// Symmetric and Hermitian indefinite systems, on LAPACK's matrix types.
#include <reference/structured.hpp>

#include "common.hpp"

namespace harness {
namespace {

class Indefinite : public EveryType {
 protected:
  void check(const std::string& call, Triangle triangle, Op mirror, int n, int columns) {
    const auto types = indefinite_types(generate, n, mirror);
    Problems problems;
    for (const TestMatrix& type : types)
      problems.push_back({only(triangle, type.A), unset_indices(n)});
    check_each(call, problems, [&](const Problem&, const Problem& out, int b) {
      const int status = integer(out[2]);
      ASSERT_EQ(std::min(status, 1), types[b].status);
      // As in LAPACK, the status is where the exchanges took the zero column.
      if (status > 0) {
        EXPECT_EQ(out[0](status - 1, status - 1), Value(0));
      }
      EXPECT_TRUE(same(out[0], only(triangle, out[0])));
      EXPECT_LT(ldlt_ratio(precision, types[b].A, out[0], out[1], triangle, mirror), threshold);
    });

    Problems systems = outcome(call, problems);
    for (std::size_t b = 0; b < types.size(); ++b)
      systems[b][2] = image_under(generate, types[b].A, columns);
    check_each("solve_" + call, systems, [&](const Problem& in, const Problem& out, int b) {
      if (types[b].status != 0) EXPECT_TRUE(std::isnan(norm(out[2])));
      else EXPECT_LT(solve_ratio(precision, types[b].A, out[2], in[2]), threshold);
    });
  }
};

FOR_EVERY_TYPE(Indefinite);

TEST_P(Indefinite, Hermitian) {
  for (const int n : some_orders)
    check("ldlh", Triangle::lower, Op::adjoint, n, n % 2 == 0 ? 2 : 19);
}

TEST_P(Indefinite, SymmetricUpper) {
  for (const int n : some_orders) check("ldlt_upper", Triangle::upper, Op::transpose, n, 1);
}

// A pair stores -1 - p at both of its steps, which is also what LAPACK stores.
TEST_P(Indefinite, PivotsAreInLapacksForm) {
  const Dense A = {{0, 1, 3}, {1, 0, 2}, {3, 2, 0}};
  check_each("ldlh", {{A, unset_indices(3)}}, [](const Problem&, const Problem& out, int) {
    EXPECT_TRUE(same(out[1], Dense{{-3}, {-3}, {2}}));
  });
  check_each("ldlt_upper", {{A, unset_indices(3)}}, [](const Problem&, const Problem& out, int) {
    EXPECT_TRUE(same(out[1], Dense{{0}, {-1}, {-1}}));
  });
}

TEST_P(Indefinite, ReportsWhatIsNotFinite) {
  Problems problems;
  for (const Real special : {reference::nan, Real{INFINITY}}) {
    for (int i = 0; i < 4; ++i) {
      for (int j = 0; j <= i; ++j)
        problems.emplace_back(Problem{Dense(4, 4, 1) - identity(4), unset_indices(4)})[0](i, j) =
            special;
    }
  }
  check_each("ldlh", problems,
             [](const Problem&, const Problem& out, int) { EXPECT_GT(integer(out[2]), 0); });
}

}  // namespace
}  // namespace harness
