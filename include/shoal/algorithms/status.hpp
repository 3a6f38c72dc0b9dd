#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Zero, or the one-based number of the first step that failed. A pack has one for each lane.
template <class T>
class Status {
  using Index = IndexOf<T>;

 public:
  SHOAL_INLINE constexpr explicit Status(int first_step) : first_step_(first_step) {}

  template <class Mask>
  SHOAL_INLINE constexpr void record(int step, const Mask& succeeded) {
    code_ = select(!succeeded && code_ == Index(0), Index(step - first_step_ + 1), code_);
  }

  // Takes in the code of a part of the work that began at the given step.
  SHOAL_INLINE constexpr void include(int step, const Index& code) {
    code_ = select(Index(0) < code && code_ == Index(0), code + Index(step - first_step_), code_);
  }

  SHOAL_INLINE constexpr Index code() const { return code_; }

 private:
  int first_step_;
  Index code_{0};
};

template <class T>
SHOAL_INLINE constexpr auto is_usable_pivot(const T& pivot) {
  return !is_zero(pivot) && is_finite(pivot);
}

// At run time a failed system goes through the same steps as its neighbours. A constant expression
// must stop short of dividing by zero.
template <class Index>
SHOAL_INLINE constexpr bool may_substitute(const Index& status) {
  return !in_constant_expression() || !any(Index(0) < status);
}

// A failed solve must not leave anything that could pass for an answer.
template <Part Where = Part::all, class Executor, class Matrix, class Index>
SHOAL_INLINE constexpr void poison_if_failed(const Executor& exec, const Matrix& X,
                                             const Index& status) {
  const auto failed = Index(0) < status;
  exec.sync();
  if (any(failed)) {
    exec.for_own_rows(X.rows(), [&](int i) {
      for_each(columns_in_part(Where, i, X.cols()), [&](int j) {
        X(i, j) = select(failed, nan_element<typename Matrix::Element>(), X(i, j));
      });
    });
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
