// What a batch call promises besides its answers.
#include <gtest/gtest.h>

#include <shoal/lu.hpp>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Matrices = Kokkos::View<float***>;

// System s is [0 2; 4 0] x = [2 (s + c), 4 c] for column c, which float solves exactly.
int wrong_answers(int count, int columns) {
  const Matrices A("A", count, 2, 2);
  const Matrices B("B", count, 2, columns);
  const Kokkos::View<int*> info("info", count);
  Kokkos::deep_copy(info, -1);
  Kokkos::parallel_for(
      count * columns, KOKKOS_LAMBDA(int index) {
        const int s = index / columns;
        const int c = index % columns;
        if (c == 0) A(s, 0, 1) = 2;
        if (c == 0) A(s, 1, 0) = 4;
        B(s, 0, c) = static_cast<float>(2 * (s + c));
        B(s, 1, c) = static_cast<float>(4 * c);
      });
  shoal::batch::solve(Exec{}, A, B, info);
  int wrong = 0;
  Kokkos::parallel_reduce(
      count * columns,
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

std::vector<std::string> events;

TEST(BatchCall, IsLabelledAndNeitherFencesNorAllocates) {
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
