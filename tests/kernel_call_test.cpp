// Calls as they appear in users' kernels: chained, with mixed sizes, and with literal sizes.
#include <gtest/gtest.h>

#include <shoal/shoal.hpp>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Policy = Kokkos::TeamPolicy<Exec>;
using Member = Policy::member_type;
using Errors = Kokkos::View<double*>;
template <class Data, class Layout = Kokkos::LayoutRight>
using Unmanaged = Kokkos::View<Data, Layout, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;
template <class Data>
using Scratch =
    Kokkos::View<Data, Exec::scratch_memory_space, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

constexpr int count = 37;

// Its large entries lie on the antidiagonal, so it needs pivoting. The solution is 1, 2, 3...
template <class Matrix, class Vector>
KOKKOS_FUNCTION void set_row(int n, int i, Matrix& A, Vector& b) {
  b(i) = 0;
  for (int j = 0; j < n; ++j) {
    A(i, j) = i + j == n - 1 ? 2 * n : (i + 2 * j) % 3 - 1;
    b(i) += A(i, j) * (j + 1);
  }
}

template <class Vector>
KOKKOS_FUNCTION double error_in(int n, const Vector& x, int status) {
  double error = status;
  for (int i = 0; i < n; ++i) error += Kokkos::abs(x(i) - (i + 1));
  return error;
}

template <class Policy, class Kernel>
void expect_solved(const Policy& policy, Kernel kernel) {
  kernel.errors = Errors("errors", count);
  Kokkos::deep_copy(kernel.errors, 1.0);
  Kokkos::parallel_for(policy, kernel);
  const auto errors = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, kernel.errors);
  for (int b = 0; b < count; ++b) EXPECT_LT(errors(b), 1e-11) << b;
}

// Team b has order b. No barrier stands between the calls.
struct Chain {
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int n = member.league_rank();
    const Scratch<double**> A(member.team_scratch(0), n, n);
    const Scratch<double*> x(member.team_scratch(0), n);
    const Scratch<long*> piv(member.team_scratch(0), n + 1);
    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, n), [&](int i) { set_row(n, i, A, x); });
    shoal::TeamAddRadial<Member>::invoke(member, 0, A);
    const int status = shoal::TeamLU<Member>::invoke(member, A, piv);
    shoal::TeamVectorSolveLU<Member>::invoke(member, A, piv, x);
    errors(n) = error_in(n, x, status);
    member.team_barrier();
  }
};

TEST(KernelCall, TeamsOfMixedSizesChainWithoutBarriers) {
  const int threads = std::min(5, Exec{}.concurrency());
  for (Policy policy : {Policy(count, Kokkos::AUTO, Kokkos::AUTO), Policy(count, threads, 8),
                        shoal::team_policy(Exec{}, count, count),
                        shoal::team_vector_policy(Exec{}, count, count)}) {
    expect_solved(policy.set_scratch_size(0, Kokkos::PerTeam(8 * count * (count + 4))), Chain{});
  }
}

// Each thread has an order of its own, so the lanes of a warp part ways.
struct MixedVectors {
  Kokkos::View<double**, Kokkos::LayoutRight> memory;
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int n = member.league_rank() * member.team_size() + member.team_rank();
    if (n >= count) return;
    const Unmanaged<double*> x(&memory(n, 0), n);
    const Unmanaged<double**, Kokkos::LayoutLeft> A(&memory(n, n), n, n);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, n), [&](int i) { set_row(n, i, A, x); });
    errors(n) = error_in(n, x, shoal::VectorSolve<Member>::invoke(member, A, x));
  }
};

TEST(KernelCall, VectorPolicyCoversEveryMatrix) {
  expect_solved(
      shoal::vector_policy(Exec{}, count, 6),
      MixedVectors{Kokkos::View<double**, Kokkos::LayoutRight>("memory", count, count * count)});
}

