// The routines that rest on the singular value decomposition.
#pragma once

#include <shoal/algorithms/svd.hpp>
#include <shoal/execution/multiply.hpp>
#include <shoal/routines/rank.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct SVD {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "SVD";
  static constexpr const char* names = "A s U Vt";

  template <class Binder, class Matrix, class Values>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Values& s) {
    return make_task(SVD{}, bind(MatrixRole<Use::consume>{}, A), bind(VectorRole<Use::write>{}, s));
  }

  template <class Binder, class Matrix, class Left, class Values, class Right>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Left& U, Values& s, Right& Vt) {
    return make_task(SVD{}, bind(MatrixRole<Use::consume>{}, A), bind(VectorRole<Use::write>{}, s),
                     bind(MatrixRole<Use::write>{}, U), bind(MatrixRole<Use::write>{}, Vt));
  }

  template <class Matrix, class Values>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Values& s) {
    check_iterable(A);
    check_reals(s, A);
    return agree(s.row_extent, diagonal_length(A)) ? nullptr
                                                   : "shoal::SVD: s must have min(m, n) entries";
  }

  template <class Matrix, class Values, class Left, class Right>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Values& s, const Left& U,
                                                    const Right& Vt) {
    check_elements(A, U, Vt);
    const bool fits =
        agree(U.row_extent, A.row_extent) && is_thin_or_full(U.col_extent, A, A.row_extent) &&
        agree(Vt.col_extent, A.col_extent) && is_thin_or_full(Vt.row_extent, A, A.col_extent);
    return fits ? problem(A, s)
                : "shoal::SVD: U must be m x m or m x min(m, n), and Vt n x n or min(m, n) x n";
  }

  template <class Executor, class Matrix, class Values>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const Values& s) const {
    auto none = matrix_ref(A.data, s.row_extent, Fixed<0>{}, Fixed<0>{}, Fixed<0>{});
    return decompose_singular(exec, A, s, none, none);
  }

  template <class Executor, class Matrix, class Values, class Left, class Right>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A, const Values& s,
                                         const Left& U, const Right& Vt) const {
    return decompose_singular(exec, A, s, U, Vt);
  }
};

SHOAL_INLINE constexpr Size pseudo_inverse_work(Size rows, Size cols) {
  return (rows + cols + 1) * min(rows, cols);
}

template <class Scalar>
struct PseudoInverseJob : DecidesRank<Scalar> {
  static constexpr const char* routine = "PseudoInverse";
  static constexpr const char* names = "A X work";

  template <class Matrix, class Result, class Work>
  SHOAL_INLINE constexpr const char* problem(const Matrix& A, const Result& X,
                                             const Work& work) const {
    check_iterable(A);
    check_elements(A, X, work);
    if (this->has_bad_tolerance())
      return "shoal::PseudoInverse: the tolerance must not be negative";
    if (work.row_extent < pseudo_inverse_work(A.row_extent, A.col_extent))
      return "shoal::PseudoInverse: work needs pseudo_inverse_work_size(m, n) entries";
    return same_shape(X, transpose(A)) ? nullptr : "shoal::PseudoInverse: X must be n x m";
  }

  template <class Executor, class Matrix, class Result, class Work>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A, const Result& X,
                                         const Work& work) const {
    using T = typename Matrix::Element;
    using Index = IndexOf<T>;
    const Size m = A.row_extent;
    const Size n = A.col_extent;
    const Size k = min(m, n);
    auto U = carved(work, 0, m, k);
    auto Vt = carved(work, int(m * k), k, n);
    auto s = real_parts(carved(work, int((m + n) * k), k, Fixed<1>{}));
    // The singular values of A itself could overflow.
    const auto input = moderate(exec, A);
    const Index status =
        select(input.is_finite, decompose_singular(exec, A, s, U, Vt), Index(input_not_finite));

    Index rank(0);
    for_each(s.rows(), [&](int j) {
      rank = select(s(j) > RealOf<T>(this->tolerance) * s(0), Index(j + 1), rank);
    });
    exec.for_all_entries(U, [&](int i, int j) {
      U(i, j) = select(Index(j) < rank, quotient(U(i, j), one_if_zero(s(j))), T{});
    });
    multiply(exec, NumberOf<T>(1), conjugate_transpose(Vt), conjugate_transpose(U), NumberOf<T>(0),
             X);
    if (exec.anywhere(!(input.undo == RealOf<T>(1))))
      scale_by_real(exec, X, RealOf<T>(1) / input.undo);
    poison_if_failed(exec, X, status);
    return StatusAndRank<Index>{status, rank};
  }
};

struct PseudoInverse {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Result, class Work,
            class Tolerance = DefaultTolerance>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Result& X, Work& work,
                                          const Tolerance& tolerance = {}) {
    auto a = bind(MatrixRole<Use::consume>{}, A);
    return make_task(
        rank_job<PseudoInverseJob>(a, tolerance), a, bind(MatrixRole<Use::write>{}, X),
        bind_work(bind, work, pseudo_inverse_work(a.ref.row_extent, a.ref.col_extent)));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
