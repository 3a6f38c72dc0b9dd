// Sizes drawn from 1 to 32, against a uniform batch for each size that holds as many matrices.
#include <random>
#include <shoal/cholesky.hpp>
#include <shoal/inverse.hpp>
#include <shoal/lu.hpp>
#include <shoal/mixed.hpp>
#include <shoal/products.hpp>
#include <shoal/raw.hpp>

#include "suite.hpp"

namespace bench {
namespace {

constexpr int largest = 32;
using Doubles = Kokkos::View<double*>;

// Positive definite, and the same for all matrices of a size, so that sums can be compared.
void fill_matrices(const Doubles& buffer, const Kokkos::View<const std::ptrdiff_t*>& offsets,
                   const Kokkos::View<const int*>& sizes) {
  Kokkos::parallel_for(
      sizes.size(), KOKKOS_LAMBDA(int s) {
        const int n = sizes(s);
        for (int e = 0; e < n * n; ++e) {
          const int i = e / n;
          const int j = e % n;
          buffer(offsets(s) + e) = hashed<double>(i * j + 99 * (i + j)) + (i == j ? n + 1 : 0);
        }
      });
}

double sum_of(const Doubles& x) {
  double sum = 0;
  Kokkos::parallel_reduce(
      x.size(), KOKKOS_LAMBDA(std::size_t i, double& part) { part += Kokkos::abs(x(i)); }, sum);
  return sum;
}

struct Batch {
  std::vector<int> sizes;
  shoal::SizeGroups<Exec> groups{Exec{}, sizes};
  shoal::MixedLayout<Exec::memory_space, 2> squares = groups.row_major(sizes, sizes);
  shoal::MixedLayout<Exec::memory_space, 1> vectors = groups.vectors(sizes);
  Doubles A{"A", squares.span()};
  Doubles B{"B", squares.span()};
  Doubles C{"C", squares.span()};
  Doubles x{"x", vectors.span()};
  Doubles y{"y", vectors.span()};
  Kokkos::View<int*> piv{"piv", vectors.span()};
  Kokkos::View<int*> info{"info", sizes.size()};

  void restore() const {
    const auto on_device = Kokkos::create_mirror_view_and_copy(
        Exec::memory_space{},
        Kokkos::View<const int*, Kokkos::HostSpace>(sizes.data(), sizes.size()));
    fill_matrices(A, squares.offsets(), on_device);
    Kokkos::deep_copy(B, A);
    Kokkos::deep_copy(C, 0);
    Kokkos::deep_copy(x, 1);
    Kokkos::deep_copy(y, 0);
  }

  double digest() const { return sum_of(A) + sum_of(C) + sum_of(x) + sum_of(y); }

  template <class Call>
  void call_once(const Call& call) const {
    call(squares(A), squares(B), squares(C), vectors(x), vectors(y), vectors(piv), info);
  }

  // For sizes that ascend.
  template <class Call>
  void call_for_each_size(const Call& call, const std::vector<long>& counts) const {
    long first = 0;
    long entries = 0;
    long rows = 0;
    for (long n = 1; n <= largest; ++n) {
      const long count = counts[n];
      const auto matrices = [&](const Doubles& all) {
        return shoal::row_major(shoal::strided_batch(all.data() + entries, count, n * n), n, n);
      };
      const auto columns = [&](const auto& all) {
        return shoal::strided_vector(shoal::strided_batch(all.data() + rows, count, n), n);
      };
      call(matrices(A), matrices(B), matrices(C), columns(x), columns(y), columns(piv),
           shoal::strided_vector(info.data() + first, count));
      first += count;
      entries += count * n * n;
      rows += count * n;
    }
  }
};

}  // namespace

void time_mixed(long count) {
  std::vector<int> sizes(count > 0 ? count : on_host ? 32768 : 524288);
  std::vector<long> counts(largest + 1);
  std::mt19937 engine(6);
  for (int& n : sizes) ++counts[n = int(engine() % largest) + 1];
  const auto each = [&](double seconds) { return seconds * 1e9 / double(sizes.size()); };
  const auto group = [&] { (void)shoal::SizeGroups(Exec{}, sizes).row_major(sizes, sizes); };
  report("mixed", "grouping and a layout", each(median_seconds([](std::size_t) {}, group)), 0);

  const Batch mixed{sizes};
  std::ranges::sort(sizes);
  const Batch sorted{sizes};
  const auto time = [&](const std::string& name, const auto& prepare, const auto& call) {
    const double uniform = median_seconds(
        [&](std::size_t) {
          sorted.restore();
          sorted.call_for_each_size(prepare, counts);
        },
        [&] { sorted.call_for_each_size(call, counts); });
    const double together = median_seconds(
        [&](std::size_t) {
          mixed.restore();
          mixed.call_once(prepare);
        },
        [&] { mixed.call_once(call); });
    report("mixed " + name, "uniform batches", each(uniform), 0);
    report("mixed " + name, "one mixed batch", each(together),
           std::abs(mixed.digest() / sorted.digest() - 1));
  };

  using namespace shoal::batch;
  const Exec exec;
#define SHOAL_CALL(...)                                                 \
  [&]([[maybe_unused]] const auto& A, [[maybe_unused]] const auto& B,   \
      [[maybe_unused]] const auto& C, [[maybe_unused]] const auto& x,   \
      [[maybe_unused]] const auto& y, [[maybe_unused]] const auto& piv, \
      [[maybe_unused]] const auto& info) { __VA_ARGS__; }
  const auto nothing = SHOAL_CALL();
  const auto factor = SHOAL_CALL(lu(exec, A, piv, info));
  const auto factor_positive = SHOAL_CALL(cholesky(exec, A, info));
  time("lu", nothing, factor);
  time("solve_lu", factor, SHOAL_CALL(solve_lu(exec, A, piv, x)));
  time("cholesky", nothing, factor_positive);
  time("solve_cholesky", factor_positive, SHOAL_CALL(solve_cholesky(exec, A, x)));
  time("inverse", nothing, SHOAL_CALL(inverse(exec, A, info)));
  time("gemm", nothing, SHOAL_CALL(gemm(exec, 1.0, A, B, 0.0, C)));
  time("gemv", nothing, SHOAL_CALL(gemv(exec, 1.0, A, x, 0.0, y)));
}

}  // namespace bench
