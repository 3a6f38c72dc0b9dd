// LIBXSMM, which generates a kernel for each size. That is done outside the timed region.
#include <libxsmm.h>

#include "problem.hpp"

namespace bench {
namespace {

template <class T>
Timed product(Problem<T>& p) {
  libxsmm_init();
  const libxsmm_mmfunction<T> kernel(LIBXSMM_GEMM_FLAG_NONE, p.n, p.n, p.n, T(1),
                                     T(p.routine == "gemm" ? 0 : 1), LIBXSMM_PREFETCH_NONE);
  if (!kernel) throw std::runtime_error("no kernel for this size");
  return {[kernel, &p] {
    Kokkos::parallel_for(p.count, [&](std::int64_t b) {
      const std::int64_t first = b * p.n * p.n;
      kernel(&p.matrices(first), &p.second(first), &p.third(first));
    });
  }};
}

template <class T>
bool enter_products() {
  if constexpr (std::is_arithmetic_v<T>) {
    for (const char* routine : {"gemm", "gemm_update"})
      enter_prepared("LIBXSMM", routine, "batch", {Layout::column}, product<T>);
  }
  return true;
}

const bool entered = enter_products<Element>();

}  // namespace
}  // namespace bench
