// This file is compiled and linked with -ffast-math, under which a compiler may assume that no
// number is NaN or infinite. So it makes and recognizes those by their bits.
#include <gtest/gtest.h>

#include <bit>
#include <cstring>
#include <shoal/shoal.hpp>

namespace {

using Exec = Kokkos::DefaultHostExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
using Matrices = Kokkos::View<double***, Kokkos::HostSpace>;
using Vectors = Kokkos::View<double**, Kokkos::HostSpace>;
using Kokkos::ALL;

constexpr std::uint64_t infinity = 0x7ffULL << 52;
constexpr std::uint64_t not_a_number = 0xfffULL << 51;

bool holds_nan(const double& x) {
  const volatile auto bits = std::bit_cast<std::uint64_t>(x);
  return (bits << 1) > (infinity << 1);
}

// Matrix 0 is sound and matrix 1 is singular. Each of the others has NaN or infinity at another
// place of its lower triangle.
struct Batch {
  int n;
  int spacing = n / 8 + 1;
  int places = (n - 1) / spacing + 1;
  int count = 2 + places * (places + 1);
  Matrices A{"A", count, n, n};
  Vectors x{"x", count, n};
  Kokkos::View<int**, Kokkos::HostSpace> piv{"piv", count, n};
  Kokkos::View<int*, Kokkos::HostSpace> info{"info", count};

  explicit Batch(int order) : n(order) {
    Kokkos::deep_copy(A, 1);
    Kokkos::deep_copy(x, 1);
    int next = 2;
    for (int i = 0; i < n; ++i) {
      for (int b = 0; b < count; ++b) A(b, i, i) = 2 * n;
      A(1, i, n / 2) = A(1, n / 2, i) = 0;
    }
    for (int i = 0; i < n; i += spacing) {
      for (int j = 0; j <= i; j += spacing) {
        for (const std::uint64_t bits : {not_a_number, infinity})
          std::memcpy(&A(next++, i, j), &bits, sizeof bits);
      }
    }
  }

  auto matrix(int b) const { return Kokkos::subview(A, b, ALL, ALL); }
  auto vector(int b) const { return Kokkos::subview(x, b, ALL); }
};

enum class Promise { status, status_and_nan, status_if_not_finite };

template <class Call>
void expect_reports(Promise promise, const Call& call) {
  for (const int n : {1, 2, 3, 4, 7, 12, 20, 67}) {
    const Batch batch(n);
    call(batch);
    Kokkos::fence();
    for (int b = 0; b < batch.count; ++b) {
      const bool fails = b > (promise == Promise::status_if_not_finite ? 1 : 0);
      ASSERT_EQ(batch.info(b) > 0, fails) << "order " << n << ", matrix " << b;
      if (promise != Promise::status) {
        ASSERT_EQ(holds_nan(batch.x(b, n - 1)), fails) << "order " << n << ", matrix " << b;
      }
    }
  }
}

template <class Invoke>
void expect_serial_reports(Promise promise, const Invoke& invoke) {
  expect_reports(promise, [&](const Batch& v) {
    for (int b = 0; b < v.count; ++b) v.info(b) = invoke(v, b);
  });
}

TEST(FastMath, Solve) {
  expect_reports(Promise::status_and_nan,
                 [](const Batch& v) { shoal::batch::solve(Exec{}, v.A, v.x, v.info); });
  expect_serial_reports(Promise::status_and_nan, [](const Batch& v, int b) {
    return shoal::SerialSolve::invoke(v.matrix(b), v.vector(b));
  });
  expect_reports(Promise::status_and_nan, [](const Batch& v) {
    const Kokkos::TeamPolicy<Exec> policy(v.count, std::min(2, Exec{}.concurrency()));
    Kokkos::parallel_for(policy, [&](const Member& member) {
      const int b = member.league_rank();
      const int status = shoal::TeamSolve<Member>::invoke(member, v.matrix(b), v.vector(b));
      if (member.team_rank() == 0) v.info(b) = status;
    });
  });
}

TEST(FastMath, Cholesky) {
  expect_reports(Promise::status,
                 [](const Batch& v) { shoal::batch::cholesky(Exec{}, v.A, v.info); });
}

TEST(FastMath, Indefinite) {
  expect_serial_reports(Promise::status, [](const Batch& v, int b) {
    return shoal::SerialLDLT::invoke(v.matrix(b), Kokkos::subview(v.piv, b, ALL));
  });
}

TEST(FastMath, Spectra) {
  expect_reports(Promise::status_if_not_finite,
                 [](const Batch& v) { shoal::batch::symmetric_eigen(Exec{}, v.A, v.x, v.info); });
}

}  // namespace
