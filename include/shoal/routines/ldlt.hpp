// The routines for symmetric and Hermitian indefinite matrices. LAPACK factors the upper triangle
// from its last column, which is the lower triangle with rows and columns in reverse order.
#pragma once

#include <shoal/algorithms/ldlt.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool IsUpper>
struct Numbering {
  int order;

  SHOAL_INLINE constexpr int step(int k) const { return IsUpper ? order - 1 - k : k; }

  template <class Index>
  SHOAL_INLINE constexpr Index pivot(const Index& p) const {
    if constexpr (IsUpper) return select(p < Index(0), Index(-1 - order), Index(order - 1)) - p;
    else return p;
  }

  template <class Matrix>
  SHOAL_INLINE constexpr auto matrix(const Matrix& A) const {
    if constexpr (IsUpper)
      return order > 0 ? reversed(with_plain_strides(A)) : with_plain_strides(A);
    else return resized(A, Size{order}, Size{order});
  }

  template <class Vector>
  SHOAL_INLINE constexpr auto vector(const Vector& x) const {
    if constexpr (IsUpper)
      return order > 0 ? upside_down(with_plain_strides(x)) : with_plain_strides(x);
    else return x;
  }
};

template <bool Hermitian, bool IsUpper>
struct IndefiniteJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = Hermitian ? "LDLH" : "LDLT";
  static constexpr const char* names = "A piv";

  template <class Matrix, class Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Pivots& piv) {
    return is_square(A) && covers_steps(piv, A)
               ? nullptr
               : "shoal::LDLT or LDLH: A must be square, with an entry of piv for each row";
  }

  template <class Executor, class Matrix, class Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const Pivots& piv) const {
    using Index = IndexOf<typename Matrix::Element>;
    const Numbering<IsUpper> from_end{A.rows().size()};
    const Index status = factor_ldlt<Symmetry<Hermitian>>(
        exec, from_end.matrix(A),
        [&](int k, const Index& p) { exec.assign(piv(from_end.step(k)), from_end.pivot(p)); });
    return IsUpper ? select(Index(0) < status, Index(from_end.order + 1) - status, status) : status;
  }
};

template <bool Hermitian, bool IsUpper>
struct SolveIndefiniteJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = Hermitian ? "SolveLDLH" : "SolveLDLT";
  static constexpr const char* names = "A piv B";

  template <class Matrix, class Pivots, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Pivots& piv,
                                                    const RightHandSides& B) {
    if (!covers_steps(piv, A))
      return "shoal::SolveLDLT or SolveLDLH: piv needs one entry for each row";
    return SHOAL_SYSTEM_PROBLEM("SolveLDLT or SolveLDLH", A, B);
  }

  template <class Matrix, class Pivots, class RightHandSides>
  static Size useful_lanes(const Matrix&, const Pivots&, const RightHandSides& B) {
    return B.col_extent;
  }

  template <class Executor, class Matrix, class Pivots, class RightHandSides>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A, const Pivots& piv,
                                        const RightHandSides& B) const {
    using T = typename Matrix::Element;
    using Index = IndexOf<T>;
    const int n = A.rows().size();
    const Numbering<IsUpper> from_end{n};
    const char* complaint =
        "shoal::SolveLDLT or SolveLDLH: piv is not from LDLT or LDLH with this triangle";
    const auto pivot = [&](int k) {
      return from_end.pivot(checked_index<T>(piv(from_end.step(k)), {-n, n}, complaint));
    };

    auto is_due = everywhere<T>();
    for (int k = 0; k < n; ++k) {
      const Index p = pivot(k);
      const auto is_pair = is_due && p < Index(0);
      const auto is_valid = (is_due && Index(k) <= p) || (is_pair && p < Index(-1 - k)) ||
                            (!is_due && p == pivot(max(k - 1, 0)));
      if (any(!is_valid)) detail::stop(complaint);
      is_due = !is_pair;
    }
    exec.for_all(B.cols(), [&](int j) {
      solve_with_ldlt<Symmetry<Hermitian>>(from_end.matrix(A), pivot,
                                           from_end.vector(column(B, j)));
    });
    return 0;
  }
};

template <template <bool, bool> class Job, bool Hermitian, Use U, class Triangle, class Binder,
          class Matrix, class Pivots, class... RightHandSides>
SHOAL_INLINE constexpr auto indefinite_task(Binder bind, Matrix& A, Pivots& piv,
                                            RightHandSides&... B) {
  using Chosen = Choices<Triangle>;
  Chosen::template check<Chosen::triangles>();
  auto a = bind(MatrixRole<U, Chosen::template triangle<>>{}, A);
  auto p =
      cut_to(bind(PivotsRole<(U == Use::read ? U : Use::write)>{}, piv), diagonal_length(a.ref));
  using Pivot = typename decltype(p)::Element;
  static_assert(std::is_signed_v<Pivot> || is_one_based<Pivot> || IsPack<Pivot>,
                "shoal: piv must be signed, because it marks 2 x 2 pivots as negative");
  constexpr bool conjugates = Hermitian && Complex<typename decltype(a)::Element>;
  return make_task(Job<conjugates, Chosen::template has<Upper>>{}, a, p,
                   bind(SolutionRole{}, B)...);
}

template <bool Hermitian>
struct FactorIndefinite {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class Pivots, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Pivots& piv, Triangle = {}) {
    return indefinite_task<IndefiniteJob, Hermitian, Use::update, Triangle>(bind, A, piv);
  }
};

template <bool Hermitian>
struct SolveIndefinite {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Matrix, class Pivots, class RightHandSides, class Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Pivots& piv,
                                          RightHandSides& B, Triangle = {}) {
    return indefinite_task<SolveIndefiniteJob, Hermitian, Use::read, Triangle>(bind, A, piv, B);
  }
};

using LDLT = FactorIndefinite<false>;
using LDLH = FactorIndefinite<true>;
using SolveLDLT = SolveIndefinite<false>;
using SolveLDLH = SolveIndefinite<true>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
