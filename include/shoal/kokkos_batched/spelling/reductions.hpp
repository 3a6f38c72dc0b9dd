// Dot, Nrm and Iamax.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/reductions.hpp>

namespace shoal::kokkos_batched {

/// L1 and LInf measure an entry as |re| + |im|, and the genuine ones by its modulus.
struct Norm {
  struct L1 {};
  struct L2 {};
  struct LInf {};
  struct ScaledL2 {};
  struct GenuineL1 {};
  struct GenuineLInf {};
};

}  // namespace shoal::kokkos_batched

namespace shoal::detail::drop_in {

// Stores what the job makes of each column of its operands.
template <class Job>
struct OfEachColumn {
  static constexpr Form form = Form::in_place;
  static constexpr const char* routine = "Dot or Nrm";
  static constexpr const char* names = "result X Y";

  template <class Binder, class Results, class... Matrices>
  SHOAL_INLINE static auto task(Binder bind, Results& results, const Matrices&... X) {
    return make_task(OfEachColumn{}, bind(VectorRole<Use::write>{}, results),
                     bind(MatrixRole<Use::read>{}, X)...);
  }

  template <class Results, class... Matrices>
  SHOAL_INLINE static const char* problem(const Results& results, const Matrices&... X) {
    return ((same_shape(X, first_of(X...)) && X.col_extent == results.row_extent) && ...)
               ? nullptr
               : "shoal::Dot: X and Y must have the same shape, with a result for each vector";
  }

  template <class Executor, class Results, class... Matrices>
  SHOAL_INLINE int operator()(const Executor& exec, const Results& results,
                              const Matrices&... X) const {
    exec.for_all(results.rows(), [&](int j) {
      results(j) = as_element<typename Results::Element>(Job{}(Serial{}, column(X, j)...));
    });
    return 0;
  }
};

// The vectors are the rows of X and Y, or with Trans::Transpose their columns.
template <class Op>
struct Dot {
  template <class Level, class Left, class Right, class Results>
  SHOAL_INLINE static int call(const Level& level, const Left& X, const Right& Y,
                               const Results& dot) {
    return run<OfEachColumn<DotJob<true>>>(level, dot, transpose<!transposes<Op>>(ref_of(X)),
                                           transpose<!transposes<Op>>(ref_of(Y)));
  }
};

template <class Vector>
struct Magnitudes {
  using Element = RealOf<typename Vector::Element>;

  Vector x;

  SHOAL_INLINE auto rows() const { return x.rows(); }
  SHOAL_INLINE auto cols() const { return x.cols(); }
  SHOAL_INLINE Element operator()(int i, int) const { return magnitude(x(i)); }
};

template <class Which>
struct Nrm {
  using Tags = kokkos_batched::Norm;
  template <class... Options>
  static constexpr bool is = count_of<Which, Options...> == 1;
  using Job = NormJob<std::conditional_t<
      is<Tags::L2, Tags::ScaledL2>, TwoNorm,
      std::conditional_t<is<Tags::L1, Tags::GenuineL1>, OneNorm,
                         std::conditional_t<is<Tags::LInf, Tags::GenuineLInf>, MaxNorm, Which>>>>;

  template <class Vector>
  SHOAL_INLINE auto operator()(const Serial& exec, const Vector& x) const {
    if constexpr (is<Tags::L1, Tags::LInf>) return Job{}(exec, Magnitudes<Vector>{x});
    else return Job{}(exec, x);
  }

  template <class Level, class Vector, class Result>
  SHOAL_INLINE static int call(const Level& level, const Vector& x, const Result& norm) {
    static_assert(Result::rank() == 0, "shoal: Nrm stores its result in a rank-0 View");
    return run<OfEachColumn<Nrm>>(level, strided_vector(norm.data(), 1),
                                  matrix_of(ref_of<Kind::vector>(x)));
  }
};

// By the modulus, where IndexOfLargest goes by |re| + |im|.
struct Iamax {
  template <class Vector>
  SHOAL_INLINE static auto call(SerialLevel, const Vector& view) {
    auto x = ref_of<Kind::vector>(view);
    return typename Vector::size_type(
        Serial{}.heaviest_row(x.rows(), [&](int i) { return modulus(x(i)); }));
  }
};

}  // namespace shoal::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Dot, (class Op = Trans::NoTranspose), Dot<Op>);
SHOAL_FUNCTORS(Nrm, (class Which), Nrm<Which>);
using SerialIamax = detail::drop_in::SerialFunctor<detail::drop_in::Iamax>;

}  // namespace shoal::kokkos_batched
