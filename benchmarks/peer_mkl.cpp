// MKL: plain LAPACK, the batch routines, and the compact ones, which do not pivot.
#include <mkl_service.h>
#include <mkl_types.h>

#include "lapack.hpp"

namespace bench {
namespace {

const Lapack& mkl() {
  static const Lapack library(SHOAL_LIBRARY_PATH);
  library.function<int>("MKL_Set_Threading_Layer")(MKL_THREADING_SEQUENTIAL);
  return library;
}

// Calls work(first, count) for each thread's share, which is a whole number of compact packs.
template <class Work>
void in_shares(const Batch& p, const Work& work) {
  const int threads = Exec{}.concurrency();
  const std::int64_t share = ((p.count - 1) / (16L * threads) + 1) * 16;
  Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, threads, Kokkos::ChunkSize(1)),
                       [&](int thread) {
                         const std::int64_t first = thread * share;
                         if (first < p.count)
                           work(first, static_cast<int>(std::min(share, p.count - first)));
                       });
}

Timed batch_lu(Batch& p, bool factors, bool solves) {
  p.pivot_base = 1;
  return {[=, &p, getrf = mkl().function("%getrf_batch_strided"),
           getrs = mkl().function("%getrs_batch_strided")] {
    in_shares(p, [&](std::int64_t b, int count) {
      const int* n = &p.n;
      const int step = p.n * p.n;
      const int one = 1;
      Element* A = &p.matrices(b * step);
      int* piv = &p.pivots(b * p.n);
      if (factors) getrf(n, n, A, n, &step, piv, n, &count, &p.info(b));
      if (solves)
        getrs("N", n, &one, A, n, &step, piv, n, &p.vectors(b * p.n), n, n, &count, &p.info(b));
    });
  }};
}

Timed compact(Batch& p, bool counts_packing) {
  const auto format = mkl().function<MKL_COMPACT_PACK>("mkl_get_format_compact")();
  const Kokkos::View<Element*> packed("packed", (p.count + 16) * p.n * p.n);
  std::vector<Element*> pointers;
  for (std::int64_t b = 0; b < p.count; ++b) pointers.push_back(&p.matrices(b * p.n * p.n));

  const auto moving = [=, &p](const char* pattern) {
    return [=, &p, move = mkl().function(pattern)] {
      in_shares(p, [&](std::int64_t b, int count) {
        move(MKL_COL_MAJOR, p.n, p.n, &pointers[b], p.n, &packed(b * p.n * p.n), p.n, format,
             count);
      });
    };
  };
  const bool is_lu = p.routine == "lu_no_pivot";
  const auto factor =
      [=, &p, call = mkl().function(is_lu ? "mkl_%getrfnp_compact" : "mkl_%potrf_compact")] {
        in_shares(p, [&](std::int64_t b, int count) {
          call(MKL_COL_MAJOR, is_lu ? p.n : MKL_LOWER, p.n, &packed(b * p.n * p.n), p.n, &p.info(b),
               format, count);
        });
      };
  const Timed parts{factor, moving("mkl_%gepack_compact"), moving("mkl_%geunpack_compact")};
  if (!counts_packing) return parts;
  return {[parts] {
    parts.before();
    parts.run();
    parts.after();
  }};
}

const bool entered = [] {
  enter_lapack("MKL", mkl);
  for (const std::string routine : {"lu", "solve", "solve_lu"}) {
    enter_prepared("MKL-batch", routine, "batch", {Layout::column},
                   [=](Batch& p) { return batch_lu(p, routine != "solve_lu", routine != "lu"); });
  }
  for (const std::string routine : {"lu_no_pivot", "cholesky"}) {
    for (const std::string level : {"batch", "packed"}) {
      enter_prepared("MKL-compact", routine, level, {Layout::column},
                     [=](Batch& p) { return compact(p, level == "batch"); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace bench
