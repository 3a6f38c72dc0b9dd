// From unsorted triplets to a solution: assembles a sparse matrix, factors its diagonal blocks, and
// runs conjugate gradients with and without them as the preconditioner.
#include <Kokkos_Core.hpp>
#include <algorithm>
#include <cstdio>
#include <random>
#include <shoal/cholesky.hpp>
#include <shoal/mixed.hpp>
#include <shoal/sparse.hpp>
#include <vector>

namespace {

constexpr int side = 48;
constexpr double tolerance = 1e-10;
constexpr int most_iterations = 5000;

using Exec = Kokkos::DefaultExecutionSpace;
using Vector = Kokkos::View<double*>;
using Matrix = shoal::sparse::Csr<int, int, double, Exec::memory_space>;

struct Triplet {
  int row;
  int col;
  double value;
};

// Species diffuse between the cells of a square and react, much faster, within each. A cell has
// from 2 to 6 of them. Every link adds four triplets, so many positions repeat.
std::vector<Triplet> make_triplets(const std::vector<int>& species, const std::vector<int>& first) {
  std::mt19937 engine(7);
  std::vector<Triplet> triplets;
  const auto link = [&](int i, int j, double rate) {
    triplets.insert(triplets.end(), {{i, i, rate}, {j, j, rate}, {i, j, -rate}, {j, i, -rate}});
  };
  for (int cell = 0; cell < side * side; ++cell) {
    for (int s = 0; s < species[cell]; ++s) {
      const int i = first[cell] + s;
      triplets.push_back({i, i, 0.05});
      if (s > 0) link(i - 1, i, std::uniform_real_distribution(10.0, 1000.0)(engine));
      if (cell % side > 0 && s < species[cell - 1]) link(first[cell - 1] + s, i, 1);
      if (cell >= side && s < species[cell - side]) link(first[cell - side] + s, i, 1);
    }
  }
  std::shuffle(triplets.begin(), triplets.end(), engine);
  return triplets;
}

template <class T>
Kokkos::View<T*> upload(const std::vector<Triplet>& triplets, T Triplet::* field) {
  const Kokkos::View<T*> view("triplets", triplets.size());
  const auto host = Kokkos::create_mirror_view(view);
  for (std::size_t e = 0; e < triplets.size(); ++e) host(e) = triplets[e].*field;
  Kokkos::deep_copy(view, host);
  return view;
}

void multiply(const Matrix& A, const Vector& x, const Vector& y) {
  shoal::sparse::csr_row_op(
      Exec{}, A.row_map, KOKKOS_LAMBDA(int row, int begin, int end) {
        double sum = 0;
        for (int e = begin; e < end; ++e) sum += A.values(e) * x(A.cols(e));
        y(row) = sum;
      });
}

double dot(const Vector& x, const Vector& y) {
  double total = 0;
  Kokkos::parallel_reduce(
      x.size(), KOKKOS_LAMBDA(int i, double& sum) { sum += x(i) * y(i); }, total);
  return total;
}

// y = alpha x + beta y
void combine(double alpha, const Vector& x, double beta, const Vector& y) {
  Kokkos::parallel_for(x.size(), KOKKOS_LAMBDA(int i) { y(i) = alpha * x(i) + beta * y(i); });
}

// Returns the number of iterations. `precondition` works in place.
template <class Precondition>
int conjugate_gradients(const Matrix& A, const Vector& b, const Vector& x,
                        const Precondition& precondition) {
  const Vector r("r", b.size());
  const Vector z("z", b.size());
  const Vector p("p", b.size());
  const Vector q("q", b.size());
  Kokkos::deep_copy(x, 0);
  Kokkos::deep_copy(r, b);
  const double goal = tolerance * tolerance * dot(b, b);
  double rho = 1;
  int iterations = 0;
  for (; dot(r, r) > goal && iterations < most_iterations; ++iterations) {
    Kokkos::deep_copy(z, r);
    precondition(z);
    const double earlier_rho = std::exchange(rho, dot(r, z));
    combine(1, z, rho / earlier_rho, p);
    multiply(A, p, q);
    const double step = rho / dot(p, q);
    combine(step, p, 1, x);
    combine(-step, q, 1, r);
  }
  return iterations;
}

Vector known_solution(int n) {
  const Vector x("known", n);
  Kokkos::parallel_for(n, KOKKOS_LAMBDA(int i) { x(i) = 1 + i % 7; });
  return x;
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Exec exec;

  std::vector<int> species;
  std::vector<int> first = {0};
  for (int cell = 0; cell < side * side; ++cell) {
    species.push_back(2 + cell * 7 % 5);
    first.push_back(first.back() + species.back());
  }
  const int n = first.back();
  const auto triplets = make_triplets(species, first);
  const Matrix A =
      shoal::sparse::coo_to_csr(exec, n, n, upload(triplets, &Triplet::row),
                                upload(triplets, &Triplet::col), upload(triplets, &Triplet::value));

  const shoal::SizeGroups groups(exec, species);
  const auto matrices = groups.row_major(species, species);
  const auto vectors = groups.vectors(species);
  const Vector blocks("blocks", matrices.span());
  const Kokkos::View<int*> info("info", groups.count());
  shoal::sparse::extract_diagonal_blocks(exec, A.row_map, A.cols, A.values, matrices(blocks));
  shoal::batch::cholesky(exec, matrices(blocks), info);
  const auto statuses = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, info);
  bool is_right = std::count(statuses.data(), statuses.data() + info.size(), 0) == groups.count();

  const Vector known = known_solution(n);
  const Vector b("b", n);
  multiply(A, known, b);
  std::printf("%zu triplets, %zu entries, %d unknowns in %td blocks\n", triplets.size(),
              A.values.size(), n, groups.count());
  const auto solve = [&](const char* name, const auto& precondition) {
    const Vector x("x", n);
    const int iterations = conjugate_gradients(A, b, x, precondition);
    combine(-1, known, 1, x);
    const double error = std::sqrt(dot(x, x) / dot(known, known));
    std::printf("  %-18s %4d iterations, error %.1e\n", name, iterations, error);
    is_right = is_right && error < 1e-6;
    return iterations;
  };
  const int plain = solve("no preconditioner", [](const Vector&) {});
  const int preconditioned = solve("block Jacobi", [&](const Vector& z) {
    shoal::batch::solve_cholesky(exec, matrices(blocks), vectors(z));
  });
  return is_right && preconditioned < plain ? 0 : 1;
}
