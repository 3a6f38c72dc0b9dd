// Vectors as elements, the macros for pointers, and the product of a whole batch.
#include <KokkosBatched_HostLevel_Gemm.hpp>
#include <KokkosBatched_Vector.hpp>
#include <KokkosBlas2_gemv.hpp>

#include "call.hpp"

namespace drop_in {
namespace {

// As a block preconditioner does it: each vector lane takes its own matrices through team calls.
template <int Length>
struct SolveInLanes {
  static constexpr int lanes = 2;
  using Element = Vector<SIMD<double>, Length>;

  Shared<Element***> A;
  Shared<Element**> x;
  Shared<Element**> y;
  Shared<int*> status;

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int n = A.extent_int(0);
    Kokkos::parallel_for(Kokkos::ThreadVectorRange(member, lanes), [&](int v) {
      const auto a = Kokkos::subview(A, Kokkos::ALL, Kokkos::ALL, v);
      const int own = LU<Member, Mode::Team, Any>::invoke(member, a);
      if (member.team_rank() == 0) status(v) = own;
      KOKKOSBATCHED_COPY_VECTOR_NO_TRANSPOSE_INTERNAL_INVOKE(Mode::Team, member, n, &y(0, v), lanes,
                                                             &x(0, v), lanes);
      KOKKOSBATCHED_TRSV_LOWER_NO_TRANSPOSE_INTERNAL_INVOKE(Mode::Team, Any, member, Diag::Unit, n,
                                                            n, 1.0, a.data(), n * lanes, lanes,
                                                            &x(0, v), lanes);
      KOKKOSBATCHED_TRSV_UPPER_NO_TRANSPOSE_INTERNAL_INVOKE(Mode::Team, Any, member, Diag::NonUnit,
                                                            n, n, 1.0, a.data(), n * lanes, lanes,
                                                            &x(0, v), lanes);
    });
  }
};

template <int Length>
void expect_lanes_solved(int n) {
  using Kernel = SolveInLanes<Length>;
  constexpr int count = Length * Kernel::lanes;
  const Kernel kernel{decltype(Kernel::A)("A", n, n, Kernel::lanes),
                      decltype(Kernel::x)("x", n, Kernel::lanes),
                      decltype(Kernel::y)("y", n, Kernel::lanes), Shared<int*>("status", 2)};
  Kokkos::fence();
  Generator random(doubles, 1);
  const Dense b = random.uniform(n, 1);
  std::vector<Dense> A;
  const auto lane_of = [](const auto& view, int s) {
    return reinterpret_cast<double*>(view.data()) + s;
  };
  for (int s = 0; s < count; ++s) {
    A.push_back(s == count - 1 ? Dense(n, n, 1) : random.diagonally_dominant(n, n));
    put(A[s], lane_of(kernel.A, s), n * count, count);
    put(b, lane_of(kernel.y, s), count, 0);
  }
  Kokkos::parallel_for(teams(1, Kernel::lanes), kernel);
  const auto solution = [&](int s) { return get(n, 1, lane_of(kernel.x, s), count, 0); };
  for (int s = 0; s < count - 1; ++s) EXPECT_TRUE(solves(A[s], solution(s), b)) << s;
  EXPECT_TRUE(all_nan(solution(count - 1)));
  EXPECT_TRUE(same(dense(kernel.status), {{0}, {2}}));
}

TEST(DropIn, EachLaneOfAVectorIsASystemOfItsOwn) {
  for (const int n : {3, 11}) {
    expect_lanes_solved<DefaultInternalVectorLength<double, Exec::memory_space>::value>(n);
    expect_lanes_solved<3>(n);
  }
}

TEST(DropIn, VectorsComputeLaneByLane) {
  Vector<SIMD<double>, 2> a(3);
  a[1] = -4;
  const auto b = (2 * a - 1) / (a * a);
  EXPECT_EQ(b[0], 5.0 / 9);
  EXPECT_EQ(b[1], -9.0 / 16);
  EXPECT_TRUE(is_any_true(a < 0) && !is_all_true(a < 0));
}

CALL(Products, KokkosBlas::TeamVectorGemv<Member, Trans::Transpose, Algo::Gemv::Unblocked>::invoke(
                   member, 1, A, x, 0, y);
     return TeamVectorGemmInternal<Any>::invoke(member, 1, 2, 2, 1.0, x.data(), 0, 1, A.data(), 2,
                                                1, 2.0, B.data(), 0, 1));

TEST(DropIn, ProductsTakeViewsOrPointers) {
  const Operands v{.A = shared_matrix({{1, 2}, {3, 4}}),
                   .B = shared_matrix({{100, 200}}),
                   .x = shared_vector({{1}, {10}}),
                   .y = shared_vector(Dense(2, 1, nan))};
  in_team<Products>(v);
  EXPECT_TRUE(same(dense(v.y), {{31}, {42}}));
  EXPECT_TRUE(same(dense(v.B), {{231, 442}}));
}

TEST(DropIn, BatchedGemmTakesTheBatchIndexLast) {
  constexpr int count = 5;
  Generator random(doubles, 2);
  const Shared<double***> A("A", 4, 3, count);
  const Shared<double***> B("B", 4, 2, count);
  const Shared<double***> C("C", 3, 2, count);
  Kokkos::fence();
  std::vector<Dense> expected;
  for (int s = 0; s < count; ++s) {
    const Dense a = random.uniform(4, 3);
    const Dense b = random.uniform(4, 2);
    put(a, A.data() + s, 3 * count, count);
    put(b, B.data() + s, 2 * count, count);
    expected.push_back(3 * (applied(Op::transpose, a) * b));
  }
  BatchedGemmHandle handle(GemmKokkosBatchedAlgos::KK_TEAMSIMD);
  BatchedGemm<Trans::Transpose, Plain, BatchLayout::Right>(&handle, 3.0, A, B, 0.0, C);
  for (int s = 0; s < count; ++s)
    EXPECT_TRUE(is_near(get(3, 2, C.data() + s, 2 * count, count), expected[s]));
}

}  // namespace
}  // namespace drop_in
