// Batch calls on matrices of different sizes.
#include <shoal/cholesky.hpp>
#include <shoal/inverse.hpp>
#include <shoal/lu.hpp>
#include <shoal/mixed.hpp>
#include <shoal/products.hpp>

#include "harness/shared_matrix.hpp"
#include "sparse/lists.hpp"

namespace harness {
namespace {

using reference::Dense;
using Ints = std::vector<int>;
constexpr double guard = -1e10;

class MixedSizes : public testing::Test {
 protected:
  static constexpr int count = 150;

  // Few enough sizes that the groups fill packs and blocks, and one for each kind of kernel.
  Ints draw(const Ints& choices) {
    Ints sizes(count);
    for (int& size : sizes) size = choices[generate.integer(0, int(choices.size()) - 1)];
    return sizes;
  }

  template <class Layout>
  static Shared<double*> filled(const Layout& layout, const std::vector<Dense>& matrices,
                                bool by_rows = true) {
    const Shared<double*> buffer("buffer", layout.span());
    Kokkos::deep_copy(buffer, guard);
    const auto offsets = on_host(layout.offsets());
    for (int b = 0; b < count; ++b) {
      const Dense& A = matrices[b];
      put(A, buffer.data() + offsets[b], by_rows ? A.cols : 1, by_rows ? 1 : A.rows);
    }
    return buffer;
  }

  template <class Layout>
  static Dense found(const Layout& layout, const Shared<double*>& buffer, int b, int m, int n) {
    return get(m, n, buffer.data() + on_host(layout.offsets())[b], n, 1);
  }

  std::vector<Dense> uniform(const Ints& rows, const Ints& cols) {
    std::vector<Dense> matrices(count);
    for (int b = 0; b < count; ++b) matrices[b] = generate.uniform(rows[b], cols[b]);
    return matrices;
  }

