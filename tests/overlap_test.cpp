// An operand that is written and shares memory with another is refused. Blocks of one matrix are
// not.
#include <set>
#include <shoal/helpers.hpp>
#include <shoal/mixed.hpp>
#include <shoal/products.hpp>

#include "families/common.hpp"

namespace harness {
namespace {

using Host = Kokkos::DefaultHostExecutionSpace;
template <class Data>
using View = Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::HostSpace>;
using shoal::detail::Footprint;

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const std::invalid_argument& error) {
    return error.what();
  }
  return "none";
}

TEST(Overlap, FootprintsAgreeWithAListOfTheirBytes) {
  Generator random({}, 1);
  const auto draw = [&](std::multiset<long>& bytes) {
    const long element = 1L << random.integer(0, 2);
    Footprint footprint(1000 + random.integer(0, 60), element);
    std::vector<long> starts{footprint.first};
    for (int rank = random.integer(0, 4); rank > 0; --rank) {
      const shoal::detail::Axis axis{random.integer(0, 20) == 0 ? 0 : random.integer(1, 4),
                                     random.integer(-20, 20)};
      footprint.along(axis);
      for (const long start : std::exchange(starts, {})) {
        for (long i = 0; i < axis.extent; ++i) starts.push_back(start + i * axis.stride * element);
      }
    }
    for (const long start : starts) {
      for (long e = 0; e < element; ++e) bytes.insert(start + e);
    }
    return footprint;
  };
  for (int turn = 0; turn < 20000; ++turn) {
    std::multiset<long> first;
    std::multiset<long> second;
    const Footprint a = draw(first);
    const Footprint b = draw(second);
    ASSERT_EQ(overlap(a, b),
              std::ranges::any_of(first, [&](long byte) { return second.contains(byte); }))
        << turn;
    ASSERT_EQ(overlaps_itself(a), std::ranges::adjacent_find(first) != first.end()) << turn;
  }
}

class Overlaps : public EveryType {
 protected:
  struct Case {
    std::string call;
    Problem problem;
    Numbers numbers;
    std::string message;
  };

  static std::vector<Case> cases(int n) {
    const Dense A = identity(n);
    const Dense x(n, 1, 1);
    const Dense piv(n, 1, n - 1);
    const Dense beside(n - 1, 1);
    return {
        {"gemm", {A, A, A}, {.overlapping = {0, 2}}, "C is written, and must not overlap A"},
        {"gemv", {A, x, x}, {.overlapping = {1, 2}}, "y is written, and must not overlap x"},
        {"copy_adjoint", {A, A}, {.overlapping = {0, 1}}, "B is written, and must not overlap A"},
        {"permute_rows",
         {piv, A, A},
         {.overlapping = {1, 2}},
         "B is written, and must not overlap A"},
        {"form_q", {A, x, A}, {.overlapping = {0, 2}}, "Q is written, and must not overlap A"},
        {"symmetric_eigen",
         {A, x, A},
         {.overlapping = {0, 2}},
         "A is written, and must not overlap V"},
        {"svd", {A, A, x, A}, {.overlapping = {1, 3}}, "U is written, and must not overlap Vt"},
        {"solve_tridiagonal",
         {beside, x, beside, x},
         {.overlapping = {0, 2}},
         "dl is written, and must not overlap du"},
        {"block_tridiagonal_lu",
         {x, Dense(n + 1, 1), x, Dense(n + 1, 1)},
         {.sizes = {n + 1, 1}, .overlapping = {0, 2}},
         "U[k] is written, and must not overlap L[k]"}};
  }
};

FOR_EVERY_TYPE(Overlaps);

TEST_P(Overlaps, BatchCallsNameBothOperands) {
  for (const int n : {3, 40}) {
    for (const Case& c : cases(n)) {
      const std::string refusal = refusal_of(
          [&] { run(c.call, precision, {Level::batch}, Problems(3, c.problem), c.numbers); });
      EXPECT_TRUE(refusal.ends_with(c.message)) << refusal;
    }
  }
}

