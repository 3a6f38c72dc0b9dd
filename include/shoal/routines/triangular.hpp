#pragma once

#include <shoal/algorithms/substitution.hpp>
#include <shoal/algorithms/triangular_product.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <Part Triangle, bool Conjugate>
struct SolveTriangularJob {
  static constexpr Form form = Form::blocked;
  static constexpr bool unrolls_by_order = true;
  static constexpr const char* routine = "SolveTriangular";
  static constexpr const char* names = "A B";
  static constexpr Part part = Triangle;

  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B) {
    return SHOAL_SYSTEM_PROBLEM("SolveTriangular", A, B);
  }

  template <class Matrix>
  SHOAL_INLINE static constexpr auto triangle_in(const Matrix& A) {
    return conjugate_if<Conjugate>(A);
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr auto solve(const Executor& exec, const Matrix& A,
                                           const RightHandSides& B) {
    const auto status = diagonal_status<part>(A);
    if (may_substitute(status)) substitute<part>(exec, triangle_in(A), B);
    return status;
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const RightHandSides& B) const {
    const auto status = solve(exec, A, B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

struct SolveTriangular {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class RightHandSides, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, RightHandSides& B,
                                          Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::sides + Chosen::diagonals>();
    auto a = bind_triangle<Chosen>(bind, A);
    using Job = SolveTriangularJob<decltype(a)::part, is_conjugated<Matrix, decltype(a)>>;
    return make_task(Job{}, a, as_if_on_left<Chosen::template has<Right>>(bind(SolutionRole{}, B)));
  }
};

template <Part Triangle, bool Conjugate, class Number>
struct MultiplyTriangularJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = "MultiplyTriangular";
  static constexpr const char* names = "A B";

  Number alpha;

  template <class Matrix, class Target>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Target& B) {
    return SHOAL_SYSTEM_PROBLEM("MultiplyTriangular", A, B);
  }

  template <class Executor, class Matrix, class Target>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A,
                                        const Target& B) const {
    multiply_by_triangle<Triangle>(exec, alpha, conjugate_if<Conjugate>(A), B);
    return 0;
  }
};

struct MultiplyTriangular {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Matrix, class Target, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Matrix& A,
                                          Target& B, Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::sides + Chosen::diagonals>();
    auto a = bind_triangle<Chosen>(bind, A);
    using Job = MultiplyTriangularJob<decltype(a)::part, is_conjugated<Matrix, decltype(a)>,
                                      decltype(number_for(a, alpha))>;
    return make_task(Job{number_for(a, alpha)}, a,
                     as_if_on_left<Chosen::template has<Right>>(bind(SolutionRole{}, B)));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
