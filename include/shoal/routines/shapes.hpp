// Whether operands fit each other. What is known at compile time is checked then.
#pragma once

#include <shoal/routines/operand.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class First, class Second>
inline constexpr bool may_be_equal =
    !IsFixed<First> || !IsFixed<Second> || std::same_as<First, Second>;

template <class Matrix>
SHOAL_INLINE constexpr bool is_square(const Matrix& A) {
  static_assert(may_be_equal<decltype(A.row_extent), decltype(A.col_extent)>,
                "shoal: A must be square");
  return A.row_extent == A.col_extent;
}

template <class Matrix, class RightHandSides>
SHOAL_INLINE constexpr bool fits_system(const RightHandSides& B, const Matrix& A) {
  static_assert(std::same_as<typename Matrix::Element, typename RightHandSides::Element>,
                "shoal: A and B must have the same element type");
  static_assert(may_be_equal<decltype(A.row_extent), decltype(B.row_extent)>,
                "shoal: B must match the order of A");
  return A.row_extent == B.row_extent;
}

template <class Pivots, class Matrix>
SHOAL_INLINE constexpr bool covers_steps(const Pivots& piv, const Matrix& A) {
  static_assert(may_be_equal<decltype(piv.row_extent), decltype(diagonal_length(A))>,
                "shoal: piv needs min(rows, columns) entries");
  return piv.row_extent == diagonal_length(A);
}

template <class First, class Second>
SHOAL_INLINE constexpr bool agree(First first, Second second) {
  static_assert(may_be_equal<First, Second>, "shoal: the static extents of the operands disagree");
  return first == second;
}

template <class First, class Second>
SHOAL_INLINE constexpr bool same_shape(const First& A, const Second& B) {
  return agree(A.row_extent, B.row_extent) && agree(A.col_extent, B.col_extent);
}

template <class First, class... Rest>
SHOAL_INLINE constexpr void check_elements(const First&, const Rest&...) {
  static_assert((std::same_as<typename First::Element, typename Rest::Element> && ...),
                "shoal: the operands must have the same element type");
}

template <class Vector, class Matrix>
SHOAL_INLINE constexpr void check_reals(const Vector&, const Matrix&) {
  static_assert(std::same_as<typename Vector::Element, RealOf<typename Matrix::Element>>,
                "shoal: this operand must be real, in the precision of the others");
}

// An iteration stops when the values have converged, whether or not their derivatives have.
template <class Matrix>
SHOAL_INLINE constexpr void check_iterable(const Matrix&) {
  static_assert(!IsUserScalar<typename Matrix::Element>,
                "shoal: eigenvalues and singular values are not found for a user's scalar type");
}

// What is wrong with a system A X = B, or null. A macro, because Kokkos::abort takes one string
// and device code cannot build it.
#define SHOAL_SYSTEM_PROBLEM(routine, A, B)                                 \
  (!is_square(A)        ? "shoal::" routine ": A must be square"            \
   : !fits_system(B, A) ? "shoal::" routine ": B must match the order of A" \
                        : nullptr)

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
