// Sorting and assembly. The times include the allocations.
#include "sparse.hpp"

#include <shoal/sparse/coo.hpp>

namespace bench {

void time_sparse(long entries) {
  using namespace shoal::sparse;
  for (const bool is_banded : {false, true}) {
    const Triplets A{entries > 0 ? int(entries) : 10'000'000, is_banded};
    A.time(
        "sort", "shoal", [&] { coo_sort(Exec{}, A.rows, A.cols, A.values); },
        [&] { return A.disorder(); });
    const auto positions = long(sum_duplicates(Exec{}, A.rows, A.cols, A.values).rows.size());
    Csr<int, int, double, Exec::memory_space> matrix;
    A.time(
        "assemble", "shoal",
        [&] { matrix = coo_to_csr(Exec{}, A.order, A.order, A.rows, A.cols, A.values); },
        [&] { return double(std::abs(long(matrix.cols.size()) - positions)); },
        [&] { matrix = {}; });
    if (A.count > 10'000'000) continue;
    for (const auto peer : sparse_peers) peer(A, positions);
  }
}

}  // namespace bench
