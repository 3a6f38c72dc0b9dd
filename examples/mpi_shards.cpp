// A batch sharded over MPI ranks, with a device for each. The systems are independent, so only the
// statuses travel: every rank learns how many systems failed, and which was the first.
#include <mpi.h>

#include <Kokkos_Core.hpp>
#include <cstdio>
#include <shoal/lu.hpp>

namespace {

constexpr long total = 100'001;
constexpr int n = 6;
// One system near each end is singular.
constexpr long singular[] = {1234, total - 5};

struct Shard {
  long first;
  long count;
  Kokkos::View<double***> A{"A", count, n, n};
  Kokkos::View<double**> x{"x", count, n};
  Kokkos::View<int*> info{"info", count};

  // A system depends on its place in the whole batch, and its solution is 1, 2, ..., n.
  void fill(long one_singular, long another) const {
    Kokkos::parallel_for(
        "fill", count, KOKKOS_CLASS_LAMBDA(long s) {
          const long system = first + s;
          for (int i = 0; i < n; ++i) {
            for (int j = 0; j < n; ++j) {
              A(s, i, j) = Kokkos::sin(double(system + i * n + j)) + (i + j == n - 1 ? 2 * n : 0);
              if (j == 2 && (system == one_singular || system == another)) A(s, i, j) = 0;
              x(s, i) += A(s, i, j) * (j + 1);
            }
          }
        });
  }

  void judge(long& failures, long& first_failure, double& error) const {
    Kokkos::parallel_reduce(
        "judge", count,
        KOKKOS_CLASS_LAMBDA(long s, long& failed, long& earliest, double& distance) {
          if (info(s) != 0) {
            ++failed;
            earliest = Kokkos::min(earliest, first + s);
            return;
          }
          for (int i = 0; i < n; ++i) distance += Kokkos::abs(x(s, i) - (i + 1));
        },
        failures, Kokkos::Min<long>(first_failure), error);
  }
};

bool solve_shard(int rank, int ranks) {
  const long first = total * rank / ranks;
  const Shard shard{first, total * (rank + 1) / ranks - first};
  shard.fill(singular[0], singular[1]);
  shoal::batch::solve(Kokkos::DefaultExecutionSpace{}, shard.A, shard.x, shard.info);

  long failures = 0;
  long first_failure = 0;
  double error = 0;
  shard.judge(failures, first_failure, error);
  MPI_Allreduce(MPI_IN_PLACE, &failures, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &first_failure, 1, MPI_LONG, MPI_MIN, MPI_COMM_WORLD);
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  error /= total * n;
  if (rank == 0) {
    std::printf("%ld systems on %d ranks: %ld failed, first number %ld; mean error %.1e\n", total,
                ranks, failures, first_failure, error);
  }
  return failures == 2 && first_failure == singular[0] && error < 1e-14;
}

}  // namespace

int main(int argc, char** argv) {
  int support = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &support);
  int rank = 0;
  int ranks = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);

  // The ranks on a node take its devices in turn.
  Kokkos::initialize(Kokkos::InitializationSettings().set_map_device_id_by("mpi_rank"));
  const bool is_right = solve_shard(rank, ranks);
  Kokkos::finalize();
  MPI_Finalize();
  return is_right ? 0 : 1;
}
