// What the routines that decide a rank share.
#pragma once

#include <shoal/detail/sums.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct DefaultTolerance {};

template <class Scalar>
struct DecidesRank {
  static constexpr Form form = Form::dense;

  Scalar tolerance;

  SHOAL_INLINE constexpr bool has_bad_tolerance() const { return !(tolerance >= 0); }
};

template <template <class> class Job, class Op, class Tolerance>
SHOAL_INLINE constexpr auto rank_job([[maybe_unused]] const Op& A,
                                     [[maybe_unused]] const Tolerance& tolerance) {
  using Scalar = ScalarOf<typename Op::Element>;
  if constexpr (std::same_as<Tolerance, DefaultTolerance>) {
    // Rounding alone can leave this much of a dependent column. It grows with the steps, but with
    // the length of a column only until its sums are compensated.
    const Size steps = diagonal_length(A.ref);
    const Size length = min<Size>(max<Size>(A.ref.row_extent, A.ref.col_extent), longest_chain / 2);
    return Job<Scalar>{{Scalar(max<Size>(max(steps, length), 8)) * ulp<Scalar>}};
  } else {
    static_assert(std::is_arithmetic_v<Tolerance>, "shoal: the tolerance must be a real number");
    return Job<Scalar>{{static_cast<Scalar>(tolerance)}};
  }
}

template <class Binder, class Work>
SHOAL_INLINE constexpr auto bind_work(Binder bind, Work& work, Size length) {
  return cut_to(bind(VectorRole<Use::scratch>{}, work), length);
}

// Thin or full: `vectors` is the least of the rows and columns, or else the given extent.
template <class Vectors, class Matrix, class Extent>
SHOAL_INLINE constexpr bool is_thin_or_full(Vectors vectors, const Matrix& A, Extent full) {
  static_assert(
      may_be_equal<Vectors, decltype(diagonal_length(A))> || may_be_equal<Vectors, Extent>,
      "shoal: the static extents of the operands disagree");
  return vectors == diagonal_length(A) || vectors == full;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
