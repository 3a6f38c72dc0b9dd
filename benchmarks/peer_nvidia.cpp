// cuBLAS, cuSOLVER and cuSPARSE. Their handles, work space and pointer arrays are made outside the
// timed region.
#include <cublas_v2.h>
#include <cusolverDn.h>
#include <cusparse.h>

#include <numeric>
#include <shoal/helpers.hpp>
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
  if (status != Status{}) throw std::runtime_error("a cuBLAS, cuSOLVER or cuSPARSE call failed");
}

struct Handles {
  cublasHandle_t blas;
  cusolverDnHandle_t solver;
  cusparseHandle_t sparse;
  syevjInfo_t eigen_settings;
  gesvdjInfo_t svd_settings;
  cusolverDnParams_t settings;

  Handles() {
    check(cublasCreate(&blas));
    check(cublasSetStream(blas, Exec{}.cuda_stream()));
    check(cusolverDnCreate(&solver));
    check(cusolverDnSetStream(solver, Exec{}.cuda_stream()));
    check(cusparseCreate(&sparse));
    check(cusparseSetStream(sparse, Exec{}.cuda_stream()));
    check(cusolverDnCreateSyevjInfo(&eigen_settings));
    check(cusolverDnCreateGesvdjInfo(&svd_settings));
    check(cusolverDnCreateParams(&settings));
  }
};

const Handles& handles() {
  static const Handles all;
  return all;
}

Native* native(const Kokkos::View<Element*>& all) { return reinterpret_cast<Native*>(all.data()); }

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
    p.pivot_base = 1;
    return Timed{
        [call, &p, A = pointers_into(p.matrices, p.count), x = pointers_into(p.vectors, p.count)] {
          call({handles(), p.n, static_cast<int>(p.count), reinterpret_cast<Native**>(A.data()),
                reinterpret_cast<Native**>(x.data()), p.pivots.data(), p.info.data()});
        }};
  });
}

Timed product(Batch& p) {
  return {[&p] {
    const Element factors[] = {1, p.routine == "gemm_update" ? 1 : 0};
    const auto* alpha = reinterpret_cast<const Native*>(factors);
    const int n = p.n;
    const int count = int(p.count);
    if (p.routine == "gemv") {
      check(SHOAL_BY_PRECISION(cublas, gemvStridedBatched)(
          handles().blas, CUBLAS_OP_N, n, n, alpha, native(p.matrices), n, n * n, native(p.vectors),
          1, n, alpha + 1, native(p.work_space), 1, n, count));
    } else {
      check(SHOAL_BY_PRECISION(cublas, gemmStridedBatched)(
          handles().blas, CUBLAS_OP_N, CUBLAS_OP_N, n, n, n, alpha, native(p.matrices), n, n * n,
          native(p.second), n, n * n, alpha + 1, native(p.third), n, n * n, count));
    }
  }};
}

// The inverse goes to another array, and is copied back afterwards.
Timed inverse(Batch& p, bool in_one_call) {
  const Kokkos::View<Element*> result("inverse", p.matrices.size());
  return {
      .run =
          [=, &p, from = pointers_into(p.matrices, p.count), to = pointers_into(result, p.count)] {
            auto** A = reinterpret_cast<Native**>(from.data());
            auto** X = reinterpret_cast<Native**>(to.data());
            const int count = int(p.count);
            if (in_one_call && p.n <= 32) {
              check(SHOAL_BY_PRECISION(cublas, matinvBatched)(handles().blas, p.n, A, p.n, X, p.n,
                                                              p.info.data(), count));
            } else {
              lu({handles(), p.n, count, A, nullptr, p.pivots.data(), p.info.data()});
              check(SHOAL_BY_PRECISION(cublas, getriBatched)(
                  handles().blas, p.n, A, p.n, p.pivots.data(), X, p.n, p.info.data(), count));
            }
          },
      .after = [=, &p] { Kokkos::deep_copy(p.matrices, result); }};
}

void qr(const Arguments& a) {
  int bad_argument = 0;
  check(SHOAL_BY_PRECISION(cublas, geqrfBatched)(a.handles.blas, a.n, a.n, a.A, a.n, a.x,
                                                 &bad_argument, a.count));
}

// It does not pivot, and so takes only full rank.
void least_squares(const Arguments& a) {
  int bad_argument = 0;
  check(SHOAL_BY_PRECISION(cublas, gelsBatched)(a.handles.blas, CUBLAS_OP_N, a.n, a.n, 1, a.A, a.n,
                                                a.x, a.n, &bad_argument, a.info, a.count));
}

Timed jacobi_eigen(Batch& p) {
  const auto call = [&p](auto function, auto... rest) {
    check(function(handles().solver, CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, p.n,
                   native(p.matrices), p.n, p.real_values.data(), rest..., handles().eigen_settings,
                   int(p.count)));
  };
  int length = 0;
  call(std::get<precision>(
           std::tuple{cusolverDnSsyevjBatched_bufferSize, cusolverDnDsyevjBatched_bufferSize,
                      cusolverDnCheevjBatched_bufferSize, cusolverDnZheevjBatched_bufferSize}),
       &length);
  return {
      .run =
          [=, &p, work = Kokkos::View<Element*>("work", length)] {
            call(std::get<precision>(std::tuple{cusolverDnSsyevjBatched, cusolverDnDsyevjBatched,
                                                cusolverDnCheevjBatched, cusolverDnZheevjBatched}),
                 native(work), length, p.info.data());
          },
      .after = [&p] { Kokkos::deep_copy(p.second, p.matrices); }};
}

