// The routines that make LU factors.
#pragma once

#include <shoal/algorithms/lu.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct LU {
  static constexpr Form form = Form::blocked;
  static constexpr const char* routine = "LU";
  static constexpr const char* names = "A piv";
  static constexpr bool exchanges_rows = true;
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class Pivots>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Pivots& piv) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(LU{}, a, cut_to(bind(PivotsRole<Use::write>{}, piv), diagonal_length(a.ref)));
  }

  template <class Matrix, class Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Pivots& piv) {
    return covers_steps(piv, A) ? nullptr : "shoal::LU: piv needs min(rows, columns) entries";
  }

  template <class Executor, class Matrix, class Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const Pivots& piv) const {
    return factor_lu(exec, A, partial_pivoting(piv));
  }
};

template <class Real>
struct LUNoPivotJob {
  static constexpr Form form = Form::blocked;
  static constexpr bool unrolls_by_order = true;
  static constexpr const char* names = "A";

  NoPivoting<Real> pivoting;

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix&) {
    return nullptr;
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A) const {
    return factor_lu(exec, A, pivoting);
  }
};

struct LUNoPivot {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class Tiny = int>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, const Tiny& tiny = 0) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    auto shift = shift_distance<decltype(a)>(tiny);
    return make_task(LUNoPivotJob<decltype(shift)>{{shift}}, a);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
