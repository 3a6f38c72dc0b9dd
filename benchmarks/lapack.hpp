// LAPACK, called for one column-major matrix at a time.
#pragma once

#include <dlfcn.h>
#include <omp.h>

#include "problem.hpp"

namespace bench {

// Two LAPACKs have the same symbols, so each is opened by its path and kept to itself.
namespace {

class Lapack {
 public:
  explicit Lapack(const char* path) : library_(dlopen(path, RTLD_NOW | RTLD_DEEPBIND)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
  }

  // The pattern has % in place of the letter for the element type.
  template <class Result = void>
  auto function(std::string pattern) const {
    if (const auto letter = pattern.find('%'); letter != std::string::npos)
      pattern[letter] = "sdcz"[precision];
    void* address = dlsym(library_, pattern.c_str());
    if (address == nullptr) throw std::runtime_error(dlerror());
    return [address](auto... arguments) {
      return reinterpret_cast<Result (*)(decltype(arguments)...)>(address)(arguments...);
    };
  }

 private:
  void* library_;
};

// One matrix's operands, and its thread's work space. Fortran takes everything by address.
struct Arguments {
  const int *n, *rows;
  Element *A, *B, *C, *x, *y;
  Real* reals;
  Kokkos::complex<Real>* values;
  int *piv, *info;
  Element* work;
  const int* work_length;
  int* indices;
};

constexpr int one = 1;
constexpr int width = bandwidth;
const Element unit = 1;
const Element zero = 0;
// Fortran takes the length of each string last.
constexpr std::size_t length = 1;

class LapackEntries {
 public:
  // `open` returns the library, and is first called when one of its routines is timed.
  LapackEntries(std::string name, const Lapack& (*open)()) : name_(std::move(name)), open_(open) {}

  // `call` takes the arguments, and the functions that have the given patterns.
  template <class Call, class... Patterns>
  void operator()(const std::string& routine, Call call, Patterns... patterns) const {
    enter_prepared(name_, routine, "batch", {Layout::column}, [=, open = open_](Batch& p) {
      p.pivot_base = 1;
      const int work_length = 8 * p.n * p.n + 100 * p.n + 100;
      const Kokkos::View<Element**> work("work", Exec{}.concurrency(), 2 * work_length);
      return Timed{[=, &p, ... functions = open().function(patterns)] {
        Kokkos::parallel_for(p.count, [&](std::int64_t b) {
          const std::int64_t matrix = b * p.rows * p.cols;
          const auto at = [](const auto& all, std::int64_t offset) {
            return all.size() > 0 ? all.data() + offset : nullptr;
          };
          Element* own = &work(omp_get_thread_num(), 0);
          call(Arguments{&p.n, &p.rows, &p.matrices(matrix), at(p.second, matrix),
                         at(p.third, matrix), &p.vectors(b * p.n), &p.work_space(b * p.work_length),
                         &p.real_values(b * p.n), at(p.complex_values, b * p.n), &p.pivots(b * p.n),
                         &p.info(b), own, &work_length, reinterpret_cast<int*>(own + work_length)},
               functions...);
        });
      }};
    });
  }

