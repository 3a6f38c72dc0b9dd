// The routines that estimate a reciprocal condition number from factors.
#pragma once

#include <shoal/algorithms/condition.hpp>
#include <shoal/routines/cholesky.hpp>
#include <shoal/routines/solve.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// `Solver` and `AdjointSolver` are jobs that take (A, x).
template <Part Pivots, class Solver, class AdjointSolver>
struct ConditionJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = "ReciprocalCondition";
  static constexpr const char* names = "A work norm";

  template <class Matrix, class Work, class... Norm>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Work& work,
                                                    const Norm&...) {
    check_elements(A, work);
    if (!is_square(A)) return "shoal::ReciprocalCondition: A must be square";
    return agree(work.row_extent, A.row_extent)
               ? nullptr
               : "shoal::ReciprocalCondition: work needs condition_work_size(n) entries";
  }

  template <class Executor, class Matrix, class Work, class Norm>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A, const Work& x,
                                         const Norm& norm) const {
    return estimate(exec, A, x, as_element<RealOf<typename Matrix::Element>>(norm(0)));
  }

  // A triangle is its own factor, so its norm is at hand.
  template <class Executor, class Matrix, class Work>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const Work& x) const {
    return estimate(exec, A, x, largest_column_sum<Pivots>(exec, A));
  }

 private:
  template <class Executor, class Matrix, class Work, class Real>
  SHOAL_INLINE static constexpr Real estimate(const Executor& exec, const Matrix& A, const Work& x,
                                              const Real& norm) {
    const auto status = diagonal_status<Pivots>(A);
    if (!may_substitute(status)) return Real(0);
    const Real result = reciprocal_condition(
        exec, norm, x, [&] { Solver{}(exec, A, x); }, [&] { AdjointSolver{}(exec, A, x); });
    return select(IndexOf<Real>(0) < status, Real(0), result);
  }
};

template <class Binder, class Work, class Op>
SHOAL_INLINE constexpr auto bind_probe(Binder bind, Work& work, const Op& A) {
  return cut_to(bind(VectorRole<Use::scratch>{}, work), A.ref.row_extent);
}

struct ReciprocalConditionLU {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Norm, class Work>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Norm& norm,
                                          Work& work) {
    auto a = bind(MatrixRole<Use::read>{}, Adapter<Matrix>::stored(A));
    // The pivots only reorder the columns of the inverse, and conjugation changes no norm.
    using Plain = SolveLUJob<false, false>;
    using Adjoint = SolveLUJob<true, true>;
    using Job =
        std::conditional_t<Adapter<Matrix>::transposes, ConditionJob<Part::upper, Adjoint, Plain>,
                           ConditionJob<Part::upper, Plain, Adjoint>>;
    return make_task(Job{}, a, bind_probe(bind, work, a), bind(CoefficientRole{}, norm));
  }
};

struct ReciprocalConditionCholesky {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Norm, class Work, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Norm& norm,
                                          Work& work, Triangle = {}) {
    auto a = bind_as_lower<Use::read, Triangle>(bind, A);
    using Job = ConditionJob<Part::lower, SolveCholeskyJob<false>, SolveCholeskyJob<false>>;
    return make_task(Job{}, a, bind_probe(bind, work, a), bind(CoefficientRole{}, norm));
  }
};

template <Part Triangle, bool Adjoint>
struct Substitution {
  template <class Executor, class Matrix, class Vector>
  SHOAL_INLINE constexpr void operator()(const Executor& exec, const Matrix& A,
                                         const Vector& x) const {
    substitute<Adjoint ? transposed_part(Triangle) : Triangle>(
        exec, conjugate_if<Adjoint>(transpose<Adjoint>(A)), x);
  }
};

struct ReciprocalConditionTriangular {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Work, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, Work& work, Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::diagonals>();
    auto a = bind_triangle<Chosen>(bind, A);
    constexpr Part part = decltype(a)::part;
    return make_task(ConditionJob<part, Substitution<part, false>, Substitution<part, true>>{}, a,
                     bind_probe(bind, work, a));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
