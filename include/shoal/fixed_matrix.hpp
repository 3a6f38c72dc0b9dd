// Small matrices and vectors that live on the stack, in registers or in constant expressions.
#pragma once

#include <shoal/detail/compiler.hpp>

namespace shoal {

/// An aggregate, listed row by row: `FixedMatrix<double, 2, 2> A{1, 2, 3, 4}`.
template <class T, int Rows, int Cols>
struct FixedMatrix {
  static_assert(Rows >= 0 && Cols >= 0, "shoal: a FixedMatrix cannot have a negative extent");

  T entries[Rows * Cols > 0 ? Rows* Cols : 1];

  SHOAL_INLINE constexpr T& operator()(int i, int j) { return entries[i * Cols + j]; }
  SHOAL_INLINE constexpr const T& operator()(int i, int j) const { return entries[i * Cols + j]; }
};

/// An aggregate: `FixedVector<double, 2> b{1, 2}`.
template <class T, int Length>
struct FixedVector {
  static_assert(Length >= 0, "shoal: a FixedVector cannot have a negative length");

  T entries[Length > 0 ? Length : 1];

  SHOAL_INLINE constexpr T& operator()(int i) { return entries[i]; }
  SHOAL_INLINE constexpr const T& operator()(int i) const { return entries[i]; }
};

}  // namespace shoal
