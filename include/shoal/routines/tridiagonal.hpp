// The routines for tridiagonal matrices. One worker factors, and each takes whole right-hand sides.
#pragma once

#include <shoal/algorithms/pivoting.hpp>
#include <shoal/algorithms/tridiagonal.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Whether the vector is the diagonal that lies this far from d.
template <int Distance, class Vector, class Diagonal>
SHOAL_INLINE constexpr bool is_off_diagonal(const Vector& x, const Diagonal& d) {
  if constexpr (IsFixed<decltype(d.row_extent)>)
    return agree(x.row_extent, Fixed<max(decltype(d.row_extent)::value - Distance, 0)>{});
  else return x.row_extent == max<Size>(d.row_extent - Distance, 0);
}

struct Recurrence {
  static constexpr Form form = Form::dense;

  template <class... Refs>
  static Size useful_lanes(const Refs&... refs) {
    return std::max({Size(refs.col_extent)...});
  }

  // Only the worker that factors has its status. The others find the same one on the diagonal.
  template <class Executor, class Diagonal, class Factor>
  SHOAL_INLINE static constexpr auto factor_alone(const Executor& exec, const Diagonal& d,
                                                  const Factor& factor) {
    using T = typename Diagonal::Element;
    IndexOf<T> code(0);
    exec.alone([&] { code = factor(); });
    if (exec.workers.is_leader()) return code;
    Status<T> status(0);
    for_each(d.rows(), [&](int k) { status.record(k, is_usable_pivot(d(k))); });
    return status.code();
  }
};

template <class Diagonal, class Below, class Above>
SHOAL_INLINE constexpr bool is_tridiagonal(const Diagonal& d, const Below& dl, const Above& du) {
  check_elements(d, dl, du);
  return is_off_diagonal<1>(dl, d) && is_off_diagonal<1>(du, d);
}

template <class Diagonal, class Below, class Above, class Fill, class Pivots>
SHOAL_INLINE constexpr bool is_tridiagonal_lu(const Diagonal& d, const Below& dl, const Above& du,
                                              const Fill& du2, const Pivots& piv) {
  check_elements(d, du2);
  return is_tridiagonal(d, dl, du) && is_off_diagonal<2>(du2, d) && same_shape(piv, d);
}

struct TridiagonalLU : Recurrence {
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "TridiagonalLU";
  static constexpr const char* names = "d dl du du2 piv";

  template <class Binder, class Below, class Diagonal, class Above, class Fill, class Pivots>
  SHOAL_INLINE static constexpr auto task(Binder bind, Below& dl, Diagonal& d, Above& du, Fill& du2,
                                          Pivots& piv) {
    const VectorRole<Use::update> updated;
    return make_task(TridiagonalLU{}, bind(updated, d), bind(updated, dl), bind(updated, du),
                     bind(VectorRole<Use::write>{}, du2), bind(PivotsRole<Use::write>{}, piv));
  }

  template <class... Refs>
  SHOAL_INLINE static constexpr const char* problem(const Refs&... refs) {
    return is_tridiagonal_lu(refs...) ? nullptr
                                      : "shoal::TridiagonalLU: d and piv must have n entries, dl "
                                        "and du n - 1, and du2 n - 2";
  }

  template <class Executor, class Diagonal, class Below, class Above, class Fill, class Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Diagonal& d, const Below& dl,
                                         const Above& du, const Fill& du2,
                                         const Pivots& piv) const {
    using Index = IndexOf<typename Diagonal::Element>;
    using Pivot = typename Pivots::Element;
    return factor_alone(exec, d, [&] {
      if (const int n = d.rows().size(); n > 0) piv(n - 1) = Pivot(n - 1);
      return eliminate_tridiagonal(dl, d, du, du2, [&](int k, const auto& step) {
        dl(k) = step.multiplier;
        piv(k) = Pivot(select(step.exchanges, Index(k + 1), Index(k)));
      });
    });
  }
};

template <bool Transpose, bool Conjugate>
struct SolveTridiagonalLUJob : Recurrence {
  static constexpr const char* routine = "SolveTridiagonalLU";
  static constexpr const char* names = "d B dl du du2 piv";

  template <class Diagonal, class RightHandSides, class... Refs>
  SHOAL_INLINE static constexpr const char* problem(const Diagonal& d, const RightHandSides& B,
                                                    const Refs&... refs) {
    return is_tridiagonal_lu(d, refs...) && fits_system(B, d)
               ? nullptr
               : "shoal::SolveTridiagonalLU: d, piv and B must have n rows, dl and du n - 1, and "
                 "du2 n - 2";
  }

