// The routines that invert a matrix in place.
#pragma once

#include <shoal/algorithms/cholesky.hpp>
#include <shoal/algorithms/inverse.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct Inverse {
  static constexpr Form form = Form::by_rows;
  static constexpr bool has_exact_kernels = true;
  static constexpr bool keeps_all_columns = true;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* names = "A";

  template <class Binder, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A) {
    return make_task(Inverse{}, bind(MatrixRole<Use::update>{}, A));
  }

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A) {
    if (!is_square(A)) return "shoal::Inverse: A must be square";
    return A.row_extent <= largest_inverse_order
               ? nullptr
               : "shoal::Inverse: above order 512, use LU and InverseLU";
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    const auto status = invert(exec, A);
    poison_if_failed(exec, A, status);
    return status;
  }
};

struct InverseLU {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "InverseLU";
  static constexpr const char* names = "A piv";

  template <class Binder, class Matrix, class... Pivots>
    requires(sizeof...(Pivots) <= 1)
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, const Pivots&... piv) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(InverseLU{}, a,
                     cut_to(bind(PivotsRole<Use::read>{}, piv), diagonal_length(a.ref))...);
  }

  template <class Matrix, class... Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Pivots&... piv) {
    return is_square(A) && (covers_steps(piv, A) && ...)
               ? nullptr
               : "shoal::InverseLU: A must be square, with an entry of piv for each row";
  }

  template <class Executor, class Matrix, class... Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const Pivots&... piv) const {
    const auto status = diagonal_status<Part::upper>(A);
    exec.sync();
    if (may_substitute(status)) invert_lu_factors(exec, A);
    (replay_exchanges<Direction::backward>(exec, piv, transpose(A), SHOAL_BAD_PIVOT("InverseLU")),
     ...);
    poison_if_failed(exec, A, status);
    return status;
  }
};

template <bool Factored>
struct PositiveDefiniteInverse {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* names = "A";

  template <class Binder, class Matrix, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Triangle = {}) {
    return make_task(PositiveDefiniteInverse{}, bind_as_lower<Use::update, Triangle>(bind, A));
  }

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A) {
    if (is_square(A)) return nullptr;
    return Factored ? "shoal::InverseCholesky: A must be square"
                    : "shoal::InverseSPD: A must be square";
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    if constexpr (!Factored) {
      factor_cholesky(exec, A);
      exec.sync();
    }
    // A failed step of Cholesky has left NaN on the diagonal.
    const auto status = diagonal_status<Part::lower>(A);
    exec.sync();
    if (may_substitute(status)) invert_cholesky_factor(exec, A);
    poison_if_failed<Part::lower>(exec, A, status);
    return status;
  }
};

using InverseSPD = PositiveDefiniteInverse<false>;
using InverseCholesky = PositiveDefiniteInverse<true>;

template <Part Triangle>
struct InverseTriangularJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* names = "A";

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A) {
    return is_square(A) ? nullptr : "shoal::InverseTriangular: A must be square";
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    const auto status = diagonal_status<Triangle>(A);
    exec.sync();
    if (may_substitute(status)) invert_triangle<Triangle>(exec, A);
    poison_if_failed<Triangle>(exec, A, status);
    return status;
  }
};

struct InverseTriangular {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::diagonals>();
    constexpr Part part = Chosen::template triangle<>;
    return make_task(InverseTriangularJob<part>{}, bind(MatrixRole<Use::update, part>{}, A));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
