// Solves a million random 8 x 8 systems with one call, and checks every answer.
#include <Kokkos_Core.hpp>
#include <Kokkos_Random.hpp>
#include <cstdio>
#include <limits>
#include <shoal/lu.hpp>

namespace {

constexpr int count = 1'000'000;
constexpr int n = 8;

using Exec = Kokkos::DefaultExecutionSpace;
using Matrices = Kokkos::View<double***>;
using Vectors = Kokkos::View<double**>;

// LAPACK's measure: |b - A x| / (|A| |x| eps) in the 1-norm. A sound solver stays under 30.
double worst_residual_ratio(const Matrices& A, const Vectors& x, const Vectors& b,
                            const Kokkos::View<int*>& info) {
  constexpr double eps = std::numeric_limits<double>::epsilon() / 2;
  constexpr double failed = std::numeric_limits<double>::infinity();
  double worst = 0;
  Kokkos::parallel_reduce(
      "residual", count,
      KOKKOS_LAMBDA(int s, double& largest) {
        double residual = 0;
        double norm_A = 0;
        double norm_x = 0;
        for (int i = 0; i < n; ++i) {
          double difference = b(s, i);
          double column_sum = 0;
          for (int j = 0; j < n; ++j) {
            difference -= A(s, i, j) * x(s, j);
            column_sum += Kokkos::abs(A(s, j, i));
          }
          residual += Kokkos::abs(difference);
          norm_A = Kokkos::max(norm_A, column_sum);
          norm_x += Kokkos::abs(x(s, i));
        }
        const double ratio = residual / norm_A / norm_x / eps;
        largest = Kokkos::max(largest, info(s) == 0 && ratio >= 0 ? ratio : +failed);
      },
      Kokkos::Max<double>(worst));
  return worst;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Exec exec;

  const Matrices original("original", count, n, n);
  const Vectors b("b", count, n);
  const Kokkos::Random_XorShift64_Pool<Exec> random(2027);
  Kokkos::fill_random(original, random, -1.0, 1.0);
  Kokkos::fill_random(b, random, -1.0, 1.0);

  const Matrices A("A", count, n, n);
  const Vectors x("x", count, n);
  const Kokkos::View<int*> info("info", count);
  double seconds = 0;
  for (int pass = 0; pass < 2; ++pass) {  // The first pass warms up.
    Kokkos::deep_copy(A, original);
    Kokkos::deep_copy(x, b);
    const Kokkos::Timer timer;
    shoal::batch::solve(exec, A, x, info);
    exec.fence();
    seconds = timer.seconds();
  }

  const double ratio = worst_residual_ratio(original, x, b, info);
  std::printf("Solved %d systems of order %d in %.1f ms\n", count, n, seconds * 1e3);
  std::printf("  backend         %s, %d threads\n", Exec::name(), exec.concurrency());
  std::printf("  host SIMD width %d doubles\n", shoal::simd_width<double>);
  std::printf("  throughput      %.1f million systems per second\n", count / seconds / 1e6);
  std::printf("  worst residual  %.2f (LAPACK's ratio; its tests allow 30)\n", ratio);
  return ratio < 30 ? 0 : 1;
}
