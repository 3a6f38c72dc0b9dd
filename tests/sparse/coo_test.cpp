// The COO operations, against the standard library.
#include <algorithm>
#include <climits>
#include <map>
#include <numeric>
#include <random>
#include <shoal/sparse/coo.hpp>
#include <span>

#include "lists.hpp"

namespace harness {
namespace {

using namespace shoal::sparse;
using Ints = std::vector<int>;
using Doubles = std::vector<double>;
constexpr double nan = std::numeric_limits<double>::quiet_NaN();
constexpr double inf = std::numeric_limits<double>::infinity();

template <class Index, class Value>
struct Triplets {
  std::vector<Index> rows, cols;
  std::vector<Value> values;

  Coo<Index, Value, Exec::memory_space> upload() const {
    return {on_device(rows), on_device(cols), on_device(values)};
  }

  template <class Less>
  Triplets sorted(const Less& less) const {
    std::vector<std::size_t> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    // Clang warns inside GCC 12's std::stable_sort.
    std::ranges::sort(order, [&](auto a, auto b) { return less(a, b) || (!less(b, a) && a < b); });
    Triplets result;
    for (const std::size_t e : order) result.add(rows[e], cols[e], values[e]);
    return result;
  }

  Triplets by_position() const {
    return sorted(
        [&](auto a, auto b) { return std::pair(rows[a], cols[a]) < std::pair(rows[b], cols[b]); });
  }

  void add(Index row, Index col, Value value) {
    rows.push_back(row);
    cols.push_back(col);
    values.push_back(value);
  }

