// What a batch call promises besides its answers.
#include <gtest/gtest.h>

#include <shoal/lu.hpp>
#include <thread>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Matrices = Kokkos::View<float***>;

// System s is [0 2; 4 0] x = [2 (s + c), 4 c] for column c, which float solves exactly.
int wrong_answers(int count, int columns, const Exec& exec = {}) {
  const Matrices A(Kokkos::view_alloc(exec, "A"), count, 2, 2);
  const Matrices B(Kokkos::view_alloc(exec, "B"), count, 2, columns);
  const Kokkos::View<int*> info(Kokkos::view_alloc(exec, "info"), count);
  const Kokkos::RangePolicy<Exec> each_column(exec, 0, count * columns);
  Kokkos::deep_copy(exec, info, -1);
  Kokkos::parallel_for(
      each_column, KOKKOS_LAMBDA(int index) {
        const int s = index / columns;
        const int c = index % columns;
        if (c == 0) A(s, 0, 1) = 2;
        if (c == 0) A(s, 1, 0) = 4;
        B(s, 0, c) = static_cast<float>(2 * (s + c));
        B(s, 1, c) = static_cast<float>(4 * c);
      });
  shoal::batch::solve(exec, A, B, info);
  int wrong = 0;
  Kokkos::parallel_reduce(
      each_column,
      KOKKOS_LAMBDA(int index, int& sum) {
        const int s = index / columns;
        const int c = index % columns;
        sum += info(s) != 0 || B(s, 0, c) != static_cast<float>(c) ||
               B(s, 1, c) != static_cast<float>(s + c);
      },
      wrong);
  return wrong;
}

