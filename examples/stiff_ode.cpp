// Robertson's stiff chemical kinetics in many cells. Each thread takes backward Euler steps, with
// a Newton iteration whose Jacobian lives in registers.
#include <Kokkos_Core.hpp>
#include <cstdio>
#include <shoal/lu.hpp>

namespace {

using State = shoal::FixedVector<double, 3>;

struct Reactions {
  double slow;
  double medium = 1e4;
  double fast = 3e7;

  KOKKOS_FUNCTION State rate(const State& y) const {
    const double first = slow * y(0) - medium * y(1) * y(2);
    const double second = fast * y(1) * y(1);
    return {-first, first - second, second};
  }

  // I - h J
  KOKKOS_FUNCTION shoal::FixedMatrix<double, 3, 3> newton_matrix(const State& y, double h) const {
    const double a = h * slow;
    const double b = h * medium * y(2);
    const double c = h * medium * y(1);
    const double d = 2 * h * fast * y(1);
    return {1 + a, -b, -c, -a, 1 + b + d, c, 0, -d, 1};
  }
};

// Returns false if the matrix is singular or the iteration does not converge.
KOKKOS_INLINE_FUNCTION bool take_step(const Reactions& reactions, double h, State& y) {
  const State start = y;
  for (int iteration = 0; iteration < 20; ++iteration) {
    State change = reactions.rate(y);
    for (int i = 0; i < 3; ++i) change(i) = start(i) + h * change(i) - y(i);
    auto matrix = reactions.newton_matrix(y, h);
    if (shoal::SerialSolve::invoke(matrix, change) != 0) return false;

    bool converged = true;
    for (int i = 0; i < 3; ++i) {
      y(i) += change(i);
      converged = converged && Kokkos::abs(change(i)) <= 1e-10 * Kokkos::abs(y(i));
    }
    if (converged) return true;
  }
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const int cells = 100 * Kokkos::max(Kokkos::DefaultExecutionSpace{}.concurrency() / 100, 10);
  const Kokkos::View<double*> remaining("remaining", cells);

  int failures = 0;
  const Kokkos::Timer timer;
  Kokkos::parallel_reduce(
      "integrate", cells,
      KOKKOS_LAMBDA(int cell, int& failed) {
        const Reactions reactions{0.04 * (1 + 1.0 * cell / cells)};
        State y{1, 0, 0};
        for (double t = 0; t < 40;) {
          const double h = Kokkos::min(1e-5 + t / 50, 40 - t);
          if (!take_step(reactions, h, y)) ++failed;
          t += h;
        }
        if (!(Kokkos::abs(y(0) + y(1) + y(2) - 1) < 1e-12)) ++failed;
        remaining(cell) = y(0);
      },
      failures);
  const double seconds = timer.seconds();

  // Cell 0 has the classic rates, for which the first species falls to 0.7158 by t = 40.
  double first_cell = 0;
  Kokkos::deep_copy(first_cell, Kokkos::subview(remaining, 0));
  std::printf("%d cells in %.1f ms, %d failures; y1(40) = %.4f\n", cells, seconds * 1e3, failures,
              first_cell);
  return failures == 0 && Kokkos::abs(first_cell - 0.7158) < 2e-3 ? 0 : 1;
}
