// The routines that set each entry from the same entry of their operands.
#pragma once

#include <shoal/algorithms/entrywise.hpp>
#include <shoal/algorithms/givens.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct Entrywise {
  static constexpr Form form = Form::streaming;
  static constexpr Returns returns = Returns::nothing;

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix&) {
    return nullptr;
  }

  template <class Matrix, class... Others>
  static Size useful_lanes(const Matrix& A, const Others&...) {
    return A.row_extent * A.col_extent;
  }
};

template <class Number>
struct AxpyJob : Entrywise {
  static constexpr bool ignores_shape = true;
  static constexpr const char* routine = "Axpy";
  static constexpr const char* names = "y x";

  Number alpha;

  template <class Target, class Source>
  SHOAL_INLINE static constexpr const char* problem(const Target& y, const Source& x) {
    check_elements(x, y);
    return same_shape(x, y) ? nullptr : "shoal::Axpy: x and y must have the same shape";
  }

  template <class Executor, class Target, class Source>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Target& y,
                                        const Source& x) const {
    if (is_zero(alpha)) return 0;
    const auto factor = as_element<typename Target::Element>(alpha);
    exec.assign_entries(
        y, [&](const auto& old, const auto& term) { return plus_product(old, factor, term); }, y,
        x);
    return 0;
  }
};

struct Axpy : Entrywise {
  template <class Binder, class Alpha, class Source, class Target>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Source& x,
                                          Target& y) {
    auto target = bind(ArrayRole<Use::update>{}, y);
    auto factor = number_for(target, alpha);
    return make_task(AxpyJob<decltype(factor)>{{}, factor}, target,
                     bind(ArrayRole<Use::read>{}, x));
  }
};

template <bool Scales, class Number>
struct FillOrScaleJob : Entrywise {
  static constexpr bool ignores_shape = true;
  static constexpr const char* names = "x";

  Number number;

  template <class Executor, class Target>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Target& x) const {
    const auto value = as_element<typename Target::Element>(number);
    if constexpr (Scales)
      exec.assign_entries(x, [&](const auto& old) { return product(value, old); }, x);
    else exec.assign_entries(x, [&] { return value; });
    return 0;
  }
};

template <bool Scales>
struct FillOrScale : Entrywise {
  template <class Binder, class Number, class Target>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Number& number, Target& x) {
    auto target = bind(ArrayRole<(Scales ? Use::update : Use::write)>{}, x);
    auto value = number_for(target, number);
    return make_task(FillOrScaleJob<Scales, decltype(value)>{{}, value}, target);
  }
};

using Fill = FillOrScale<false>;
using Scale = FillOrScale<true>;

struct SetIdentity : Entrywise {
  static constexpr const char* names = "A";

  template <class Binder, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A) {
    return make_task(SetIdentity{}, bind(MatrixRole<Use::write>{}, A));
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& A) const {
    make_identity(exec, A);
    return 0;
  }
};

template <bool Conjugate>
struct CopyJob : Entrywise {
  static constexpr bool ignores_shape = true;
  static constexpr const char* routine = "Copy";
  static constexpr const char* names = "B A";

  template <class Target, class Source>
  SHOAL_INLINE static constexpr const char* problem(const Target& B, const Source& A) {
    check_elements(A, B);
    return same_shape(A, B) ? nullptr : "shoal::Copy: A and B must have the same shape";
  }

  template <class Executor, class Target, class Source>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Target& B,
                                        const Source& A) const {
    exec.assign_entries(B, [](const auto& a) { return Conjugate ? conjugate(a) : a; }, A);
    return 0;
  }
};

struct Copy : Entrywise {
  template <class Binder, class Source, class Target>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Source& A, Target& B) {
    auto a = as_if_on_left<Adapter<Source>::transposes>(
        bind(ArrayRole<Use::read>{}, Adapter<Source>::stored(A)));
    return make_task(CopyJob<is_conjugated<Source, decltype(a)>>{},
                     bind(ArrayRole<Use::write>{}, B), a);
  }
};

struct Rotate : Entrywise {
  static constexpr const char* routine = "Rotate";
  static constexpr const char* names = "x y c s";

  template <class Binder, class Cosine, class Sine, class First, class Second>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Cosine& c, const Sine& s, First& x,
                                          Second& y) {
    return make_task(Rotate{}, bind(VectorRole<Use::update>{}, x),
                     bind(VectorRole<Use::update>{}, y), bind(CoefficientRole{}, c),
                     bind(CoefficientRole{}, s));
  }

  template <class First, class Second, class Cosine, class Sine>
  SHOAL_INLINE static constexpr const char* problem(const First& x, const Second& y, const Cosine&,
                                                    const Sine&) {
    check_elements(x, y);
    return same_shape(x, y) ? nullptr : "shoal::Rotate: x and y must have the same length";
  }

  template <class Executor, class First, class Second, class Cosine, class Sine>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const First& x, const Second& y,
                                        const Cosine& c, const Sine& s) const {
    using T = typename First::Element;
    const auto cosine = as_element<RealOf<T>>(c(0));
    const auto sine = as_element<T>(s(0));
    exec.for_all(x.rows(), [&](int i) { rotate_pair(cosine, sine, x(i), y(i)); });
    return 0;
  }
};

struct Givens {
  static constexpr Form form = Form::in_place;
  static constexpr Returns returns = Returns::value;
  static constexpr const char* names = "f g";

  template <class Binder, class First, class Second>
  SHOAL_INLINE static constexpr auto task(Binder bind, const First& f, const Second& g) {
    return make_task(Givens{}, bind(CoefficientRole{}, f), bind(CoefficientRole{}, g));
  }

  template <class First, class Second>
  SHOAL_INLINE static constexpr const char* problem(const First& f, const Second& g) {
    static_assert(SupportedElement<typename First::Element>,
                  "shoal: elements must be float, double or Kokkos::complex of either");
    check_elements(f, g);
    return nullptr;
  }

  template <class Executor, class First, class Second>
  SHOAL_INLINE constexpr auto operator()(const Executor&, const First& f, const Second& g) const {
    return givens(f(0), g(0));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