Timed generic_eigen(Batch& p) {
  const auto call = [&p](auto function, auto... rest) {
    const cudaDataType types[] = {CUDA_R_32F, CUDA_R_64F, CUDA_C_32F, CUDA_C_64F};
    check(function(handles().solver, handles().settings, CUSOLVER_EIG_MODE_VECTOR,
                   CUBLAS_FILL_MODE_LOWER, p.n, types[precision], p.matrices.data(), p.n,
                   types[precision % 2], p.real_values.data(), types[precision], rest..., p.count));
  };
  std::size_t on_device = 0;
  std::size_t on_cpu = 0;
  call(cusolverDnXsyevBatched_bufferSize, &on_device, &on_cpu);
  return {.run =
              [=, &p, work = Kokkos::View<char*>("work", on_device),
               host = Kokkos::View<char*, Kokkos::HostSpace>("work", on_cpu)] {
                call(cusolverDnXsyevBatched, work.data(), on_device, host.data(), on_cpu,
                     p.info.data());
              },
          .after = [&p] { Kokkos::deep_copy(p.second, p.matrices); }};
}

// It gives V in place of Vt, and takes no order above 32.
Timed jacobi_svd(Batch& p) {
  const Kokkos::View<Element*> U =
      p.routine == "svd" ? p.second : Kokkos::View<Element*>("U", p.matrices.size());
  const Kokkos::View<Element*> V("V", p.matrices.size());
  const auto call = [=, &p](auto function, auto... rest) {
    const auto mode = p.routine == "svd" ? CUSOLVER_EIG_MODE_VECTOR : CUSOLVER_EIG_MODE_NOVECTOR;
    check(function(handles().solver, mode, p.n, p.n, native(p.matrices), p.n, p.real_values.data(),
                   native(U), p.n, native(V), p.n, rest..., handles().svd_settings, int(p.count)));
  };
  int length = 0;
  call(SHOAL_BY_PRECISION(cusolverDn, gesvdjBatched_bufferSize), &length);
  return {.run =
              [=, &p, work = Kokkos::View<Element*>("work", length)] {
                call(SHOAL_BY_PRECISION(cusolverDn, gesvdjBatched), native(work), length,
                     p.info.data());
              },
          .after =
              [=, &p] {
                if (p.routine != "svd") return;
                const Kokkos::View<Element***, Kokkos::LayoutStride> columns(V.data(),
                                                                             p.A().layout());
                shoal::batch::copy(Exec{}, shoal::adjoint(columns), p.C());
              }};
}

// The strided solver does not pivot. Of the interleaved one, algorithm 1 does and 0 does not.
Timed tridiagonal(Batch& p, int algorithm) {
  // In CUDA 13.0, algorithm 1 meets an illegal address on 4.5 million systems, and not on 3.3.
  if (algorithm == 1 && p.count > 3'300'000) throw std::runtime_error("the batch is too long");
  const auto call = [=, &p](auto strided, auto interleaved, auto last) {
    Native* below = native(p.second);
    Native* above = native(p.third);
    const int count = int(p.count);
    if (p.layout == Layout::left)
      check(interleaved(handles().sparse, algorithm, p.n, below, native(p.matrices), above,
                        native(p.vectors), count, last));
    else
      check(strided(handles().sparse, p.n, below, native(p.matrices), above, native(p.vectors),
                    count, p.n, last));
  };
  std::size_t bytes = 0;
  call(SHOAL_BY_PRECISION(cusparse, gtsv2StridedBatch_bufferSizeExt),
       SHOAL_BY_PRECISION(cusparse, gtsvInterleavedBatch_bufferSizeExt), &bytes);
  return {[=, work = Kokkos::View<char*>("work", bytes)] {
    call(SHOAL_BY_PRECISION(cusparse, gtsv2StridedBatch),
         SHOAL_BY_PRECISION(cusparse, gtsvInterleavedBatch), work.data());
  }};
}

std::vector<int> orders_from(int least, int most) {
  std::vector<int> orders(most - least + 1);
  std::iota(orders.begin(), orders.end(), least);
  return orders;
}

const bool entered = [] {
  const std::vector column = {Layout::column};
  for (const char* routine : {"gemm", "gemm_update", "gemv"})
    enter_prepared("cuBLAS", routine, "batch", column, product);
  for (const bool in_one_call : {false, true})
    enter_prepared("cuBLAS", "inverse", "batch", column,
                   [=](Batch& p) { return inverse(p, in_one_call); });
  enter_vendor("cuBLAS", "qr", qr);
  enter_vendor("cuBLAS", "least_squares", least_squares);
  enter_prepared("cuSOLVER", "symmetric_eigen", "batch", column, jacobi_eigen, orders_from(1, 32));
  enter_prepared("cuSOLVER-X", "symmetric_eigen", "batch", column, generic_eigen);
  for (const char* routine : {"svd", "singular_values"})
    enter_prepared("cuSOLVER", routine, "batch", column, jacobi_svd, orders_from(1, 32));
  enter_prepared(
      "cuSPARSE", "tridiagonal", "batch", {Layout::column, Layout::left},
      [](Batch& p) { return tridiagonal(p, 0); }, orders_from(3, 2048));
  enter_prepared(
      "cuSPARSE-pivoting", "tridiagonal", "batch", {Layout::left},
      [](Batch& p) { return tridiagonal(p, 1); }, orders_from(3, 2048));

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