// The vectors of a warp have the same order, and layouts that differ.
template <int n>
struct MixedLayouts {
  Kokkos::View<double**, Kokkos::LayoutRight> memory;
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int b = member.league_rank() * member.team_size() + member.team_rank();
    if (b >= count) return;
    const Unmanaged<double*> x(&memory(b, 0), n);
    const Unmanaged<double**, Kokkos::LayoutStride> A(
        &memory(b, n), Kokkos::LayoutStride(n, b % 2 == 0 ? n : 1, n, b % 2 == 0 ? 1 : n));
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, n), [&](int i) { set_row(n, i, A, x); });
    errors(b) = error_in(n, x, shoal::VectorSolve<Member>::invoke(member, A, x));
  }
};

TEST(KernelCall, VectorsMayDifferInLayout) {
  const Kokkos::View<double**, Kokkos::LayoutRight> memory("memory", count, 14 * 15);
  expect_solved(shoal::vector_policy(Exec{}, count, 11), MixedLayouts<11>{memory});
  // Above order 12, a GPU's lanes load a row-major matrix together.
  expect_solved(shoal::vector_policy(Exec{}, count, 14), MixedLayouts<14>{memory});
}

// The lanes' stack arrays have equal addresses and are different matrices.
struct LanesOnTheirStacks {
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, 4), [&](int lane) {
      shoal::FixedMatrix<double, 4, 4> A{};
      shoal::FixedVector<double, 4> x{};
      for (int i = 0; i < 4; ++i) set_row(4, i, A, x);
      const double error = error_in(4, x, shoal::TeamSolve<Member>::invoke(member, A, x));
      if (lane == member.league_rank() % 4) errors(member.league_rank()) = error;
    });
  }
};

TEST(KernelCall, EachLaneMayPassAMatrixOnItsStack) {
  expect_solved(Policy(count, 1, 4), LanesOnTheirStacks{});
}

template <int N>
struct LiteralSize {
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(int b) const {
    double memory[N * (N + 1)];
    const Unmanaged<double*> x(memory, N);
    const Unmanaged<double**> A(memory + N, N, N);
    for (int i = 0; i < N; ++i) set_row(N, i, A, x);
    errors(b) = error_in(N, x, shoal::SerialSolve::invoke(A, x));
  }
};

TEST(KernelCall, RunTimeExtentsTakeALiteralSize) {
  expect_solved(count, LiteralSize<3>{});
  expect_solved(count, LiteralSize<12>{});
}

// Static extents and strides, above the orders that the harness compiles them for.
template <int N, class Layout>
struct StaticSize {
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const Kokkos::View<double[N][N], Layout, Exec::scratch_memory_space,
                       Kokkos::MemoryTraits<Kokkos::Unmanaged>>
        A(member.team_scratch(0));
    const Scratch<double[N]> x(member.team_scratch(0));
    Kokkos::parallel_for(Kokkos::TeamVectorRange(member, N), [&](int i) { set_row(N, i, A, x); });
    const int status = shoal::VectorSolve<Member>::invoke(member, A, x);
    errors(member.league_rank()) = error_in(N, x, status);
  }
};

TEST(KernelCall, LargerStaticSizesSolve) {
  const auto policy = Policy(count, 1, 32).set_scratch_size(0, Kokkos::PerTeam(4096));
  expect_solved(policy, StaticSize<11, Kokkos::LayoutLeft>{});
  expect_solved(policy, StaticSize<18, Kokkos::LayoutRight>{});
}

// The tag constants must be usable in device code.
struct FixedTypes {
  Errors errors = {};

  KOKKOS_FUNCTION void operator()(int b) const {
    shoal::FixedMatrix<double, 2, 2> A{4, 2, -99, 17};
    shoal::FixedVector<double, 2> x{8, 36};
    int status = shoal::SerialCholesky::invoke(A, shoal::upper);
    status += shoal::SerialSolveTriangular::invoke(shoal::transposed(A), x, shoal::upper);
    status += shoal::SerialSolveTriangular::invoke(A, x, shoal::left, shoal::upper);
    errors(b) = error_in(2, x, status);
  }
};

TEST(KernelCall, FixedMatricesAndOptionsWork) { expect_solved(count, FixedTypes{}); }

}  // namespace
