// Packed batches, in batch calls and in kernels, judged by the same ratios as Views.
#include <shoal/shoal.hpp>

#include "harness/systems.hpp"

namespace harness {
namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
using Statuses = Kokkos::View<int*>;
constexpr int width = shoal::PackedMatrices<double>::width;

template <class T>
Kokkos::View<T***> view_of(const std::vector<Dense>& matrices) {
  Kokkos::View<T***> view("plain", matrices.size(), matrices[0].rows, matrices[0].cols);
  const auto host = Kokkos::create_mirror_view(view);
  for (std::size_t b = 0; b < matrices.size(); ++b) {
    for (int i = 0; i < matrices[b].rows; ++i) {
      for (int j = 0; j < matrices[b].cols; ++j)
        host(b, i, j) = reference::from_value<T>(matrices[b](i, j));
    }
  }
  Kokkos::deep_copy(view, host);
  return view;
}

template <class Packed, class View>
auto like_batch(const View& view) {
  if constexpr (Packed::view_type::rank() == 3) return view;
  else return Kokkos::subview(view, Kokkos::ALL, Kokkos::ALL, 0);
}

template <class Packed>
void pack(const std::vector<Dense>& matrices, const Packed& packed) {
  shoal::batch::pack(Exec{}, like_batch<Packed>(view_of<typename Packed::plain_type>(matrices)),
                     packed);
}

template <class Packed>
std::vector<Dense> unpacked(const Packed& packed) {
  const int rows = packed.view().extent_int(1);
  const int cols =
      Packed::view_type::rank() == 3 ? packed.view().extent_int(Packed::view_type::rank() - 1) : 1;
  std::vector<Dense> matrices(packed.count(), Dense(rows, cols));
  const auto view = view_of<typename Packed::plain_type>(matrices);
  shoal::batch::unpack(Exec{}, packed, like_batch<Packed>(view));
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, view);
  for (std::size_t b = 0; b < matrices.size(); ++b) {
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < cols; ++j) matrices[b](i, j) = reference::to_value(host(b, i, j));
    }
  }
  return matrices;
}

std::vector<int> on_host(const Statuses& info) {
  const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, info);
  return {host.data(), host.data() + host.size()};
}

struct TeamFactors {
  shoal::PackedMatrices<double> A;
  shoal::PackedPivots<double> piv;
  Statuses info;

  KOKKOS_FUNCTION void operator()(const Member& member) const {
    const int g = member.league_rank();
    const auto status = shoal::TeamLU<Member>::invoke(member, A.group(g), piv.group(g));
    for (int l = 0; l < A.lanes(g); ++l) info(g * width + l) = shoal::lane(status, l);
  }
};

TEST(Packed, LUKeepsEachMatrixsPivotsAndStatus) {
  constexpr Precision precision = reference::precision_of<double>;
  reference::Generator generate{precision, 7};
  const Variant variant{Routine::lu};
  for (const auto& [m, n] : {std::pair{3, 3}, {7, 7}, {21, 21}, {19, 6}}) {
    for (const bool by_teams : {false, true}) {
      const auto matrices = lapack_types(variant, generate, m, n);
      const auto count = std::ssize(matrices);
      const TeamFactors packed{{"A", count, m, n}, {"piv", count, n}, Statuses("info", count)};
      const Batch input = factor_input(variant, precision, matrices);
      pack(input.A, packed.A);
      const Kokkos::TeamPolicy<Exec> teams(static_cast<int>(packed.A.groups()), team_size_up_to(3));
      if (by_teams) Kokkos::parallel_for(teams, packed);
      else shoal::batch::lu(Exec{}, packed.A, packed.piv, packed.info);
      check_factors(
          variant, precision, input, matrices,
          {.A = unpacked(packed.A), .piv = unpacked(packed.piv), .status = on_host(packed.info)});
    }
  }
}