 private:
  std::string name_;
  const Lapack& (*open_)();
};

void enter_factorizations(const LapackEntries& add) {
  using In = const Arguments&;
  add("lu", [](In a, auto f) { f(a.n, a.n, a.A, a.n, a.piv, a.info); }, "%getrf_");
  add("cholesky", [](In a, auto f) { f("L", a.n, a.A, a.n, a.info, length); }, "%potrf_");
  add("solve", [](In a, auto f) { f(a.n, &one, a.A, a.n, a.piv, a.x, a.n, a.info); }, "%gesv_");
  add(
      "solve_spd", [](In a, auto f) { f("L", a.n, &one, a.A, a.n, a.x, a.n, a.info, length); },
      "%posv_");
  add(
      "solve_lu",
      [](In a, auto f) { f("N", a.n, &one, a.A, a.n, a.piv, a.x, a.n, a.info, length); },
      "%getrs_");
  add(
      "solve_cholesky", [](In a, auto f) { f("L", a.n, &one, a.A, a.n, a.x, a.n, a.info, length); },
      "%potrs_");
  add(
      "inverse",
      [](In a, auto factor, auto invert) {
        factor(a.n, a.n, a.A, a.n, a.piv, a.info);
        invert(a.n, a.A, a.n, a.piv, a.work, a.work_length, a.info);
      },
      "%getrf_", "%getri_");
  add(
      "inverse_spd", [](In a, auto... steps) { (steps("L", a.n, a.A, a.n, a.info, length), ...); },
      "%potrf_", "%potri_");
  add(
      "condition",
      [](In a, auto f) {
        f("1", "L", "N", a.n, a.A, a.n, a.reals, a.work, a.indices, a.info, length, length, length);
      },
      "%trcon_");
  add(
      "ldlt",
      [](In a, auto f) { f("L", a.n, a.A, a.n, a.piv, a.work, a.work_length, a.info, length); },
      precision < 2 ? "%sytrf_" : "%hetrf_");
  add(
      "qr", [](In a, auto f) { f(a.n, a.n, a.A, a.n, a.x, a.work, a.work_length, a.info); },
      "%geqrf_");
  add(
      "tridiagonal", [](In a, auto f) { f(a.n, &one, a.B + 1, a.A, a.C, a.x, a.n, a.info); },
      "%gtsv_");
  add(
      "band_lu", [](In a, auto f) { f(a.n, a.n, &width, &width, a.A, a.rows, a.piv, a.info); },
      "%gbtrf_");
  add(
      "band_cholesky", [](In a, auto f) { f("L", a.n, &width, a.A, a.rows, a.info, length); },
      "%pbtrf_");
}

void enter_products(const LapackEntries& add) {
  using In = const Arguments&;
  add(
      "gemv",
      [](In a, auto f) { f("N", a.n, a.n, &unit, a.A, a.n, a.x, &one, &zero, a.y, &one, length); },
      "%gemv_");
  for (const Element* beta : {&zero, &unit}) {
    add(
        beta == &zero ? "gemm" : "gemm_update",
        [beta](In a, auto f) {
          f("N", "N", a.n, a.n, a.n, &unit, a.A, a.n, a.B, a.n, beta, a.C, a.n, length, length);
        },
        "%gemm_");
  }
  add(
      "update_symmetric",
      [](In a, auto f) { f("L", "N", a.n, a.n, &unit, a.A, a.n, &zero, a.B, a.n, length, length); },
      "%syrk_");
  add(
      "multiply_triangular",
      [](In a, auto f) {
        f("L", "L", "N", "N", a.n, a.n, &unit, a.A, a.n, a.B, a.n, length, length, length, length);
      },
      "%trmm_");
}

// The complex forms of these have other arguments.
void enter_real_drivers(const LapackEntries& add) {
  using In = const Arguments&;
  add(
      "pivoted_qr",
      [](In a, auto f) {
        std::fill_n(a.piv, *a.n, 0);
        f(a.n, a.n, a.A, a.n, a.piv, a.x, a.work, a.work_length, a.info);
      },
      "%geqp3_");
  add(
      "least_squares",
      [](In a, auto f) {
        const Real tolerance = std::numeric_limits<Real>::epsilon();
        std::fill_n(a.piv, *a.n, 0);
        f(a.n, a.n, &one, a.A, a.n, a.x, a.n, a.piv, &tolerance, a.indices, a.work, a.work_length,
          a.info);
      },
      "%gelsy_");
  add(
      "symmetric_eigen",
      [](In a, auto f) {
        std::copy_n(a.A, *a.n * *a.n, a.B);
        f("V", "L", a.n, a.B, a.n, a.reals, a.work, a.work_length, a.info, length, length);
      },
      "%syev_");
  add(
      "symmetric_eigen",
      [](In a, auto f) {
        std::copy_n(a.A, *a.n * *a.n, a.B);
        f("V", "L", a.n, a.B, a.n, a.reals, a.work, a.work_length, a.indices, a.work_length, a.info,
          length, length);
      },
      "%syevd_");
  add(
      "svd",
      [](In a, auto f) {
        f("A", "A", a.n, a.n, a.A, a.n, a.reals, a.B, a.n, a.C, a.n, a.work, a.work_length, a.info,
          length, length);
      },
      "%gesvd_");
  for (const char* vectors : {"A", "N"}) {
    add(
        *vectors == 'A' ? "svd" : "singular_values",
        [vectors](In a, auto f) {
          f(vectors, a.n, a.n, a.A, a.n, a.reals, a.B, a.n, a.C, a.n, a.work, a.work_length,
            a.indices, a.info, length);
        },
        "%gesdd_");
  }
  add(
      "general_eigen",
      [](In a, auto f) {
        auto* imaginary = reinterpret_cast<Real*>(a.y);
        f("N", "N", a.n, a.A, a.n, a.reals, imaginary, a.B, a.n, a.C, a.n, a.work, a.work_length,
          a.info, length, length);
        for (int k = 0; k < *a.n; ++k)
          a.values[k] = Kokkos::complex<Real>(a.reals[k], imaginary[k]);
      },
      "%geev_");
}

void enter_lapack(const std::string& name, const Lapack& (*open)()) {
  const LapackEntries add(name, open);
  enter_factorizations(add);
  enter_products(add);
  if (std::is_arithmetic_v<Element>) enter_real_drivers(add);
}

}  // namespace
}  // namespace bench
