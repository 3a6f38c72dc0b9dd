// cuSPARSE. It does not sum duplicates, so its assembly does less than Shoal's. It is timed with
// its work space made outside the timing, and inside it.
#include <cusparse.h>

#include "sparse.hpp"

namespace bench {
namespace {

void check(cusparseStatus_t status) {
  if (status != CUSPARSE_STATUS_SUCCESS) throw std::runtime_error(cusparseGetErrorString(status));
}

template <class T>
Kokkos::View<T*> allocate(std::size_t count) {
  return Kokkos::View<T*>(Kokkos::view_alloc(Kokkos::WithoutInitializing, "work"), count);
}

struct Sorter {
  cusparseHandle_t handle;
  Triplets A;
  Kokkos::View<char*> work;
  Kokkos::View<int*> order;
  Kokkos::View<double*> values;
  Kokkos::View<int*> row_map;

  Sorter(cusparseHandle_t sparse, const Triplets& triplets)
      : handle(sparse),
        A(triplets),
        order(allocate<int>(A.count)),
        values(allocate<double>(A.count)),
        row_map(allocate<int>(A.order + 1)) {
    std::size_t bytes = 0;
    check(cusparseXcoosort_bufferSizeExt(handle, A.order, A.order, A.count, A.rows.data(),
                                         A.cols.data(), &bytes));
    work = allocate<char>(bytes);
  }

  void run(bool assembles) const {
    Kokkos::parallel_for(A.count, KOKKOS_CLASS_LAMBDA(int e) { order(e) = e; });
    check(cusparseXcoosortByRow(handle, A.order, A.order, A.count, A.rows.data(), A.cols.data(),
                                order.data(), work.data()));
    Kokkos::parallel_for(A.count, KOKKOS_CLASS_LAMBDA(int e) { values(e) = A.values(order(e)); });
    if (!assembles) return;
    check(cusparseXcoo2csr(handle, A.rows.data(), A.count, A.order, row_map.data(),
                           CUSPARSE_INDEX_BASE_ZERO));
  }
};

void time_all(const Triplets& A, long) {
  cusparseHandle_t handle = nullptr;
  check(cusparseCreate(&handle));
  check(cusparseSetStream(handle, Exec{}.cuda_stream()));
  const Sorter ready(handle, A);
  const auto error = [&] {
    A.generate();
    ready.run(false);
    Kokkos::deep_copy(A.values, ready.values);
    return A.disorder();
  };
  for (const bool assembles : {false, true}) {
    const std::string operation = assembles ? "assemble" : "sort";
    A.time(operation, "cuSPARSE", [&] { ready.run(assembles); }, error);
    A.time(operation, "cuSPARSE, allocating", [&] { Sorter(handle, A).run(assembles); }, error);
  }
  check(cusparseDestroy(handle));
}

const bool entered = (sparse_peers.push_back(time_all), true);

}  // namespace
}  // namespace bench
