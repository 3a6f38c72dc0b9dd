// std::sort and Eigen. Both are handed an array of triplets, as they want it.
#include <Eigen/SparseCore>

#include "sparse.hpp"

namespace bench {
namespace {

void time_all(const Triplets& A, long positions) {
  using Triplet = Eigen::Triplet<double>;
  std::vector<Triplet> triplets(A.count);
  const auto gather = [&] {
    for (int e = 0; e < A.count; ++e) triplets[e] = {A.rows(e), A.cols(e), A.values(e)};
  };
  const auto precedes = [](const Triplet& a, const Triplet& b) {
    return (long{a.row()} << 32 | a.col()) < (long{b.row()} << 32 | b.col());
  };
  A.time(
      "sort", "std::sort", [&] { std::ranges::sort(triplets, precedes); },
      [&] { return std::ranges::is_sorted(triplets, precedes) ? 0 : 1; }, gather);

  Eigen::SparseMatrix<double, Eigen::RowMajor> matrix;
  A.time(
      "assemble", "Eigen", [&] { matrix.setFromTriplets(triplets.begin(), triplets.end()); },
      [&] { return double(std::abs(matrix.nonZeros() - positions)); },
      [&] {
        gather();
        matrix = decltype(matrix)(A.order, A.order);
      });
}

const bool entered = (sparse_peers.push_back(time_all), true);

}  // namespace
}  // namespace bench
