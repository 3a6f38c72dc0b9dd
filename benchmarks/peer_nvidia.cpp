// cuBLAS and cuSOLVER. Their handles and pointer arrays are made outside the timed region.
#include <cublas_v2.h>
#include <cusolverDn.h>

#include <tuple>

#include "problem.hpp"

namespace bench {
namespace {

using Native =
    std::tuple_element_t<precision, std::tuple<float, double, cuComplex, cuDoubleComplex>>;

#define SHOAL_BY_PRECISION(prefix, name) \
  std::get<precision>(                   \
      std::tuple{prefix##S##name, prefix##D##name, prefix##C##name, prefix##Z##name})

template <class Status>
void check(Status status) {
  if (status != Status{}) throw std::runtime_error("a cuBLAS or cuSOLVER call failed");
}

struct Handles {
  cublasHandle_t blas;
  cusolverDnHandle_t solver;

  Handles() {
    check(cublasCreate(&blas));
    check(cublasSetStream(blas, Exec{}.cuda_stream()));
    check(cusolverDnCreate(&solver));
    check(cusolverDnSetStream(solver, Exec{}.cuda_stream()));
  }
};

Kokkos::View<std::uintptr_t*> pointers_into(const Kokkos::View<Element*>& all, std::int64_t count) {
  const Kokkos::View<std::uintptr_t*> pointers("pointers", count);
  const std::size_t step = all.size() / count;
  Kokkos::parallel_for(
      count,
      KOKKOS_LAMBDA(int b) { pointers(b) = reinterpret_cast<std::uintptr_t>(&all(b * step)); });
  return pointers;
}

struct Arguments {
  const Handles& handles;
  int n;
  int count;
  Native** A;
  Native** x;
  int* piv;
  int* info;
};

void lu(const Arguments& a) {
  check(SHOAL_BY_PRECISION(cublas, getrfBatched)(a.handles.blas, a.n, a.A, a.n, a.piv, a.info,
                                                 a.count));
}

void lu_no_pivot(const Arguments& a) { lu({a.handles, a.n, a.count, a.A, a.x, nullptr, a.info}); }

void solve_lu(const Arguments& a) {
  int bad_argument = 0;
  check(SHOAL_BY_PRECISION(cublas, getrsBatched)(a.handles.blas, CUBLAS_OP_N, a.n, 1, a.A, a.n,
                                                 a.piv, a.x, a.n, &bad_argument, a.count));
}

void solve(const Arguments& a) {
  lu(a);
  solve_lu(a);
}

void cholesky(const Arguments& a) {
  check(SHOAL_BY_PRECISION(cusolverDn, potrfBatched)(a.handles.solver, CUBLAS_FILL_MODE_LOWER, a.n,
                                                     a.A, a.n, a.info, a.count));
}

void solve_cholesky(const Arguments& a) {
  check(SHOAL_BY_PRECISION(cusolverDn, potrsBatched)(a.handles.solver, CUBLAS_FILL_MODE_LOWER, a.n,
                                                     1, a.A, a.n, a.x, a.n, a.info, a.count));
}

void solve_spd(const Arguments& a) {
  cholesky(a);
  solve_cholesky(a);
}

void enter_vendor(const std::string& name, const std::string& routine,
                  void (*call)(const Arguments&)) {
  enter_prepared(name, routine, "batch", {Layout::column}, [call](Batch& p) {
    static const Handles handles;
    p.pivot_base = 1;
    return Timed{
        [call, &p, A = pointers_into(p.matrices, p.count), x = pointers_into(p.vectors, p.count)] {
          call({handles, p.n, static_cast<int>(p.count), reinterpret_cast<Native**>(A.data()),
                reinterpret_cast<Native**>(x.data()), p.pivots.data(), p.info.data()});
        }};
  });
}

const bool entered = [] {
  enter_vendor("cuBLAS", "lu", lu);
  enter_vendor("cuBLAS", "lu_no_pivot", lu_no_pivot);
  enter_vendor("cuBLAS", "solve", solve);
  enter_vendor("cuSOLVER", "cholesky", cholesky);
  enter_vendor("cuSOLVER", "solve_spd", solve_spd);
  enter_vendor("cuBLAS", "solve_lu", solve_lu);
  enter_vendor("cuSOLVER", "solve_cholesky", solve_cholesky);
  return true;
}();

}  // namespace
}  // namespace bench
