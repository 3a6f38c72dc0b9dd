// The routines that rest on the complete orthogonal factorization.
#pragma once

#include <shoal/algorithms/complete_orthogonal.hpp>
#include <shoal/routines/rank.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Scalar>
struct UTVJob : DecidesRank<Scalar> {
  static constexpr const char* routine = "UTV";
  static constexpr const char* names = "A U V work";

  template <class Matrix, class Left, class Right, class Work>
  SHOAL_INLINE constexpr const char* problem(const Matrix& A, const Left& U, const Right& V,
                                             const Work& work) const {
    check_elements(A, U, V, work);
    if (this->has_bad_tolerance()) return "shoal::UTV: the tolerance must not be negative";
    if (work.row_extent < complete_orthogonal_work(A.row_extent, A.col_extent))
      return "shoal::UTV: work needs utv_work_size(m, n) entries";
    const bool fits =
        agree(U.row_extent, A.row_extent) && is_thin_or_full(U.col_extent, A, A.row_extent) &&
        agree(V.row_extent, A.col_extent) && is_thin_or_full(V.col_extent, A, A.col_extent);
    return fits ? nullptr
                : "shoal::UTV: U must be m x m or m x min(m, n), and V n x n or n x min(m, n)";
  }

  template <class Executor, class Matrix, class Left, class Right, class Work>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A, const Left& U,
                                         const Right& V, const Work& work) const {
    const auto result = CompleteOrthogonal(exec, A, work).decompose(this->tolerance, U, V);
    poison_if_failed(exec, A, result.status);
    poison_if_failed(exec, U, result.status);
    poison_if_failed(exec, V, result.status);
    return result;
  }
};

struct UTV {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Left, class Right, class Work,
            class Tolerance = DefaultTolerance>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Left& U, Right& V, Work& work,
                                          const Tolerance& tolerance = {}) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(
        rank_job<UTVJob>(a, tolerance), a, bind(MatrixRole<Use::write>{}, U),
        bind(MatrixRole<Use::write>{}, V),
        bind_work(bind, work, complete_orthogonal_work(a.ref.row_extent, a.ref.col_extent)));
  }
};

template <class Scalar>
struct LeastSquaresJob : DecidesRank<Scalar> {
  static constexpr const char* routine = "LeastSquares";
  static constexpr const char* names = "A B work";

  template <class Matrix, class RightHandSides, class Work>
  SHOAL_INLINE constexpr const char* problem(const Matrix& A, const RightHandSides& B,
                                             const Work& work) const {
    check_elements(A, B, work);
    if (this->has_bad_tolerance()) return "shoal::LeastSquares: the tolerance must not be negative";
    if (work.row_extent < complete_orthogonal_work(A.row_extent, A.col_extent))
      return "shoal::LeastSquares: work needs least_squares_work_size(m, n) entries";
    return agree(B.row_extent, greatest_of(A.row_extent, A.col_extent))
               ? nullptr
               : "shoal::LeastSquares: B must have max(m, n) rows";
  }

  template <class Executor, class Matrix, class RightHandSides, class Work>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const RightHandSides& B, const Work& work) const {
    const auto result = CompleteOrthogonal(exec, A, work).solve(this->tolerance, B);
    poison_if_failed(exec, B, result.status);
    return result;
  }
};

struct LeastSquares {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class RightHandSides, class Work,
            class Tolerance = DefaultTolerance>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, RightHandSides& B, Work& work,
                                          const Tolerance& tolerance = {}) {
    auto a = bind(MatrixRole<Use::consume>{}, A);
    return make_task(
        rank_job<LeastSquaresJob>(a, tolerance), a, bind(SolutionRole{}, B),
        bind_work(bind, work, complete_orthogonal_work(a.ref.row_extent, a.ref.col_extent)));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
