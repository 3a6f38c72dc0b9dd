// The serial routines and the math beneath them, in constant expressions.
#include <gtest/gtest.h>

#include <cmath>
#include <random>
#include <shoal/shoal.hpp>

namespace {

using shoal::FixedMatrix;
using shoal::FixedVector;

static_assert([] {
  FixedMatrix<double, 3, 3> A{0, 2, 1, 4, 4, 0, 2, 3, 4.5};
  FixedVector<int, 3> piv{};
  FixedVector<double, 3> b{7, 12, 21.5};
  const int status = shoal::SerialLU::invoke(A, piv);
  shoal::SerialSolveLU::invoke(A, piv, b);
  return status == 0 && piv(0) == 1 && b(0) == 1 && b(1) == 2 && b(2) == 3;
}());

static_assert([] {
  FixedMatrix<double, 2, 2> A{4, -99, 2, 17};
  FixedVector<double, 2> b{8, 36};
  const int status = shoal::SerialCholesky::invoke(A);
  shoal::SerialSolveCholesky::invoke(A, b);
  return status == 0 && A(1, 1) == 4 && A(0, 1) == -99 && b(0) == 1 && b(1) == 2;
}());

static_assert([] {
  FixedMatrix<float, 2, 2> singular{1, 2, 2, 4};
  FixedMatrix<float, 2, 2> ones{1, 1, 1, 1};
  FixedVector<float, 2> b{1, 1};
  return shoal::SerialSolve::invoke(singular, b) == 2 && shoal::SerialCholesky::invoke(ones) == 2;
}());

// Too large for a copy in registers.
static_assert([] {
  constexpr int n = 20;
  FixedMatrix<double, n, n> A{};
  FixedMatrix<double, n, 2> B{};
  for (int i = 0; i < n; ++i) {
    A(i, n - 1 - i) = 2;
    B(i, 1) = i;
  }
  return shoal::SerialSolve::invoke(A, B) == 0 && B(1, 1) == 9 && B(n - 1, 1) == 0;
}());

static_assert([] {
  FixedMatrix<double, 2, 2> A{0, 1, 1, -1};
  shoal::SerialAddRadial::invoke(-5, A);
  return A(0, 0) == 5 && A(1, 1) == -6 && shoal::SerialLUNoPivot::invoke(A) == 0 && A(1, 0) == 0.2;
}());

static_assert([] {
  FixedMatrix<double, 0, 0> A{};
  FixedVector<double, 0> b{};
  return shoal::SerialSolve::invoke(A, b) == 0;
}());

// Kokkos 4.5's complex is not a literal type.
#if KOKKOS_VERSION >= 50000
using Complex = Kokkos::complex<double>;

static_assert([] {
  FixedMatrix<Complex, 2, 2> A{Complex(4), Complex(0, 2), Complex(), Complex(5)};
  FixedVector<Complex, 2> b{Complex(2), Complex(0, 3)};
  return shoal::SerialSolveSPD::invoke(A, b, shoal::upper) == 0 && b(0) == Complex(1) &&
         b(1) == Complex(0, 1);
}());

static_assert([] {
  FixedMatrix<double, 1, 1> A{-1};
  shoal::SerialAddRadial::invoke(Complex(3, -4), A);
  return A(0, 0) == -6;
}());
#endif

static_assert(shoal::detail::abs(-2.5) == 2.5 && shoal::detail::sqrt(6.25F) == 2.5F);

template <class T>
void expect_hardware_roots() {
  using Limits = std::numeric_limits<T>;
  std::mt19937 engine(1);  // NOLINT(cert-msc*): the test must repeat
  std::uniform_real_distribution<T> fraction(0.5, 1);
  std::uniform_int_distribution exponent(Limits::min_exponent - Limits::digits,
                                         Limits::max_exponent);
  for (int trial = 0; trial < 20000; ++trial) {
    const T x = std::ldexp(fraction(engine), exponent(engine));
    ASSERT_EQ(shoal::detail::longhand_sqrt(x), std::sqrt(x)) << x;
  }
  for (const T x : {T(0), Limits::max(), Limits::infinity(), std::nextafter(T(4), T(0))}) {
    EXPECT_EQ(shoal::detail::longhand_sqrt(x), std::sqrt(x));
  }
  EXPECT_TRUE(std::isnan(shoal::detail::longhand_sqrt(T(-1))));
}

TEST(ConstantExpression, SquareRootRoundsAsTheHardwareDoes) {
  expect_hardware_roots<float>();
  expect_hardware_roots<double>();
}

}  // namespace
