#pragma once

#include <shoal/algorithms/radial_shift.hpp>
#include <shoal/routines/bind.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Real>
struct AddRadialJob {
  static constexpr Form form = Form::in_place;
  static constexpr const char* routine = "AddRadial";
  static constexpr const char* names = "A tiny";

  Real distance;

  template <class... Refs>
  SHOAL_INLINE static constexpr const char* problem(const Refs&...) {
    return nullptr;
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A) const {
    shift_diagonal(exec, A, distance);
    return 0;
  }

  template <class Executor, class Matrix, class Coefficient>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A,
                                        const Coefficient& tiny) const {
    shift_diagonal(exec, A, shift_distance<Matrix>(tiny(0)));
    return 0;
  }
};

struct AddRadial {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Tiny, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Tiny& tiny, Matrix& A) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    using Job = AddRadialJob<ScalarOf<typename decltype(a)::Element>>;
    if constexpr (IsArray<Tiny>) {
      return make_task(Job{}, a, bind(CoefficientRole{}, tiny));
    } else {
      return make_task(Job{shift_distance<decltype(a)>(tiny)}, a);
    }
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
