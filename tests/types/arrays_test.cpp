// Operands that are not Views.
#include <Kokkos_DynRankView.hpp>
#include <array>
#include <shoal/lu.hpp>
#include <shoal/products.hpp>
#include <shoal/triangular.hpp>
#include <span>

#include "harness/shared_matrix.hpp"

namespace {

using namespace harness;
using namespace reference;
using shoal::column_major;
using shoal::one_based;
using shoal::strided_batch;
using shoal::strided_vector;

constexpr int count = 21;
constexpr double guard = -777;

// Column-major matrices with guard cells around them. Padded ones lie in no order, and the others
// evenly spaced but backward.
struct Scattered {
  int rows;
  int cols;
  int pitch;
  Shared<double*> memory{"memory", std::size_t(count * (pitch * cols + 3))};
  Shared<std::uintptr_t*> addresses{"addresses", count};
  std::vector<Dense> given{};

  Scattered(Generator& random, int m, int n, int padding) : rows(m), cols(n), pitch(m + padding) {
    Kokkos::deep_copy(memory, guard);
    for (int b = 0; b < count; ++b) {
      pointers()[b] = memory.data() +
                      (padding == 0 ? count - 1 - b : (5 * b + 3) % count) * (pitch * cols + 3) + 1;
      put(given.emplace_back(random.uniform(m, n)), pointers()[b], 1, pitch);
    }
  }

  double** pointers() const { return reinterpret_cast<double**>(addresses.data()); }
  auto all() const {
    return column_major(shoal::pointer_batch(pointers(), count), rows, cols, pitch);
  }
  Dense now(int b) const { return get(rows, cols, pointers()[b], 1, pitch); }
  bool has_guards() const {
    const auto left = std::count(memory.data(), memory.data() + memory.size(), guard);
    return left + count * rows * cols == std::ptrdiff_t(memory.size());
  }
};

auto lapack_pivots(const Shared<int**>& piv) {
  return one_based(
      strided_vector(strided_batch(piv.data(), count, int(piv.stride(0))), piv.extent_int(1)));
}

TEST(PointerBatch, FactorsGoToLapack) {
  Generator random(doubles, 1);
  const Shared<int*> info("info", count);
  for (const int n : {1, 2, 4, 9, 32, 45, 70}) {
    const Scattered A(random, n, n, n % 2);
    const Shared<int**> piv("piv", count, n);
    shoal::batch::lu(Exec{}, A.all(), lapack_pivots(piv), info);
    for (int b = 0; b < count; ++b) {
      const Dense pivots = get(n, 1, piv.data() + b * n, 1, 0) - Dense(n, 1, 1);
      ASSERT_TRUE(same(pivots, lu_factors(A.given[b]).pivots)) << n;
      EXPECT_LT(lu_ratio(doubles, A.given[b], A.now(b), pivots), threshold) << n;
    }
    EXPECT_TRUE(A.has_guards()) << n;
  }
}

TEST(PointerBatch, SolvesWithLapacksFactors) {
  Generator random(doubles, 2);
  for (const int n : {1, 3, 8, 20, 70}) {
    const Scattered A(random, n, n, 0);
    const Scattered B(random, n, 5, 2);
    const Shared<int**> piv("piv", count, n);
    Kokkos::fence();
    for (int b = 0; b < count; ++b) {
      const Factors factors = lu_factors(A.given[b]);
      put(factors.lu, A.pointers()[b], 1, n);
      put(factors.pivots + Dense(n, 1, 1), &piv(b, 0), 1, 0);
    }
    shoal::batch::solve_lu(Exec{}, A.all(), lapack_pivots(piv), B.all());
    for (int b = 0; b < count; ++b) EXPECT_TRUE(solves(A.given[b], B.now(b), B.given[b])) << n;
    EXPECT_TRUE(B.has_guards()) << n;
  }
}

TEST(PointerBatch, Multiplies) {
  Generator random(doubles, 3);
  for (const int n : {2, 3, 11, 40}) {
    const Scattered A(random, n, n + 1, 0);
    const Scattered B(random, n + 1, n, 1);
    const Scattered C(random, n, n, n % 2);
    shoal::batch::gemm(Exec{}, 2, A.all(), B.all(), 1, C.all());
    for (int b = 0; b < count; ++b)
      EXPECT_TRUE(is_near(C.now(b), 2 * (A.given[b] * B.given[b]) + C.given[b])) << n;
    EXPECT_TRUE(C.has_guards()) << n;
  }
}

TEST(PointerBatch, RejectsAShortLeadingDimension) {
  Generator random(doubles, 4);
  Scattered A(random, 4, 4, 0);
  const Shared<int**> piv("piv", count, 4);
  A.pitch = 3;
  EXPECT_THROW(shoal::batch::lu(Exec{}, A.all(), lapack_pivots(piv), Shared<int*>("info", count)),
               std::invalid_argument);
  A.pitch = 4;
  for (int b = 0; b < count; ++b) EXPECT_TRUE(same(A.now(b), A.given[b]));
}

// Each system is [2 0; 1 4] x = [2; 9], so a transposed or misplaced entry changes x = [1; 2].
struct SolveInLocalArrays {
  Shared<double**> found;

