// Every combination of SolveTriangular's options, which the harness has no time to compile.
#include <gtest/gtest.h>

#include <reference/generate.hpp>
#include <reference/ratios.hpp>
#include <shoal/triangular.hpp>

namespace {

using namespace reference;
using T = Kokkos::complex<double>;

template <int Rows, int Cols>
shoal::FixedMatrix<T, Rows, Cols> fixed(const Dense& A) {
  shoal::FixedMatrix<T, Rows, Cols> result{};
  for (int e = 0; e < Rows * Cols; ++e) result.entries[e] = from_value<T>(A.entries[e]);
  return result;
}

template <Op How, class... Options>
void check(Options... options) {
  constexpr bool on_right = (std::same_as<Options, shoal::Right> || ...);
  constexpr int rows = on_right ? 2 : 3;
  constexpr int cols = on_right ? 3 : 2;
  const auto half =
      (std::same_as<Options, shoal::Upper> || ...) ? Triangle::upper : Triangle::lower;
  const auto diagonal =
      (std::same_as<Options, shoal::UnitDiagonal> || ...) ? Diagonal::unit : Diagonal::stored;

  Generator generate(precision_of<T>, 3);
  const Dense stored = generate.uniform(3, 3);
  const Dense B = generate.uniform(rows, cols);
  const auto A = fixed<3, 3>(stored);
  auto solution = fixed<rows, cols>(B);
  const auto solve = [&](const auto& matrix) {
    EXPECT_EQ(shoal::SerialSolveTriangular::invoke(matrix, solution, options...), 0);
  };
  if constexpr (How == Op::plain) solve(A);
  else if constexpr (How == Op::transpose) solve(shoal::transposed(A));
  else solve(shoal::adjoint(A));

  Dense X(rows, cols);
  for (int e = 0; e < rows * cols; ++e) X.entries[e] = to_value(solution.entries[e]);
  const Op side = on_right ? Op::transpose : Op::plain;
  const Dense system = applied(side, applied(How, triangle_of(stored, half, diagonal)));
  EXPECT_LT(solve_ratio(precision_of<T>, system, applied(side, X), applied(side, B)), threshold)
      << __PRETTY_FUNCTION__;
}

template <class... Options>
void check_each_adapter(Options... options) {
  check<Op::plain>(options...);
  check<Op::transpose>(options...);
  check<Op::adjoint>(options...);
}

template <class... Options>
void check_each_triangle(Options... options) {
  check_each_adapter(options...);
  check_each_adapter(options..., shoal::upper);
}

TEST(TriangularOptions, EveryCombinationSolvesItsSystem) {
  check_each_triangle();
  check_each_triangle(shoal::right);
  check_each_triangle(shoal::unit_diagonal);
  check_each_triangle(shoal::right, shoal::unit_diagonal);
}

}  // namespace
