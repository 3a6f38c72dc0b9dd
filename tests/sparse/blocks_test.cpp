// Extraction of diagonal blocks.
#include <shoal/mixed.hpp>
#include <shoal/sparse/diagonal_blocks.hpp>

#include "lists.hpp"

namespace harness {
namespace {

using shoal::sparse::extract_diagonal_blocks;
using Doubles = std::vector<double>;
using Batch = Kokkos::View<double***, Kokkos::LayoutRight>;

// Rows 0 and 2 are out of order, row 2 has a duplicate, and row 3 is empty.
//   1 2 . . 3
//   . 4 5 . .
//   6 . 7 8 .
//   . . . . .
//   . . . 9 10
class DiagonalBlocks : public testing::Test {
 protected:
  const Kokkos::View<const std::size_t*> row_map = on_device<std::size_t>({0, 3, 5, 9, 9, 11});
  const Kokkos::View<int*> cols = on_device<int>({4, 0, 1, 1, 2, 2, 3, 0, 2, 3, 4});
  const Kokkos::View<double*> values = on_device<double>({3, 1, 2, 4, 5, 3, 8, 6, 4, 9, 10});
};

TEST_F(DiagonalBlocks, OfOneSizeEndInTheIdentity) {
  const Batch blocks("blocks", 3, 2, 2);
  Kokkos::deep_copy(blocks, -1);
  extract_diagonal_blocks(Exec{}, row_map, cols, values, blocks);
  EXPECT_EQ(on_host(blocks), (Doubles{1, 2, 0, 4, 7, 8, 0, 0, 10, 0, 0, 1}));
  extract_diagonal_blocks(Exec{}, decltype(row_map)(), cols, values, Batch("none", 0, 2, 2));
}

TEST_F(DiagonalBlocks, OfMixedSizes) {
  const std::vector sizes = {2, 0, 1, 2};
  const auto layout = shoal::SizeGroups(Exec{}, sizes).column_major(sizes, sizes);
  const auto buffer = on_device(Doubles(10, -1));
  extract_diagonal_blocks(Exec{}, row_map, cols, values, layout(buffer));
  EXPECT_EQ(on_host(buffer), (Doubles{1, 0, 2, 4, 7, 0, 9, 0, 10, -1}));
}

TEST_F(DiagonalBlocks, NameWhatIsWrongAndChangeNothing) {
  const Batch blocks("blocks", 3, 2, 2);
  const auto extract = [&](const auto& into) {
    extract_diagonal_blocks(Exec{}, row_map, cols, values, into);
  };
  EXPECT_COMPLAINT("2 blocks of 2 rows do not match a matrix of order 5",
                   extract(Batch("few", 2, 2, 2)));
  EXPECT_COMPLAINT("must be square", extract(Batch("wide", 3, 2, 3)));
  const std::vector sizes = {2, 2};
  EXPECT_COMPLAINT("the blocks have 4 rows in all, but the matrix has 5",
                   extract(shoal::SizeGroups(Exec{}, sizes).row_major(sizes, sizes)(values)));
  EXPECT_COMPLAINT("row_map(1) is 3, which is out of the range of the entries",
                   extract_diagonal_blocks(Exec{}, row_map, on_device<int>({0}),
                                           on_device<double>({1}), blocks));
  Kokkos::deep_copy(Kokkos::subview(cols, 9), 5);
  EXPECT_COMPLAINT("entry 9 is in column 5, which is out of range", extract(blocks));
  EXPECT_EQ(on_host(blocks), Doubles(12, 0));
}

}  // namespace
}  // namespace harness
