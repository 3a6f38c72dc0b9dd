// OpenBLAS, on one thread for each matrix.
#include "lapack.hpp"

namespace bench {
namespace {

const Lapack& openblas() {
  static const Lapack library(SHOAL_LIBRARY_PATH);
  library.function("openblas_set_num_threads")(1);
  return library;
}

const bool entered = (enter_lapack("OpenBLAS", openblas), true);

}  // namespace
}  // namespace bench