TEST(BatchCall, TakesMoreMatricesThanAGridDimension) { EXPECT_EQ(wrong_answers(300'001, 1), 0); }

TEST(BatchCall, TakesMoreRightHandSidesThanAGridDimension) {
  EXPECT_EQ(wrong_answers(1, 524'289), 0);
}

// Only its own instance orders a call after its input, and before the check.
TEST(BatchCall, RunsOnTwoInstancesAtOnce) {
  const auto instances = Kokkos::Experimental::partition_space(Exec{}, std::vector{1, 1});
  const auto solve_often = [&](int which) {
    for (int round = 0; round < 20; ++round)
      EXPECT_EQ(wrong_answers(50'000 + which, 1 + (round + which) % 3, instances[which]), 0);
  };
  const std::jthread other(solve_often, 1);
  solve_often(0);
}

TEST(BatchCall, TakesAnEmptyBatch) {
  const Matrices B("B", 3, 2, 1);
  Kokkos::deep_copy(B, 5.0F);
  shoal::batch::solve(Exec{}, Matrices("A", 0, 2, 2), Matrices(B.data(), 0, 2, 1),
                      Kokkos::View<int*>("info", 0));
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, B);
  EXPECT_EQ(std::count(host.data(), host.data() + 6, 5.0F), 6);
}

// The pages between the two matrices are never touched, so the host does not have to supply them.
TEST(BatchCall, ReachesOffsetsPastFourBillionElements) {
  constexpr std::size_t step = (std::size_t{1} << 32) + 5;
  void* memory = nullptr;
  try {
    memory = Kokkos::kokkos_malloc((step + 4) * sizeof(float));
  } catch (const std::exception&) {
    GTEST_SKIP() << "needs 16 GiB of address space";
  }
  const Kokkos::View<float***, Kokkos::LayoutStride> A(static_cast<float*>(memory),
                                                       Kokkos::LayoutStride(2, step, 2, 2, 2, 1));
  const Matrices B("B", 2, 2, 1);
  const Kokkos::View<int*> info("info", 2);
  Kokkos::deep_copy(B, 8.0F);
  for (int s = 0; s < 2; ++s) {
    const float diagonal = s == 0 ? 2 : 4;
    float entries[] = {diagonal, 0, 0, diagonal};
    Kokkos::deep_copy(Kokkos::View<float*>(A.data() + s * step, 4),
                      Kokkos::View<float*, Kokkos::HostSpace>(entries, 4));
  }
  shoal::batch::solve(Exec{}, A, B, info);
  const auto x = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, B);
  Kokkos::kokkos_free(memory);
  EXPECT_EQ(x(0, 1, 0), 4);
  EXPECT_EQ(x(1, 1, 0), 2);
}

#if defined(SHOAL_HAS_WARPS)
// Matrix s reverses a vector and doubles it, and its right-hand side tells it from the others.
template <class Layout>
std::int64_t wrong_past_four_billion_elements(int n) {
  const std::int64_t count = (std::int64_t{1} << 32) / (n * n) + 1000;
  const Kokkos::View<float***, Layout> A("A", count, n, n);
  const Kokkos::View<float***, Layout> B("B", count, n, 1);
  const Kokkos::View<int*> info("info", count);
  const Kokkos::RangePolicy<Exec, Kokkos::IndexType<std::int64_t>> each_row(0, count * n);
  Kokkos::parallel_for(
      each_row, KOKKOS_LAMBDA(std::int64_t row) {
        A(row / n, row % n, n - 1 - row % n) = 2;
        B(row / n, row % n, 0) = static_cast<float>(2 * (row % 1'000'003));
        info(row / n) = -1;
      });
  shoal::batch::solve(Exec{}, A, B, info);
  std::int64_t wrong = 0;
  Kokkos::parallel_reduce(
      each_row,
      KOKKOS_LAMBDA(std::int64_t row, std::int64_t& sum) {
        sum += info(row / n) != 0 ||
               B(row / n, n - 1 - row % n, 0) != static_cast<float>(row % 1'000'003);
      },
      wrong);
  return wrong;
}

// At order 1 the count itself is past 2^32. The other orders reach each kind of kernel.
TEST(BatchCall, SolvesABatchOfFourBillionElements) {
  try {
    const Kokkos::View<char*> room(Kokkos::view_alloc(Kokkos::WithoutInitializing, "room"),
                                   std::size_t{49} << 30);
  } catch (const std::exception&) {
    GTEST_SKIP() << "needs 49 GiB";
  }
  for (const int n : {1, 3, 20, 70, 600}) {
    EXPECT_EQ(wrong_past_four_billion_elements<Kokkos::LayoutRight>(n), 0) << n;
    EXPECT_EQ(wrong_past_four_billion_elements<Kokkos::LayoutLeft>(n), 0) << n;
  }
}
#endif

std::vector<std::string> events;

TEST(BatchCall, IsLabelledAndNeitherFencesNorAllocates) {
#if defined(KOKKOS_ENABLE_SYCL)
  GTEST_SKIP() << "Kokkos itself waits and allocates when it launches a SYCL kernel";
#endif
  namespace tools = Kokkos::Tools::Experimental;
  for (const int n : {3, 70}) {
    const Matrices A("A", 10, n, n);
    const Matrices B("B", 10, n, 2);
    const Kokkos::View<int*> info("info", 10);
    events.clear();
    tools::set_begin_parallel_for_callback(
        [](const char* name, std::uint32_t, std::uint64_t*) { events.emplace_back(name); });
    tools::set_begin_fence_callback([](const char* name, std::uint32_t, std::uint64_t*) {
      // Kokkos fences around each kernel while a tool is listening.
      if (!std::string(name).starts_with("Kokkos::Tools")) events.emplace_back(name);
    });
    tools::set_allocate_data_callback(
        [](Kokkos::Tools::SpaceHandle, const char* name, const void*, std::uint64_t bytes) {
          if (bytes > 0) events.emplace_back(name);
        });
    shoal::batch::solve(Exec{}, A, B, info);
    tools::set_callbacks({});
    EXPECT_EQ(events, std::vector<std::string>{"shoal::batch::solve"});
  }
}

TEST(BatchCall, RunsOnTheHostOfAnyBuild) {
  const Kokkos::View<float***, Kokkos::HostSpace> A("A", 1, 1, 1);
  const Kokkos::View<float***, Kokkos::HostSpace> B("B", 1, 1, 1);
  const Kokkos::View<int*, Kokkos::HostSpace> info("info", 1);
  A(0, 0, 0) = 4;
  B(0, 0, 0) = 2;
  shoal::batch::solve(Kokkos::DefaultHostExecutionSpace{}, A, B, info);
  Kokkos::fence();
  EXPECT_EQ(B(0, 0, 0), 0.5F);
}

}  // namespace