  // Bit for bit, so that NaN and the sign of zero count.
  template <class Matrix>
  bool are_in(const Matrix& A) const {
    const auto found = on_host(A.values);
    return on_host(A.rows) == rows && on_host(A.cols) == cols &&
           std::ranges::equal(std::as_bytes(std::span(found)), std::as_bytes(std::span(values)));
  }
};

using Plain = Triplets<int, double>;

// Each value is its entry's number, which shows whether a sort is stable.
template <class Index, class Value>
Triplets<Index, Value> random_triplets(int count, Index rows, Index cols, bool has_huge_row) {
  std::mt19937_64 engine(count);
  Triplets<Index, Value> A;
  for (int e = 0; e < count; ++e) {
    const auto row = Index(engine() % rows);
    A.add(has_huge_row && e % 50 != 0 ? rows / 2 : row, Index(engine() % cols), Value(e));
  }
  return A;
}

template <class Index, class Value>
void check_sort(Index rows, Index cols) {
  for (const int count : {0, 1, 2, 37, 3000, 70'001}) {
    for (const bool has_huge_row : {false, true}) {
      const auto A = random_triplets<Index, Value>(count, rows, cols, has_huge_row);
      const auto B = A.upload();
      coo_sort(Exec{}, B.rows, B.cols, B.values);
      ASSERT_TRUE(A.by_position().are_in(B)) << count << " in " << rows << " x " << cols;
    }
  }
}

TEST(Coo, SortIsStable) {
  for (const auto& [rows, cols] : {std::pair{1, 9}, {9, 1}, {90, 70}, {INT_MAX, INT_MAX}})
    check_sort<int, double>(rows, cols);
}

TEST(Coo, SortTakesKeysOfMoreThan64Bits) {
  check_sort<std::int64_t, float>(INT64_MAX, INT64_MAX);
  check_sort<std::int64_t, float>(40, INT64_MAX);
}

// CUDA would otherwise leave untested what other GPUs run.
TEST(Coo, ThePortableSortRunsOnThisBackend) {
  using namespace shoal::detail;
  const auto A = random_triplets<int, double>(70'001, 3000, 200, false);
  const auto B = A.upload();
  const Exec exec;
  const SparseCall call{"test", exec};
  const auto entries = bind_entries<true>(call, B.rows, B.cols, B.values);
  copy_entries(call, radix_sorted<ByPosition>(call, entries, {12, 8}).entries, entries);
  EXPECT_TRUE(A.by_position().are_in(B));
}

TEST(Coo, SortTakesStridedViewsAndLeavesWhatIsBetween) {
  const Kokkos::View<int**, Kokkos::LayoutRight> pairs("pairs", 3, 3);
  Kokkos::deep_copy(Kokkos::View<int*>(pairs.data(), 9),
                    on_device<int>({9, -1, 4, 8, -2, 5, 8, -3, 2}));
  const auto values = on_device<double>({1, 2, 3});
  coo_sort(Exec{}, Kokkos::subview(pairs, Kokkos::ALL, 0), Kokkos::subview(pairs, Kokkos::ALL, 2),
           values);
  EXPECT_EQ(on_host(pairs), (Ints{8, -1, 2, 8, -2, 5, 9, -3, 4}));
  EXPECT_EQ(on_host(values), (Doubles{3, 2, 1}));
}

template <class Value>
void check_sort_by_weight(const std::vector<Value>& special) {
  std::mt19937 engine(5);
  Triplets<int, Value> A;
  for (int e = 0; e < 20'000; ++e) {
    const auto common = Value(std::normal_distribution<double>(0, 1000)(engine));
    A.add(e, e % 7, e % 3 == 0 ? special[engine() % special.size()] : common);
  }
  const auto B = A.upload();
  coo_sort_by_weight(Exec{}, B.rows, B.cols, B.values);
  const auto is_lighter = [&](auto a, auto b) {
    return !std::isnan(A.values[a]) && (std::isnan(A.values[b]) || A.values[a] < A.values[b]);
  };
  EXPECT_TRUE(A.sorted(is_lighter).are_in(B));
}

TEST(Coo, SortByWeightIsStableAndPutsNanLast) {
  check_sort_by_weight<double>({nan, -nan, inf, -inf, 0.0, -0.0, 5e-324, -5e-324});
  check_sort_by_weight<float>({NAN, -NAN, INFINITY, -INFINITY, 0.0F, -0.0F});
  check_sort_by_weight<int>({INT_MIN, INT_MAX, 0});
}

TEST(Coo, RemovesAValue) {
  const auto A = Plain{{4, 3, 2, 1, 0}, {0, 1, 2, 3, 4}, {0.0, 7, nan, -0.0, 7}}.upload();
  EXPECT_TRUE((Plain{{3, 2, 0}, {1, 2, 4}, {7, nan, 7}}.are_in(
      coo_remove_zeros(Exec{}, A.rows, A.cols, A.values))));
  EXPECT_TRUE((Plain{{4, 2, 1}, {0, 2, 3}, {0.0, nan, -0.0}}.are_in(
      coo_remove_scalar(Exec{}, A.rows, A.cols, A.values, 7))));
  EXPECT_EQ(on_host(coo_remove_scalar(Exec{}, A.rows, A.cols, A.values, nan).rows),
            (Ints{4, 3, 1, 0}));
}

TEST(Coo, MergesDuplicates) {
  const auto A =
      Plain{{0, 0, 0, 2, 2, 2, 3, 3}, {1, 1, 2, 2, 2, 2, 2, 2}, {-3, -2, 4, 1, nan, 2, 6, 5}}
          .upload();
  const Kokkos::View<int*> mask("mask", 8);
  Kokkos::deep_copy(mask, 9);
  compute_duplicates_mask(Exec{}, mask, A.rows, A.cols);
  EXPECT_EQ(on_host(mask), (Ints{0, 0, 1, 1, 0, 0, 1, 0}));
  EXPECT_TRUE((Plain{{0, 0, 2, 3}, {1, 2, 2, 2}, {-2, 4, nan, 6}}.are_in(
      max_duplicates(Exec{}, A.rows, A.cols, A.values))));
  const auto sums = sum_duplicates(Exec{}, A.rows, A.cols, A.values);
  EXPECT_EQ(on_host(sums.rows), (Ints{0, 0, 2, 3}));
  const Doubles values = on_host(sums.values);
  EXPECT_TRUE(values[0] == -5 && values[1] == 4 && std::isnan(values[2]) && values[3] == 11);
}

TEST(Coo, TakesNoEntries) {
  const auto A = Plain{}.upload();
  coo_sort_by_weight(Exec{}, A.rows, A.cols, A.values);
  compute_duplicates_mask(Exec{}, A.rows, A.rows, A.cols);
  EXPECT_TRUE(Plain{}.are_in(coo_remove_zeros(Exec{}, A.rows, A.cols, A.values)));
  EXPECT_TRUE(Plain{}.are_in(max_duplicates(Exec{}, A.rows, A.cols, A.values)));
  EXPECT_EQ(on_host(coo_to_csr(Exec{}, 0, 0, A.rows, A.cols, A.values).row_map), Ints{0});
}

TEST(Coo, AssemblesCsr) {
  for (const auto& [count, m, n] :
       {std::array{0, 3, 3}, {1, 5, 1}, {300, 2000, 40}, {60'000, 300, 200}}) {
    for (const bool has_huge_row : {false, true}) {
      auto A = random_triplets<int, double>(count, m, n, has_huge_row);
      // Sums that depend on their order.
      for (double& value : A.values) value = 1 / (value + 3);
      std::map<std::pair<int, int>, double> sums;
      for (int e = 0; e < count; ++e) sums[{A.rows[e], A.cols[e]}] += A.values[e];
      std::vector<std::size_t> row_map(m + 1);
      Plain expected;
      for (const auto& [position, sum] : sums) {
        ++row_map[position.first + 1];
        expected.add(position.first, position.second, sum);
      }
      std::partial_sum(row_map.begin(), row_map.end(), row_map.begin());

      for (const Plain& input : {A, A.by_position()}) {
        const auto B = input.upload();
        const auto C = coo_to_csr<std::size_t>(Exec{}, m, n, B.rows, B.cols, B.values);
        EXPECT_EQ(on_host(C.row_map), row_map);
        EXPECT_EQ(on_host(C.cols), expected.cols);
        EXPECT_EQ(on_host(C.values), expected.values);
        EXPECT_TRUE(input.are_in(B));
      }
    }
  }
}

TEST(Coo, NamesWhatIsWrongAndChangesNothing) {
  const Plain input{{2, 1, 0}, {0, 5, -1}, {3, 2, 1}};
  const auto A = input.upload();
  const auto good = on_device<int>({0, 5, 1});
  const auto mask = on_device<int>({7, 7, 7});
  EXPECT_COMPLAINT("coo_sort: entry 2 at (0, -1) has an index out of range",
                   coo_sort(Exec{}, A.rows, A.cols, A.values));
  EXPECT_COMPLAINT("out of range", coo_sort_by_weight(Exec{}, A.rows, A.cols, A.values));
  EXPECT_COMPLAINT("out of range", coo_remove_zeros(Exec{}, A.rows, A.cols, A.values));
  EXPECT_COMPLAINT("same length, but rows has 3, cols 2",
                   coo_sort(Exec{}, A.rows, on_device<int>({0, 0}), A.values));
  EXPECT_COMPLAINT("entry 1 at (1, 5) is out of range for a 3 x 5 matrix",
                   coo_to_csr(Exec{}, 3, 5, A.rows, good, A.values));
  EXPECT_COMPLAINT("entry 0 at (2, 0) is out", coo_to_csr(Exec{}, 2, 6, A.rows, good, A.values));
  EXPECT_COMPLAINT("no matrix is -1 x 6", coo_to_csr(Exec{}, -1, 6, A.rows, good, A.values));
  EXPECT_COMPLAINT("sorted by row and then by column, but entry 1 at (1, 5) follows entry 0",
                   sum_duplicates(Exec{}, A.rows, good, A.values));
  EXPECT_COMPLAINT("entry 2 at (7, 1) follows", max_duplicates(Exec{}, mask, good, A.values));
  EXPECT_COMPLAINT("must be sorted", compute_duplicates_mask(Exec{}, mask, A.rows, good));
  EXPECT_TRUE(input.are_in(A));
  EXPECT_EQ(on_host(mask), (Ints{7, 7, 7}));

  const auto many = random_triplets<int, double>(400, 99, 99, false).upload();
  EXPECT_COMPLAINT("too many for the type of the offsets",
                   coo_to_csr<std::uint8_t>(Exec{}, 99, 99, many.rows, many.cols, many.values));
}

TEST(Coo, TakesAtMostTwiceTheInputBesidesItsResult) {
  static std::int64_t held = 0;
  static std::int64_t peak = 0;
  namespace tools = Kokkos::Tools::Experimental;
  for (const bool has_huge_row : {false, true}) {
    const auto A = random_triplets<int, float>(1 << 19, 1 << 20, 1 << 20, has_huge_row).upload();
    const std::int64_t input = 12 * std::int64_t(A.rows.size());
    tools::set_allocate_data_callback([](auto, const char*, const void*, std::uint64_t bytes) {
      peak = std::max(peak, held += std::int64_t(bytes));
    });
    tools::set_deallocate_data_callback(
        [](auto, const char*, const void*, std::uint64_t bytes) { held -= std::int64_t(bytes); });
    held = peak = 0;
    const auto C = coo_to_csr(Exec{}, 1 << 20, 1 << 20, A.rows, A.cols, A.values);
    EXPECT_LE(peak - held, 2 * input);
    held = peak = 0;
    coo_sort(Exec{}, A.rows, A.cols, A.values);
    EXPECT_TRUE(0 < peak && peak <= 2 * input) << peak;
    tools::set_allocate_data_callback(nullptr);
    tools::set_deallocate_data_callback(nullptr);
  }
}

}  // namespace
}  // namespace harness
