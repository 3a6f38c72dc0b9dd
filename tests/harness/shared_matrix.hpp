// Operands that both the host and the default execution space can reach, for tests that spell out
// their own calls.
#pragma once

#include <gtest/gtest.h>

#include <Kokkos_Core.hpp>
#include <cstring>
#include <shoal/traits.hpp>

#include "reference/generate.hpp"
#include "reference/ratios.hpp"

namespace harness {

using Exec = Kokkos::DefaultExecutionSpace;
using Member = Kokkos::TeamPolicy<Exec>::member_type;
template <class Data>
using Shared = Kokkos::View<Data, Kokkos::LayoutRight, Kokkos::SharedSpace>;

inline constexpr reference::Precision doubles{false, false};

// A team of more than one thread, so that a missing barrier shows.
inline Kokkos::TeamPolicy<Exec> teams(int league, int lanes = 1) {
  return {league, std::min(Exec{}.concurrency(), 8), lanes};
}

template <class T>
struct Parts {
  using Type = T[1];
};
template <class T>
  requires requires { typename shoal::complex_traits<T>::real_type; }
struct Parts<T> {
  using Type = typename shoal::complex_traits<T>::real_type[2];
};

// Entry (i, j) goes to data[i * down + j * across], whatever its type and alignment.
template <class T>
void put(const reference::Dense& A, T* data, int down, int across) {
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) {
      typename Parts<T>::Type parts;
      parts[std::size(parts) - 1] = A(i, j).imag();
      parts[0] = A(i, j).real();
      std::memcpy(static_cast<void*>(data + i * down + j * across), parts, sizeof parts);
    }
  }
}

template <class T>
reference::Dense get(int rows, int cols, const T* data, int down, int across) {
  Kokkos::fence();
  reference::Dense A(rows, cols);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < cols; ++j) {
      typename Parts<T>::Type parts;
      std::memcpy(parts, static_cast<const void*>(data + i * down + j * across), sizeof parts);
      A(i, j) = reference::Value(parts[0], std::size(parts) > 1 ? parts[std::size(parts) - 1] : 0);
    }
  }
  return A;
}

inline Shared<double**> shared_matrix(const reference::Dense& A) {
  const Shared<double**> view("matrix", A.rows, A.cols);
  Kokkos::fence();
  put(A, view.data(), A.cols, 1);
  return view;
}

template <class T = double>
Shared<T*> shared_vector(const reference::Dense& x) {
  const Shared<T*> view("vector", x.rows);
  Kokkos::fence();
  put(x, view.data(), 1, 0);
  return view;
}

template <class View>
reference::Dense dense(const View& view) {
  if constexpr (View::rank() == 1) return get(view.extent_int(0), 1, view.data(), 1, 0);
  else return get(view.extent_int(0), view.extent_int(1), view.data(), view.extent_int(1), 1);
}

inline testing::AssertionResult is_near(const reference::Dense& found,
                                        const reference::Dense& expected,
                                        reference::Precision precision = doubles) {
  const auto ratio = reference::product_ratio(precision, expected, found);
  if (ratio < reference::threshold) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the ratio is " << double(ratio);
}

inline testing::AssertionResult solves(const reference::Dense& A, const reference::Dense& X,
                                       const reference::Dense& B,
                                       reference::Precision precision = doubles) {
  const auto ratio = reference::solve_ratio(precision, A, X, B);
  if (ratio < reference::threshold) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the ratio is " << double(ratio);
}

}  // namespace harness
