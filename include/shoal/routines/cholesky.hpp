// The routines for positive definite matrices.
//
// They work on the lower triangle. The upper one is the lower triangle of the transpose, which
// for a Hermitian matrix is its conjugate.
#pragma once

#include <shoal/algorithms/cholesky.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/options.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::detail {

template <Use U, class Triangle, class Binder, class Matrix>
SHOAL_INLINE constexpr auto bind_as_lower(Binder bind, Matrix& A) {
  static_assert(std::same_as<Triangle, Lower> || std::same_as<Triangle, Upper>,
                "shoal: the only options here are shoal::lower and shoal::upper");
  return transpose_operand<std::same_as<Triangle, Upper>>(bind(MatrixRole<U, Part::lower>{}, A));
}

struct Cholesky {
  static constexpr bool can_fail = true;

  template <class Binder, class Matrix, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Triangle = {}) {
    return make_task(Cholesky{}, bind_as_lower<Use::update, Triangle>(bind, A));
  }

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A) {
    return is_square(A) ? nullptr : "shoal::Cholesky: A must be square";
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    return factor_cholesky(exec, A);
  }
};

template <bool Conjugate>
struct SolveCholeskyJob {
  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B) {
    return SHOAL_SYSTEM_PROBLEM("SolveCholesky", A, B);
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& L,
                                        const RightHandSides& B) const {
    substitute<Part::lower>(exec, conjugate_if<Conjugate>(L), B);
    substitute<Part::upper>(exec, conjugate_if<!Conjugate>(transpose(L)), B);
    return 0;
  }
};

template <bool Conjugate>
struct SolveSPDJob {
  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B) {
    return SHOAL_SYSTEM_PROBLEM("SolveSPD", A, B);
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const RightHandSides& B) const {
    const auto status = factor_cholesky(exec, A);
    if (may_substitute(status)) SolveCholeskyJob<Conjugate>{}(exec, A, B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

template <template <bool> class Job, Use U>
struct PositiveDefiniteSolve {
  static constexpr bool can_fail = U != Use::read;

  template <class Binder, class Matrix, class RightHandSides, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, RightHandSides& B,
                                          Triangle = {}) {
    auto a = bind_as_lower<U, Triangle>(bind, A);
    constexpr bool conjugates =
        std::same_as<Triangle, Upper> && Complex<typename decltype(a)::Element>;
    return make_task(Job<conjugates>{}, a, bind(SolutionRole{}, B));
  }
};

using SolveCholesky = PositiveDefiniteSolve<SolveCholeskyJob, Use::read>;
using SolveSPD = PositiveDefiniteSolve<SolveSPDJob, Use::consume>;

}  // namespace shoal::detail
