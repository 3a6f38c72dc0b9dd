// Reads the option tags of a call, which may come in any order.
#pragma once

#include <shoal/routines/bind.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class... Options>
struct Choices {
  template <class Tag>
  static constexpr bool has = count_of<Tag, Options...> > 0;

  static constexpr int triangles = count_of<Lower, Options...> + count_of<Upper, Options...>;
  static constexpr int sides = count_of<Left, Options...> + count_of<Right, Options...>;
  static constexpr int diagonals =
      count_of<UnitDiagonal, Options...> + count_of<NonUnitDiagonal, Options...>;

  static_assert(triangles <= 1 && sides <= 1 && diagonals <= 1,
                "shoal: a call takes at most one each of lower or upper, left or right, and "
                "unit_diagonal or non_unit_diagonal");

  // `Taken` adds up the counts above that the routine knows.
  template <int Taken>
  SHOAL_INLINE static constexpr void check() {
    static_assert(Taken == sizeof...(Options), "shoal: this routine does not take that option");
  }

  // The triangle of A, or of its transpose. With a unit diagonal it is strict.
  template <bool Transpose = false>
  static constexpr Part triangle =
      has<Upper> != Transpose ? (has<UnitDiagonal> ? Part::strictly_upper : Part::upper)
                              : (has<UnitDiagonal> ? Part::strictly_lower : Part::lower);
};

// The upper triangle is the lower one of the transpose, which for a Hermitian matrix is its
// conjugate.
template <Use U, class Triangle, class Binder, class Matrix>
SHOAL_INLINE constexpr auto bind_as_lower(Binder bind, Matrix& A) {
  Choices<Triangle>::template check<Choices<Triangle>::triangles>();
  return transpose_operand<std::same_as<Triangle, Upper>>(bind(MatrixRole<U, Part::lower>{}, A));
}

// X A = B is the transpose of a system with A on the left. A vector has no stride between columns,
// and stands on either side as it is.
template <bool OnRight, class Op>
SHOAL_INLINE constexpr auto as_if_on_left(const Op& B) {
  constexpr bool is_vector = std::same_as<decltype(B.ref.col_stride), Fixed<0>>;
  if constexpr (OnRight && HasOpenRank<Op>)
    return B.with(either(B.ref.col_stride == 0, B.ref, transpose(B.ref)));
  else return transpose_operand<(OnRight && !is_vector)>(B);
}

// A triangle that is only read, transposed if it is adapted so or stands on the right.
template <class Options, class Binder, class Matrix>
SHOAL_INLINE constexpr auto bind_triangle(Binder bind, const Matrix& A) {
  constexpr bool transposes = Adapter<Matrix>::transposes != Options::template has<Right>;
  using TriangleRole = MatrixRole<Use::read, Options::template triangle<transposes>>;
  return transpose_operand<transposes>(bind(TriangleRole{}, Adapter<Matrix>::stored(A)));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
