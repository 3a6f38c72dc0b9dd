// The routines that give a determinant, or its sign and logarithm.
#pragma once

#include <shoal/algorithms/determinant.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool AsLog>
struct GivesDeterminant {
  static constexpr Returns returns = Returns::value;
  static constexpr const char* names = "A piv";

  template <class Matrix, class... Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Pivots&... piv) {
    if (!is_square(A)) return "shoal::Determinant: A must be square";
    return (covers_steps(piv, A) && ...) ? nullptr
                                         : "shoal::DeterminantLU: piv needs one entry for each row";
  }

  template <class T>
  SHOAL_INLINE static constexpr auto result(const LongProduct<T>& product) {
    if constexpr (AsLog) return product.logarithm();
    else return product.value();
  }
};

template <bool AsLog>
struct DeterminantOfMatrix : GivesDeterminant<AsLog> {
  static constexpr Form form = Form::by_rows;
  static constexpr bool has_exact_kernels = true;

  template <class Binder, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A) {
    return make_task(DeterminantOfMatrix{}, bind(MatrixRole<Use::consume>{}, A));
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    return this->result(determinant_by_elimination(exec, A));
  }
};

template <bool AsLog>
struct DeterminantOfLU : GivesDeterminant<AsLog> {
  static constexpr Form form = Form::in_place;

  template <class Binder, class Matrix, class... Pivots>
    requires(sizeof...(Pivots) <= 1)
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Pivots&... piv) {
    auto a = bind(MatrixRole<Use::read>{}, A);
    return make_task(DeterminantOfLU{}, a,
                     cut_to(bind(PivotsRole<Use::read>{}, piv), diagonal_length(a.ref))...);
  }

  template <class Executor, class Matrix, class... Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor&, const Matrix& A,
                                         const Pivots&... piv) const {
    using T = typename Matrix::Element;
    auto product = diagonal_product(A);
    [[maybe_unused]] const auto count_exchanges = [&](const auto& record) {
      for_each(A.rows(), [&](int k) {
        product.negate_unless(checked_index<T>(record(k), {k, A.rows().end},
                                               SHOAL_BAD_PIVOT("DeterminantLU")) == IndexOf<T>(k));
      });
    };
    (count_exchanges(piv), ...);
    return this->result(product);
  }
};

template <bool AsLog>
struct DeterminantOfCholesky : GivesDeterminant<AsLog> {
  static constexpr Form form = Form::in_place;

  template <class Binder, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A) {
    return make_task(DeterminantOfCholesky{}, bind(MatrixRole<Use::read>{}, A));
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor&, const Matrix& A) const {
    LongProduct<RealOf<typename Matrix::Element>> product;
    for_each(A.rows(),
             [&](int k) { repeat<2>([&](int) { product.multiply(real_part(A(k, k))); }); });
    if constexpr (AsLog) return product.logarithm().log;
    else return product.value();
  }
};

using Determinant = DeterminantOfMatrix<false>;
using LogDeterminant = DeterminantOfMatrix<true>;
using DeterminantLU = DeterminantOfLU<false>;
using LogDeterminantLU = DeterminantOfLU<true>;
using DeterminantCholesky = DeterminantOfCholesky<false>;
using LogDeterminantCholesky = DeterminantOfCholesky<true>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