  KOKKOS_FUNCTION void operator()(int) const {
    using Solve = shoal::SerialSolveTriangular;
    const double plain[2][2] = {{2, 0}, {1, 4}};
    const Kokkos::Array<Kokkos::Array<double, 2>, 2> kokkos{{{2, 0}, {1, 4}}};
    const std::array<std::array<double, 2>, 2> standard{{{2, 0}, {1, 4}}};
    const double padded[] = {2, 1, guard, 0, 4};
    const Kokkos::mdspan<const double, Kokkos::dextents<int, 2>> span(&plain[0][0], 2, 2);
    double x[7][2] = {{2, 9}, {2, 9}, {2, 9}, {2, 9}, {2, 9}, {2, 9}, {9, 2}};
    const int status =
        Solve::invoke(plain, x[0]) + Solve::invoke(kokkos, x[1]) + Solve::invoke(standard, x[2]) +
        Solve::invoke(span, x[3]) + Solve::invoke(column_major(padded, 2, 2, 3), x[4]) +
        Solve::invoke(shoal::transposed(shoal::row_major(padded, 2, 2, 3)), x[5], shoal::upper) +
        Solve::invoke(plain, strided_vector(&x[6][1], 2, -1));
    Kokkos::kokkos_swap(x[6][0], x[6][1]);
    for (int i = 0; i < 14; ++i) found(i / 2, i % 2) = x[i / 2][i % 2] + status;
  }
};

TEST(Arrays, LocalOnesWorkInAKernel) {
  const Shared<double**> found("found", 7, 2);
  Kokkos::parallel_for(1, SolveInLocalArrays{found});
  EXPECT_TRUE(same(dense(found), Dense(7, 1, 1) * Dense{{1, 2}}));
}

TEST(Arrays, StandardContainersWorkOnTheHost) {
  const std::vector<double> entries{2, 1, 0, 4};
  std::vector<double> x{2, 9};
  std::vector<double> y{guard, 2, 9};
  const auto A = column_major(entries.data(), 2, 2);
  EXPECT_EQ(shoal::SerialSolveTriangular::invoke(A, x), 0);
  EXPECT_EQ(shoal::SerialSolveTriangular::invoke(A, std::span(y).subspan(1)), 0);
  EXPECT_EQ(x, (std::vector<double>{1, 2}));
  EXPECT_EQ(y, (std::vector<double>{guard, 1, 2}));
}

TEST(Arrays, DynRankViewTellsItsRankAtRunTime) {
  using Open = Kokkos::DynRankView<double, Kokkos::LayoutRight, Kokkos::SharedSpace>;
  Generator random(doubles, 5);
  const int n = 5;
  const Dense L = triangle_of(random.diagonally_dominant(n, n), Triangle::lower);
  const Open A("A", n, n);
  const Shared<int*> info("info", count);
  for (const Open& B : {Open("one", count, n), Open("many", count, n, 3)}) {
    const int cols = B.extent_int(2);
    const Dense given = random.uniform(n, cols);
    Kokkos::fence();
    put(L, A.data(), n, 1);
    for (int b = 0; b < count; ++b) put(given, B.data() + b * n * cols, cols, 1);
    shoal::batch::solve_triangular(Exec{}, A, B, info);
    for (int b = 0; b < count; ++b)
      EXPECT_TRUE(solves(L, get(n, cols, B.data() + b * n * cols, cols, 1), given)) << cols;
  }
  EXPECT_THROW(shoal::batch::solve_triangular(Exec{}, A, Open("wrong", count, n, 1, 1), info),
               std::invalid_argument);
}

}  // namespace
