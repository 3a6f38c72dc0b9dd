// The routines that reduce a vector or a matrix to one number.
#pragma once

#include <shoal/algorithms/norms.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <bool Conjugate>
struct DotJob {
  static constexpr Form form = Form::streaming;
  static constexpr const char* names = "x y";

  template <class Left, class Right>
  SHOAL_INLINE static constexpr const char* problem(const Left& x, const Right& y) {
    check_elements(x, y);
    return same_shape(x, y) ? nullptr : "shoal::Dot: x and y must have the same length";
  }

  template <class... Refs>
  static Size useful_lanes(const Refs&...) {
    return 1;
  }

  template <class Executor, class Left, class Right>
  SHOAL_INLINE constexpr auto operator()(const Executor&, const Left& x, const Right& y) const {
    return sum_of_products(conjugate_if<Conjugate>(x), y);
  }
};

struct Dot {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Left, class Right>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Left& x, const Right& y) {
    auto left = bind(VectorRole<Use::read>{}, Adapter<Left>::stored(x));
    return make_task(DotJob<is_conjugated<Left, decltype(left)>>{}, left,
                     bind(VectorRole<Use::read>{}, y));
  }
};

template <class Which>
struct NormJob {
  static_assert(count_of<Which, OneNorm, TwoNorm, InfinityNorm, MaxNorm> == 1,
                "shoal: the norms are one_norm, two_norm, infinity_norm and max_norm");

  static constexpr Form form = Form::streaming;
  static constexpr const char* names = "A";

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix&) {
    return nullptr;
  }

  template <class Matrix>
  static Size useful_lanes(const Matrix& A) {
    return std::same_as<Which, TwoNorm>   ? 1
           : std::same_as<Which, OneNorm> ? A.col_extent
                                          : A.row_extent;
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()([[maybe_unused]] const Executor& exec,
                                         const Matrix& A) const {
    if constexpr (std::same_as<Which, TwoNorm>) return frobenius_norm(A);
    else if constexpr (std::same_as<Which, MaxNorm>) return largest_modulus(exec, A);
    else return largest_column_sum(exec, transpose<std::same_as<Which, InfinityNorm>>(A));
  }
};

struct Norm {
  static constexpr Returns returns = Returns::value;

  template <class Binder, class Matrix, class Which = TwoNorm>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& A, Which = {}) {
    return make_task(NormJob<Which>{}, bind(ArrayRole<Use::read>{}, A));
  }
};

struct IndexOfLargest {
  static constexpr Form form = Form::streaming;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* names = "x";

  template <class Binder, class Vector>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Vector& x) {
    return make_task(IndexOfLargest{}, bind(VectorRole<Use::read>{}, x));
  }

  template <class Vector>
  SHOAL_INLINE static constexpr const char* problem(const Vector&) {
    return nullptr;
  }

  template <class Executor, class Vector>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Vector& x) const {
    using Index = IndexOf<typename Vector::Element>;
    return x.rows().size() == 0
               ? Index(-1)
               : exec.heaviest_row(x.rows(), [&](int i) { return magnitude(x(i)); });
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
