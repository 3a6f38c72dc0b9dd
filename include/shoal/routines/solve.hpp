// The routines that solve general systems.
#pragma once

#include <shoal/algorithms/lu.hpp>
#include <shoal/algorithms/substitution.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool Transpose, bool Conjugate>
struct SolveLUJob {
  static constexpr Form form = Form::blocked;
  static constexpr const char* routine = "SolveLU";
  static constexpr const char* names = "A B piv";

  template <class Matrix, class RightHandSides, class... Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B,
                                                    const Pivots&... piv) {
    if ((!covers_steps(piv, A) || ...)) return "shoal::SolveLU: piv needs one entry for each row";
    return SHOAL_SYSTEM_PROBLEM("SolveLU", A, B);
  }

  template <class Executor, class Matrix, class RightHandSides, class... Pivots>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A,
                                        const RightHandSides& B, const Pivots&... piv) const {
    if constexpr (Transpose) {
      const auto At = conjugate_if<Conjugate>(transpose(A));
      substitute<Part::lower>(exec, At, B);
      substitute<Part::strictly_upper>(exec, At, B);
      (replay_exchanges<Direction::backward>(exec, piv, B, SHOAL_BAD_PIVOT("SolveLU")), ...);
    } else {
      (replay_exchanges<Direction::forward>(exec, piv, B, SHOAL_BAD_PIVOT("SolveLU")), ...);
      substitute<Part::strictly_lower>(exec, A, B);
      substitute<Part::upper>(exec, A, B);
    }
    return 0;
  }
};

struct SolveLU {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Matrix, class Pivots, class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, const Pivots& piv,
                                          RightHandSides& B) {
    return task_with(bind, A, B, bind(PivotsRole<Use::read>{}, piv));
  }

  template <class Binder, class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, RightHandSides& B) {
    return task_with(bind, A, B);
  }

 private:
  template <class Binder, class Matrix, class RightHandSides, class... Pivots>
  SHOAL_INLINE static constexpr auto task_with(Binder bind, const Matrix& A, RightHandSides& B,
                                               const Pivots&... piv) {
    using Op = Adapter<Matrix>;
    auto a = bind(MatrixRole<Use::read>{}, Op::stored(A));
    return make_task(SolveLUJob<Op::transposes, is_conjugated<Matrix, decltype(a)>>{}, a,
                     bind(SolutionRole{}, B), cut_to(piv, diagonal_length(a.ref))...);
  }
};

struct Solve {
  static constexpr Form form = Form::blocked;
  static constexpr const char* routine = "Solve";
  static constexpr const char* names = "A B";
  static constexpr bool exchanges_rows = true;
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, RightHandSides& B) {
    return make_task(Solve{}, bind(MatrixRole<Use::consume>{}, A), bind(SolutionRole{}, B));
  }

  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const RightHandSides& B) {
    return SHOAL_SYSTEM_PROBLEM("Solve", A, B);
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A,
                                         const RightHandSides& B) const {
    const auto status = eliminate(exec, A, partial_pivoting(), B);
    if (may_substitute(status)) substitute<Part::upper>(exec, A, B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