TEST(Overlap, BlocksOfOneMatrixAreLegalUntilTheyMeet) {
  const View<double***> A("A", 5, 6, 6);
  Kokkos::deep_copy(A, 1);
  const auto block_at = [&](int i, int j) {
    return Kokkos::subview(A, Kokkos::ALL, std::pair(i, i + 3), std::pair(j, j + 3));
  };
  shoal::batch::axpy(Host{}, 2, block_at(0, 0), block_at(0, 3));
  shoal::batch::axpy(Host{}, 2, block_at(0, 3), block_at(3, 1));
  EXPECT_EQ(refusal_of([&] { shoal::batch::axpy(Host{}, 2, block_at(0, 0), block_at(2, 2)); }),
            "shoal::batch::axpy: y is written, and must not overlap x");
  shoal::batch::axpy(Host{}, 1, block_at(3, 1), block_at(3, 1));
  Kokkos::fence();
  EXPECT_EQ(A(4, 5, 3), 14);
  EXPECT_EQ(A(0, 2, 2), 1);
}

TEST(Overlap, AnOperandMustNotMeetItselfAnotherMatrixOrAResult) {
  const View<double*> memory("memory", 40);
  const auto vectors = [&](int first, int step) {
    return shoal::strided_vector(shoal::strided_batch(&memory(first), 4, step), 3);
  };
  const auto axpy = [](auto x, auto y) {
    return refusal_of([&] { shoal::batch::axpy(Host{}, 1, x, y); });
  };
  EXPECT_EQ(axpy(vectors(0, 0), vectors(20, 3)), "none");
  EXPECT_EQ(axpy(vectors(0, 3), vectors(20, 2)),
            "shoal::batch::axpy: y is written, and must not overlap itself");
  EXPECT_EQ(axpy(vectors(0, 3), vectors(3, 3)),
            "shoal::batch::axpy: y is written, and must not overlap x");
  EXPECT_EQ(refusal_of([&] {
              shoal::batch::norm(Host{}, vectors(0, 3), shoal::strided_vector(&memory(11), 4));
            }),
            "shoal::batch::norm: a result is written, and must not overlap A");
}

TEST(Overlap, ListsOfPointersAreComparedForEachMatrix) {
  for (const int count : {3, 5000}) {
    const View<double**> memory("memory", count, 6);
    std::vector<double*> x;
    std::vector<double*> y;
    for (int b = 0; b < count; ++b) {
      x.push_back(&memory(b, 0));
      y.push_back(&memory(b, b % 2 == 0 ? 1 : 0));
    }
    const auto axpy = [&] {
      const auto vectors = [&](auto& list) {
        return shoal::strided_vector(shoal::pointer_batch(list.data(), count), 2, 2);
      };
      return refusal_of([&] { shoal::batch::axpy(Host{}, 1, vectors(x), vectors(y)); });
    };
    EXPECT_EQ(axpy(), "none");
    y.back() = x.back() + 2;
    EXPECT_EQ(axpy(), "shoal::batch::axpy: y is written, and must not overlap x");
  }
}

TEST(Overlap, MixedSizesMayShareABuffer) {
  using Ints = std::vector<int>;
  const Ints n = {2, 1, 2};
  const shoal::SizeGroups groups(Host{}, n);
  const View<double*> buffer("buffer", 12);
  const auto axpy = [&](const Ints& x, const Ints& y) {
    return refusal_of([&] {
      shoal::batch::axpy(Host{}, 1, groups.vectors(n, x)(buffer), groups.vectors(n, y)(buffer));
    });
  };
  EXPECT_EQ(axpy({0, 4, 0}, {5, 7, 2}), "none");
  EXPECT_EQ(axpy({0, 4, 8}, {5, 9, 2}), "shoal::batch::axpy: y is written, and must not overlap x");
  EXPECT_EQ(axpy({0, 0, 0}, {5, 6, 2}),
            "shoal::batch::axpy: y is written, and must not overlap itself");
}

TEST(OverlapDeathTest, KernelCallsCatchEqualAddresses) {
  const View<double**> A("A", 3, 3);
  const View<double*> x("x", 3);
  A(1, 2) = 4;
  shoal::SerialCopy::invoke(A, A);
  shoal::SerialAxpy::invoke(1, A, A);
  EXPECT_EQ(A(1, 2), 8);
  const auto empty = shoal::row_major(A.data(), 3, 0);
  shoal::SerialGemm::invoke(1, empty, shoal::transposed(empty), 1, A);
  EXPECT_DEATH(shoal::SerialGemm::invoke(1, A, A, 0, A),
               "shoal::Gemm: C is written, and must not overlap A");
  EXPECT_DEATH(shoal::SerialCopy::invoke(shoal::transposed(A), A), "shoal::Copy: B is written");
  EXPECT_DEATH(shoal::SerialRotate::invoke(1.0, 0.0, x, x), "x is written, and must not overlap y");
}

}  // namespace
}  // namespace harness
