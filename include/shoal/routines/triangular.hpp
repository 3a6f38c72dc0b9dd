#pragma once

#include <shoal/algorithms/substitution.hpp>
#include <shoal/options.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::detail {

template <Part Triangle, bool Conjugate>
struct SolveTriangularJob {
  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B) {
    return SHOAL_SYSTEM_PROBLEM("SolveTriangular", A, B);
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const RightHandSides& B) const {
    const auto status = diagonal_status<Triangle>(A);
    if (may_substitute(status)) substitute<Triangle>(exec, conjugate_if<Conjugate>(A), B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

struct SolveTriangular {
  static constexpr bool can_fail = true;

  template <class Binder, class Matrix, class RightHandSides, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, RightHandSides& B,
                                          Options...) {
    constexpr int triangles = count_of<Lower, Options...> + count_of<Upper, Options...>;
    constexpr int sides = count_of<Left, Options...> + count_of<Right, Options...>;
    constexpr int diagonals =
        count_of<UnitDiagonal, Options...> + count_of<NonUnitDiagonal, Options...>;
    static_assert(triangles <= 1 && sides <= 1 && diagonals <= 1 &&
                      triangles + sides + diagonals == sizeof...(Options),
                  "shoal: SolveTriangular takes at most one each of lower or upper, left or right, "
                  "and unit_diagonal or non_unit_diagonal");

    // X A = B is the transpose of a system with A on the left.
    using Op = Adapter<Matrix>;
    constexpr bool on_right = count_of<Right, Options...> > 0;
    constexpr bool transposes = Op::transposes != on_right;
    constexpr Part upper_part =
        count_of<UnitDiagonal, Options...> > 0 ? Part::strictly_upper : Part::upper;
    constexpr Part triangle =
        (count_of<Upper, Options...> > 0) != transposes ? upper_part : transposed_part(upper_part);

    auto a = bind(MatrixRole<Use::read, triangle>{}, Op::stored(A));
    auto b = bind(SolutionRole{}, B);
    constexpr bool conjugates = Op::conjugates && Complex<typename decltype(a)::Element>;
    // A vector has no stride between columns, and stands on either side as it is.
    constexpr bool b_is_matrix = !std::same_as<decltype(b.ref.col_stride), Fixed<0>>;
    return make_task(SolveTriangularJob<triangle, conjugates>{}, transpose_operand<transposes>(a),
                     transpose_operand<(on_right && b_is_matrix)>(b));
  }
};

}  // namespace shoal::detail
