// The sparse matrices that Shoal's calls return.
#pragma once

#include <Kokkos_Core.hpp>

namespace shoal::sparse {

/// Entry e is values(e), at (rows(e), cols(e)).
template <class Index, class Value, class Space>
struct Coo {
  Kokkos::View<Index*, Space> rows;
  Kokkos::View<Index*, Space> cols;
  Kokkos::View<Value*, Space> values;
};

/// The entries of row i are those from row_map(i) to before row_map(i + 1).
template <class Offset, class Index, class Value, class Space>
struct Csr {
  Kokkos::View<Offset*, Space> row_map;
  Kokkos::View<Index*, Space> cols;
  Kokkos::View<Value*, Space> values;
};

}  // namespace shoal::sparse
