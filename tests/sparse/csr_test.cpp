// The operations on CSR rows, with the types of Kokkos Kernels' CrsMatrix.
#include <shoal/sparse/csr.hpp>

#include "lists.hpp"

namespace harness {
namespace {

using namespace shoal::sparse;
using Ints = std::vector<int>;
using RowMap = Kokkos::View<const std::size_t*, Kokkos::LayoutLeft>;

struct CountEntries {
  Kokkos::View<int*> found;
  KOKKOS_FUNCTION void operator()(std::size_t row, std::size_t begin, std::size_t end) const {
    found(row) += int(end - begin);
  }
};

struct NoteBeginning {
  Kokkos::View<int*> found;
  KOKKOS_FUNCTION void operator()(std::size_t row, std::size_t begin) const {
    found(row) = int(begin);
  }
};

class Csr : public testing::Test {
 protected:
  const RowMap row_map = on_device<std::size_t>({0, 2, 2, 5, 6});
  const Kokkos::View<int*> cols = on_device<int>({0, 3, 0, 1, 2, 3});
  const Kokkos::View<double*> values = on_device<double>({1, 2, 3, 4, 5, 6});
};

TEST_F(Csr, VisitsEachRowOnce) {
  const Kokkos::View<int*> found("found", 4);
  csr_row_op(Exec{}, row_map, CountEntries{found});
  csr_row_op(Exec{}, RowMap(), CountEntries{found});
  EXPECT_EQ(on_host(found), (Ints{2, 0, 3, 1}));
  csr_row_op(Exec{}, row_map, NoteBeginning{found});
  EXPECT_EQ(on_host(found), (Ints{0, 2, 2, 5}));
}

TEST_F(Csr, SlicesRows) {
  const auto slice_map = on_device<int>({9, 9, 9});
  const auto [start, stop] = csr_row_slice_indptr(Exec{}, 1, 2, row_map, slice_map);
  EXPECT_EQ(on_host(slice_map), (Ints{0, 0, 3}));
  const Kokkos::View<int*> slice_cols("cols", stop - start);
  const Kokkos::View<double*> slice_values("values", stop - start);
  csr_row_slice_populate(Exec{}, start, stop, cols, values, slice_cols, slice_values);
  EXPECT_EQ(on_host(slice_cols), (Ints{0, 1, 2}));
  EXPECT_EQ(on_host(slice_values), (std::vector<double>{3, 4, 5}));
}

TEST_F(Csr, SlicesNoRows) {
  const auto slice_map = on_device<int>({9});
  EXPECT_EQ(csr_row_slice_indptr(Exec{}, 4, 3, row_map, slice_map).stop_offset, 6);
  EXPECT_EQ(csr_row_slice_indptr(Exec{}, 0, -1, RowMap(), slice_map).stop_offset, 0);
  EXPECT_EQ(on_host(slice_map), Ints{0});
  csr_row_slice_populate(Exec{}, 6, 6, cols, values, Kokkos::View<int*>(), Kokkos::View<double*>());
}

TEST_F(Csr, NamesWhatIsWrongAndChangesNothing) {
  const auto out = on_device<int>({9, 9, 9});
  const RowMap descending = on_device<std::size_t>({0, 3, 2, 4});
  EXPECT_COMPLAINT("row_map(2) is 2, which is less",
                   csr_row_op(Exec{}, descending, CountEntries{out}));
  EXPECT_COMPLAINT("row_map(0) is -1, which is out of the range",
                   csr_row_op(Exec{}, on_device<int>({-1, 2}), CountEntries{out}));
  EXPECT_COMPLAINT("row_map(2) is 2", csr_row_slice_indptr(Exec{}, 1, 2, descending, out));
  EXPECT_COMPLAINT("rows 3 to 4 are out of range",
                   csr_row_slice_indptr(Exec{}, 3, 4, row_map, out));
  EXPECT_COMPLAINT("length 2, but has 3", csr_row_slice_indptr(Exec{}, 1, 1, row_map, out));
  EXPECT_COMPLAINT("offsets 4 to 7 are out of range",
                   csr_row_slice_populate(Exec{}, 4, 7, cols, values, out, values));
  EXPECT_COMPLAINT("length 3, but have 3 and 6",
                   csr_row_slice_populate(Exec{}, 0, 3, cols, values, out, values));
  EXPECT_EQ(on_host(out), (Ints{9, 9, 9}));
}

}  // namespace
}  // namespace harness
