// LAPACK, called for one column-major matrix at a time.
#pragma once

#include <dlfcn.h>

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

// `open` returns the library, and is first called when one of its routines is timed.
void enter_lapack(const std::string& name, const Lapack& (*open)()) {
  const auto add = [&](const std::string& routine, const std::string& pattern, auto call) {
    enter_prepared(name, routine, "batch", {Layout::column}, [=](Batch& p) {
      p.pivot_base = 1;
      return Timed{[&p, call, function = open().function(pattern)] {
        Kokkos::parallel_for(p.count, [&](std::int64_t b) {
          call(function, &p.n, &p.matrices(b * p.n * p.n), &p.pivots(b * p.n), &p.vectors(b * p.n),
               &p.info(b));
        });
      }};
    });
  };
  // Fortran takes the length of each string last.
  static constexpr int one = 1;
  constexpr std::size_t length = 1;
  add("lu", "%getrf_",
      [](auto f, auto n, auto A, auto piv, auto, auto info) { f(n, n, A, n, piv, info); });
  add("cholesky", "%potrf_",
      [](auto f, auto n, auto A, auto, auto, auto info) { f("L", n, A, n, info, length); });
  add("solve", "%gesv_", [](auto f, auto n, auto A, auto piv, auto x, auto info) {
    f(n, &one, A, n, piv, x, n, info);
  });
  add("solve_spd", "%posv_", [](auto f, auto n, auto A, auto, auto x, auto info) {
    f("L", n, &one, A, n, x, n, info, length);
  });
  add("solve_lu", "%getrs_", [](auto f, auto n, auto A, auto piv, auto x, auto info) {
    f("N", n, &one, A, n, piv, x, n, info, length);
  });
  add("solve_cholesky", "%potrs_", [](auto f, auto n, auto A, auto, auto x, auto info) {
    f("L", n, &one, A, n, x, n, info, length);
  });
}

}  // namespace
}  // namespace bench