  reference::Generator generate{doubles, 6};
  const Ints n = draw({0, 1, 3, 3, 3, 7, 12, 12, 32, 70});
  const Ints ones = Ints(count, 1);
  const shoal::SizeGroups<Exec> groups{Exec{}, on_device(n)};
  const shoal::MixedLayout<Exec::memory_space, 2> squares = groups.row_major(n, n);
  const shoal::MixedLayout<Exec::memory_space, 1> vectors = groups.vectors(n);
  const Shared<int*> info{"info", count};
};

TEST_F(MixedSizes, FactorsAndSolvesAtGivenOffsets) {
  // Last first, with a gap after each.
  std::vector<long> offsets(count);
  for (int b = count - 2; b >= 0; --b) offsets[b] = offsets[b + 1] + n[b + 1] * n[b + 1] + 1;
  const auto layout = groups.column_major(n, n, offsets);
  auto matrices = uniform(n, n);
  const int singular = int(std::ranges::find(n, 7) - n.begin());
  for (int i = 0; i < 7; ++i) matrices[singular](i, 4) = 0;
  const auto given = uniform(n, ones);
  const auto A = filled(layout, matrices, false);
  const auto x = filled(vectors, given);
  const Shared<int**> piv("piv", count, 70);
  Kokkos::deep_copy(info, -1);

  shoal::batch::lu(Exec{}, layout(A), piv, info);
  shoal::batch::solve_lu(Exec{}, layout(A), piv, vectors(x));
  for (int b = 0; b < count; ++b) {
    EXPECT_TRUE(b == singular || solves(matrices[b], found(vectors, x, b, n[b], 1), given[b])) << b;
    Kokkos::fence();
    EXPECT_EQ(info(b), b == singular ? 5 : 0);
    EXPECT_TRUE(b == 0 || A(offsets[b] + n[b] * n[b]) == guard);
  }
}

TEST_F(MixedSizes, SolvesPositiveDefiniteSystems) {
  std::vector<Dense> matrices(count);
  for (int b = 0; b < count; ++b) matrices[b] = generate.positive_definite(2, n[b]).A;
  const auto sides = groups.row_major(n, 3);
  const auto given = uniform(n, Ints(count, 3));
  const auto A = filled(squares, matrices);
  const auto X = filled(sides, given);
  shoal::batch::cholesky(Exec{}, squares(A), info);
  shoal::batch::solve_cholesky(Exec{}, squares(A), sides(X));
  for (int b = 0; b < count; ++b)
    EXPECT_TRUE(solves(matrices[b], found(sides, X, b, n[b], 3), given[b])) << b;
}

TEST_F(MixedSizes, Inverts) {
  const auto matrices = uniform(n, n);
  const auto A = filled(squares, matrices);
  shoal::batch::inverse(Exec{}, squares(A), info);
  for (int b = 0; b < count; ++b) {
    EXPECT_LT(reference::inverse_ratio(doubles, found(squares, A, b, n[b], n[b]), matrices[b]),
              reference::threshold);
  }
}

TEST_F(MixedSizes, MultipliesRectangles) {
  const Ints m = draw({2, 9});
  const Ints k = draw({0, 4, 9});
  const shoal::SizeGroups shapes(Exec{}, m, n, k);
  const auto left = shapes.row_major(k, m);
  const auto right = shapes.row_major(k, n);
  const auto target = shapes.row_major(m, n);
  const auto As = uniform(k, m);
  const auto Bs = uniform(k, n);
  const auto xs = uniform(n, ones);
  const auto B = filled(right, Bs);
  const auto C = filled(target, uniform(m, n));
  const auto A = filled(left, As);
  const auto x = filled(shapes.vectors(n), xs);
  const auto y = filled(shapes.vectors(k), uniform(k, ones));
  shoal::batch::gemm(Exec{}, 2.0, shoal::transposed(left(A)), right(B), 0.0, target(C));
  shoal::batch::gemv(Exec{}, 1.0, right(B), shapes.vectors(n)(x), 0.0, shapes.vectors(k)(y));
  const auto results = shapes.vectors(k);
  for (int b = 0; b < count; ++b) {
    const Dense product = 2 * (applied(reference::Op::transpose, As[b]) * Bs[b]);
    EXPECT_TRUE(is_near(found(target, C, b, m[b], n[b]), product)) << b;
    EXPECT_TRUE(is_near(found(results, y, b, k[b], 1), Bs[b] * xs[b])) << b;
  }
}

TEST_F(MixedSizes, TakeAnEmptyBatch) {
  const Ints none;
  const auto layout = shoal::SizeGroups(Exec{}, none).row_major(none, none);
  EXPECT_EQ(layout.span(), 0);
  shoal::batch::inverse(Exec{}, layout(Shared<double*>()), Shared<int*>());
}

TEST_F(MixedSizes, NameWhatIsWrongAndChangeNothing) {
  const auto A = filled(squares, uniform(n, n));
  const auto before = on_host(A);
  const Shared<int**> piv("piv", count, 32);
  EXPECT_COMPLAINT("piv needs min(rows, columns) entries; A is",
                   shoal::batch::lu(Exec{}, squares(A), piv, info));
  EXPECT_COMPLAINT("the groups have 150 and an array has 3",
                   shoal::batch::inverse(Exec{}, squares(A), Shared<int*>("info", 3)));
  EXPECT_COMPLAINT(
      "one SizeGroups",
      shoal::batch::solve_lu(Exec{}, squares(A), piv, shoal::SizeGroups(Exec{}, n).vectors(n)(A)));
  EXPECT_COMPLAINT("the buffer needs", squares(Shared<double*>("short", squares.span() - 1)));
  EXPECT_COMPLAINT("differ in an extent", groups.row_major(n, draw({1, 2})));
  EXPECT_COMPLAINT("a list has 2 entries, for 150", groups.vectors(n, Ints{0, 1}));
  EXPECT_COMPLAINT("size or offset 1 is -2", shoal::SizeGroups(Exec{}, Ints{1, -2}));
  EXPECT_COMPLAINT("an extent is -1", groups.vectors(-1));
  EXPECT_EQ(on_host(A), before);
}

}  // namespace
}  // namespace harness
