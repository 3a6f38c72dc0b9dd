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

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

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
               : "shoal::Dot or Nrm: each vector needs a result, and X and Y the same shape";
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

template <class Result, class Vector>
struct Converted {
  using Element = Result;

  Vector x;

  SHOAL_INLINE auto rows() const { return x.rows(); }
  SHOAL_INLINE Result operator()(int i) const { return as_element<Result>(x(i)); }
};

// Sums in the precision of the result, if that is the higher.
template <bool Conjugate, class Result>
struct DotInto {
  template <class Left, class Right>
  SHOAL_INLINE auto operator()(const Serial& exec, const Left& x, const Right& y) const {
    if constexpr (sizeof(ScalarOf<Result>) > sizeof(ScalarOf<typename Right::Element>)) {
      auto left = conjugate_if<Conjugate>(x);
      return sum_of_products(Converted<Result, decltype(left)>{left}, Converted<Result, Right>{y});
    } else {
      return DotJob<Conjugate>{}(exec, x, y);
    }
  }
};

// With an axis, the sums run along it, and Op says whether X is conjugated. Without one, X always
// is, and the vectors are the rows, or with Trans::Transpose the columns.
inline constexpr int no_axis = -1;

template <class Op, int Axis>
struct Dot {
  static_assert(Axis == no_axis || (transposes<Op> && (Axis == 0 || Axis == 1)),
                "shoal: Dot takes axis 0 or 1, with Trans::Transpose or ConjTranspose");
  static constexpr bool along_rows = Axis == no_axis ? !transposes<Op> : Axis == 1;
  static constexpr bool conjugates = Axis == no_axis || std::same_as<Op, Trans::ConjTranspose>;

  template <class Level, class Left, class Right, class Results>
  SHOAL_INLINE static int call(const Level& level, const Left& X, const Right& Y,
                               const Results& dot) {
    auto results = as_list(dot);
    return run<OfEachColumn<DotInto<conjugates, typename decltype(results)::Element>>>(
        level, results, transpose<along_rows>(matrix_of(X)), transpose<along_rows>(matrix_of(Y)));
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
    return run<OfEachColumn<Nrm>>(level, as_list(norm), matrix_of(ref_of<Kind::vector>(x)));
  }
};

// By the modulus, where IndexOfLargest goes by |re| + |im|.
template <class Job>
struct ByModulus : Job {
  template <class Executor, class Vector>
  SHOAL_INLINE int operator()(const Executor& exec, const Vector& x) const {
    if (x.rows().size() == 0) return 0;
    return exec.heaviest_row(x.rows(), [&](int i) { return modulus(x(i)); });
  }
};

struct Iamax {
  template <class Level, class Vector>
  SHOAL_INLINE static auto call(const Level& level, const Vector& x) {
    return typename Vector::size_type(run<Wrapped<IndexOfLargest, ByModulus>>(level, x));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Dot, (class Op = Trans::NoTranspose, int Axis = detail::drop_in::no_axis),
               Dot<Op, Axis>);
SHOAL_FUNCTORS(Nrm, (class Which), Nrm<Which>);
SHOAL_PLAIN_FUNCTORS(Iamax, Iamax);

}  // namespace shoal::kokkos_batched
