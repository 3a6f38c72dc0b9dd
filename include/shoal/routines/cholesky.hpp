// The routines for positive definite matrices. They work on the lower triangle.
#pragma once

#include <shoal/algorithms/cholesky.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct Cholesky {
  static constexpr Form form = Form::blocked;
  static constexpr const char* names = "A";
  static constexpr Returns returns = Returns::index;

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
  static constexpr Form form = Form::blocked;
  static constexpr const char* routine = "SolveCholesky";
  static constexpr const char* names = "A B";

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
  static constexpr Form form = Form::blocked;
  static constexpr const char* routine = "SolveSPD";
  static constexpr const char* names = "A B";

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
  static constexpr Returns returns = U == Use::read ? Returns::nothing : Returns::index;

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

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