TEST(Packed, SolvesTakePackedPivotsAndComplexElements) {
  using T = Kokkos::complex<float>;
  constexpr Precision precision = reference::precision_of<T>;
  reference::Generator generate{precision, 7};
  const Variant variant{.routine = Routine::solve_lu, .vector = true, .op = Op::adjoint};
  for (const int n : {2, 5, 13}) {
    const Systems systems(variant, precision, generate, lapack_types(variant, generate, n, n), 1);
    Batch batch = systems.input();
    const auto count = std::ssize(batch.A);
    const shoal::PackedMatrices<T> A("A", count, n, n);
    const shoal::PackedPivots<T> piv("piv", count, n);
    const shoal::PackedVectors<T> x("x", count, n);
    pack(batch.A, A);
    pack(batch.piv, piv);
    pack(batch.B, x);
    shoal::batch::solve_lu(Exec{}, shoal::adjoint(A), piv, x);
    batch.B = unpacked(x);
    batch.status.assign(count, 0);
    systems.check(batch);
  }
}

TEST(Packed, TriangularSolvesTakeManyRightHandSides) {
  constexpr Precision precision = reference::precision_of<double>;
  reference::Generator generate{precision, 7};
  const Variant variant{
      .routine = Routine::solve_triangular, .triangle = Triangle::upper, .on_right = true};
  // Rows of 16 packs are padded.
  constexpr int n = 16;
  const Systems systems(variant, precision, generate, lapack_types(variant, generate, n, n), 3);
  const Batch& batch = systems.input();
  const auto count = std::ssize(batch.A);
  const shoal::PackedMatrices<double> A("A", count, n, n);
  const shoal::PackedMatrices<double> B("B", count, 3, n);
  const Statuses info("info", count);
  pack(batch.A, A);
  pack(batch.B, B);
  shoal::batch::solve_triangular(Exec{}, A, B, info, shoal::upper, shoal::right);
  systems.check({.A = unpacked(A), .B = unpacked(B), .status = on_host(info)});
}

// System b is (b - 2) x = 6, with b - 2 built by a shift and by arithmetic on the whole group.
struct BuiltInKernel {
  shoal::PackedMatrices<double> A;
  shoal::PackedVectors<double> x;
  Statuses info;

  KOKKOS_FUNCTION void operator()(int g) const {
    const auto a = A.group(g);
    const auto y = x.group(g);
    for (int l = 0; l < A.lanes(g); ++l) shoal::set_lane(a(0, 0), l, g * width + l);
    shoal::SerialAddRadial::invoke(1, a);
    a(0, 0) -= 3;
    y(0) = 6;
    const auto status = shoal::SerialSolveSPD::invoke(a, y);
    for (int l = 0; l < A.lanes(g); ++l) info(g * width + l) = shoal::lane(status, l);
  }
};

TEST(Packed, KernelsBuildAndSolveGroups) {
  constexpr int count = 19;
  const BuiltInKernel kernel{{"A", count, 1, 1}, {"x", count, 1}, Statuses("info", count)};
  Kokkos::parallel_for(kernel.A.groups(), kernel);
  const auto x = unpacked(kernel.x);
  const auto status = on_host(kernel.info);
  for (int b = 0; b < count; ++b) {
    EXPECT_EQ(status[b], b <= 2 ? 1 : 0);
    if (b <= 2) EXPECT_TRUE(all_nan(x[b]));
    else EXPECT_NEAR(static_cast<double>(x[b](0).real()), 6.0 / (b - 2), 1e-14);
  }
}

TEST(Packed, ComplexLanesAreIndependent) {
  using Vectors = shoal::PackedVectors<Kokkos::complex<double>>;
  Vectors::value_type entry{};
  for (int l = 0; l < Vectors::width; ++l)
    shoal::set_lane(entry, l, Kokkos::complex<double>(l, -l));
  for (int l = 0; l < Vectors::width; ++l)
    EXPECT_EQ(shoal::lane(entry, l), Kokkos::complex<double>(l, -l));
}

TEST(Packed, MismatchedExtentsAreNamed) {
  const shoal::PackedMatrices<double> A("A", 5, 3, 3);
  try {
    shoal::batch::pack(Exec{}, Kokkos::View<double***>("plain", 6, 3, 3), A);
    FAIL();
  } catch (const std::invalid_argument& error) {
    EXPECT_STREQ(error.what(),
                 "shoal::batch::pack: the View is 6 of 3 x 3, and the packed batch is 5 of 3 x 3");
  }
  EXPECT_THROW(
      shoal::batch::lu(Exec{}, A, shoal::PackedPivots<double>("piv", 6, 3), Statuses("info", 5)),
      std::invalid_argument);
  EXPECT_THROW(shoal::PackedVectors<double>("x", -1, 3), std::invalid_argument);
}

}  // namespace
}  // namespace harness