  template <class Executor, class Diagonal, class RightHandSides, class Below, class Above,
            class Fill, class Pivots>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Diagonal& d,
                                        const RightHandSides& B, const Below& dl, const Above& du,
                                        const Fill& du2, const Pivots& piv) const {
    using T = typename Diagonal::Element;
    const auto step_of = [&](int k) {
      const auto p = checked_index<T>(
          piv(k), {k, k + 2},
          "shoal::SolveTridiagonalLU: piv(k) must be k or k + 1: pivots are zero-based");
      return TridiagonalStep<T>{IndexOf<T>(k) < p, conjugate_if<Conjugate>(dl)(k)};
    };
    exec.for_all(B.cols(), [&](int j) {
      auto x = column(B, j);
      if constexpr (!Transpose) replay_tridiagonal(step_of, x);
      substitute_tridiagonal<Transpose ? Direction::forward : Direction::backward>(
          conjugate_if<Conjugate>(d), conjugate_if<Conjugate>(du), conjugate_if<Conjugate>(du2), x);
      if constexpr (Transpose) replay_tridiagonal_transposed(step_of, x);
    });
    return 0;
  }
};

struct SolveTridiagonalLU {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Below, class Diagonal, class Above, class Fill, class Pivots,
            class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Below& dl, const Diagonal& d,
                                          const Above& du, const Fill& du2, const Pivots& piv,
                                          RightHandSides& B) {
    const VectorRole<Use::read> read;
    auto diagonal = bind(read, Adapter<Diagonal>::stored(d));
    using Job = SolveTridiagonalLUJob<Adapter<Diagonal>::transposes,
                                      is_conjugated<Diagonal, decltype(diagonal)>>;
    return make_task(Job{}, diagonal, bind(SolutionRole{}, B), bind(read, dl), bind(read, du),
                     bind(read, du2), bind(PivotsRole<Use::read>{}, piv));
  }
};

struct SolveTridiagonal : Recurrence {
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "SolveTridiagonal";
  static constexpr const char* names = "d dl du B";

  template <class Binder, class Below, class Diagonal, class Above, class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, Below& dl, Diagonal& d, Above& du,
                                          RightHandSides& B) {
    const VectorRole<Use::consume> consumed;
    return make_task(SolveTridiagonal{}, bind(consumed, d), bind(consumed, dl), bind(consumed, du),
                     bind(SolutionRole{}, B));
  }

  template <class Diagonal, class Below, class Above, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Diagonal& d, const Below& dl,
                                                    const Above& du, const RightHandSides& B) {
    return is_tridiagonal(d, dl, du) && fits_system(B, d)
               ? nullptr
               : "shoal::SolveTridiagonal: d and B must have n rows, and dl and du n - 1";
  }

  template <class Executor, class Diagonal, class Below, class Above, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Diagonal& d, const Below& dl,
                                         const Above& du, const RightHandSides& B) const {
    const auto status = factor_alone(exec, d, [&] {
      return eliminate_tridiagonal(dl, d, du, dl, [&](int k, const auto& step) {
        for_each(B.cols(), [&](int j) {
          auto carried = B(k, j);
          B(k, j) = step.apply(carried, B(k + 1, j));
          B(k + 1, j) = carried;
        });
      });
    });
    if (may_substitute(status))
      exec.for_all(B.cols(), [&](int j) {
        substitute_tridiagonal<Direction::backward>(d, du, dl, column(B, j));
      });
    poison_if_failed(exec, B, status);
    return status;
  }
};

// Factors unless d and e are only read, and solves if there is a B.
template <Use U>
struct PositiveTridiagonal : Recurrence {
  static constexpr Returns returns = U == Use::read ? Returns::nothing : Returns::index;
  static constexpr const char* routine = "TridiagonalLDL or its solve";
  static constexpr const char* names = "d e B";

  template <class Binder, class Diagonal, class Below, class... RightHandSides>
    requires(sizeof...(RightHandSides) == (U == Use::update ? 0 : 1))
  SHOAL_INLINE static constexpr auto task(Binder bind, Diagonal& d, Below& e,
                                          RightHandSides&... B) {
    return make_task(PositiveTridiagonal{}, bind(VectorRole<U>{}, d), bind(VectorRole<U>{}, e),
                     bind(SolutionRole{}, B)...);
  }

  template <class Diagonal, class Below, class... RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Diagonal& d, const Below& e,
                                                    const RightHandSides&... B) {
    check_reals(d, e);
    check_elements(e, B...);
    return is_off_diagonal<1>(e, d) && (agree(B.row_extent, d.row_extent) && ...)
               ? nullptr
               : "shoal::TridiagonalLDL or its solve: d and B must have n rows, and e n - 1";
  }

  template <class Executor, class Diagonal, class Below, class... RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Diagonal& d, const Below& e,
                                         const RightHandSides&... B) const {
    IndexOf<typename Below::Element> status(0);
    if constexpr (U != Use::read)
      status = factor_alone(exec, d, [&] { return factor_positive_tridiagonal(d, e); });
    if constexpr (U != Use::update) {
      auto X = first_of(B...);
      if (may_substitute(status))
        exec.for_all(X.cols(), [&](int j) { solve_positive_tridiagonal(d, e, column(X, j)); });
      if constexpr (U != Use::read) poison_if_failed(exec, X, status);
    }
    return status;
  }
};

using TridiagonalLDL = PositiveTridiagonal<Use::update>;
using SolveTridiagonalLDL = PositiveTridiagonal<Use::read>;
using SolveTridiagonalSPD = PositiveTridiagonal<Use::consume>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
