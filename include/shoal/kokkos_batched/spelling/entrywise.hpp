// Copies, and the routines that work entry by entry. Axpy and Xpay take a stack of vectors, one in
// each row, with an alpha for each.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/entrywise.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// X(i, j) = value_at(i, j). Shoal's own routines take no integers.
template <class Level, class Target, class ValueAt>
SHOAL_INLINE int assign_integers(const Level& level, const Target& X, Size rows, Size cols,
                                 const ValueAt& value_at) {
  const auto workers = level.workers(X.data());
  workers.sync();
  workers.share(Range<>{0, int(rows)}, [&](int i) {
    for (int j = 0; j < cols; ++j) X.access(i, j) = typename Target::value_type(value_at(i, j));
  });
  workers.sync();
  return 0;
}

template <bool Scales>
struct SetOrScale {
  template <class Level, class Number, class Target>
  SHOAL_INLINE static int call(const Level& level, const Number& number, const Target& X) {
    if constexpr (HoldsIntegers<Target>) {
      return assign_integers(level, X, X.extent(0), X.extent(1), [&](int i, int j) {
        return Scales ? number * X.access(i, j) : number;
      });
    } else {
      return run<FillOrScale<Scales>>(level, number, X);
    }
  }
};

template <class Op>
struct CopyInto {
  template <class Level, class Source, class Target>
  SHOAL_INLINE static int call(const Level& level, const Source& A, const Target& B) {
    auto a = ref_of<Kind::array>(A);
    constexpr bool is_vector = ArrayTraits<decltype(a)>::rank == 1;
    auto applied = transpose<(transposes<Op> && !is_vector)>(a);
    return run<Copy>(level, with_op<Op>(a),
                     leading(ref_of<Kind::array>(B), applied.row_extent, applied.col_extent));
  }
};

template <class Op, int Rank>
struct CopyOfRank {
  template <class Level, class Source, class Target>
  SHOAL_INLINE static int call(const Level& level, const Source& A, const Target& B) {
    if constexpr (HoldsIntegers<Target>) {
      const bool turns = transposes<Op> && Rank == 2 && A.rank() == 2;
      const auto rows = A.extent(turns ? 1 : 0);
      const auto cols = A.extent(turns ? 0 : 1);
      if (B.extent(0) < rows || B.extent(1) < cols)
        detail::stop("shoal::Copy: B is smaller than A");
      return assign_integers(level, B, rows, cols,
                             [&](int i, int j) { return turns ? A.access(j, i) : A.access(i, j); });
    } else if constexpr (Rank == 1) {
      return CopyInto<Op>::call(level, ref_of<Kind::vector>(A), ref_of<Kind::vector>(B));
    } else {
      return CopyInto<Op>::call(level, A, B);
    }
  }
};

struct Swap : Entrywise {
  static constexpr bool ignores_shape = true;
  static constexpr const char* routine = "Swap";
  static constexpr const char* names = "x y";

  template <class Binder, class First, class Second>
  SHOAL_INLINE static auto task(Binder bind, First& x, Second& y) {
    return make_task(Swap{}, bind(ArrayRole<Use::update>{}, x), bind(ArrayRole<Use::update>{}, y));
  }

  template <class First, class Second>
  SHOAL_INLINE static const char* problem(const First& x, const Second& y) {
    check_elements(x, y);
    return same_shape(x, y) ? nullptr : "shoal::Swap: x and y must have the same shape";
  }

  template <class Executor, class First, class Second>
  SHOAL_INLINE int operator()(const Executor& exec, const First& x, const Second& y) const {
    exec.for_all_entries(x, [&](int i, int j) {
      const typename First::Element first = x(i, j);
      x(i, j) = y(i, j);
      y(i, j) = first;
    });
    return 0;
  }
};

// Y(i, j) = Formula::of(Y(i, j), X(i, j)...)
template <class Formula>
struct EachEntry : Entrywise {
  static constexpr bool ignores_shape = true;
  static constexpr const char* routine = Formula::routine;
  static constexpr const char* names = Formula::names;

  template <class Binder, class Target, class... Sources>
  SHOAL_INLINE static auto task(Binder bind, Target& Y, const Sources&... X) {
    return make_task(EachEntry{}, bind(ArrayRole<Use::update>{}, Y),
                     bind(ArrayRole<Use::read>{}, X)...);
  }

  template <class Target, class... Sources>
  SHOAL_INLINE static const char* problem([[maybe_unused]] const Target& Y, const Sources&... X) {
    return (same_shape(X, Y) && ...) ? nullptr
                                     : "shoal::Axpy, Xpay or HadamardProduct: the shapes must "
                                       "agree, with an alpha for each row";
  }

  template <class Executor, class Target, class... Sources>
  SHOAL_INLINE int operator()(const Executor& exec, const Target& Y, const Sources&... X) const {
    using T = typename Target::Element;
    exec.assign_entries(
        Y, [](const T& y, const auto&... x) { return Formula::of(y, as_element<T>(x)...); }, Y,
        X...);
    return 0;
  }
};

template <bool ScalesTarget>
struct AddStacks {
  static constexpr const char* routine = ScalesTarget ? "Xpay" : "Axpy";
  static constexpr const char* names = "Y X alpha";

  template <class T>
  SHOAL_INLINE static T of(const T& y, const T& x, const T& alpha) {
    return ScalesTarget ? plus_product(x, alpha, y) : plus_product(y, alpha, x);
  }

  template <class Level, class Alphas, class Source, class Target>
  SHOAL_INLINE static int call(const Level& level, const Alphas& alpha, const Source& X,
                               const Target& Y) {
    if constexpr (!ScalesTarget && !IsArray<Alphas>) {
      return run<Axpy>(level, alpha, X, Y);
    } else {
      auto a = matrix_of(ref_of<Kind::vector>(alpha));
      return run<EachEntry<AddStacks>>(level, Y, X, resized(a, a.row_extent, ref_of(Y).col_extent));
    }
  }
};

struct HadamardProduct {
  static constexpr const char* routine = "HadamardProduct";
  static constexpr const char* names = "V X Y";

  template <class T>
  SHOAL_INLINE static T of(const T&, const T& x, const T& y) {
    return product(x, y);
  }

  template <class Level, class Left, class Right, class Target>
  SHOAL_INLINE static int call(const Level& level, const Left& X, const Right& Y, const Target& V) {
    return run<EachEntry<HadamardProduct>>(level, V, X, Y);
  }
};

struct Lacgv : Same<EachEntry<Lacgv>> {
  static constexpr const char* routine = "Lacgv";
  static constexpr const char* names = "x";

  template <class T>
  SHOAL_INLINE static T of(const T& x) {
    return conjugate(x);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Copy, (class Op = Trans::NoTranspose, int Rank = 2), CopyOfRank<Op, Rank>);
SHOAL_PLAIN_FUNCTORS(SetIdentity, Same<detail::SetIdentity>);
SHOAL_PLAIN_FUNCTORS(Set, SetOrScale<false>);
SHOAL_PLAIN_FUNCTORS(Scale, SetOrScale<true>);
SHOAL_PLAIN_FUNCTORS(Swap, Same<detail::drop_in::Swap>);
SHOAL_PLAIN_FUNCTORS(Axpy, AddStacks<false>);
SHOAL_PLAIN_FUNCTORS(Xpay, AddStacks<true>);
SHOAL_PLAIN_FUNCTORS(HadamardProduct, HadamardProduct);
SHOAL_PLAIN_FUNCTORS(Lacgv, Lacgv);

template <class Member, class Op, class Who, int Rank = 2>
using Copy = detail::drop_in::Functor<detail::drop_in::CopyOfRank<Op, Rank>, Who>;

template <class Member, class Who>
using SetIdentity = detail::drop_in::Functor<detail::drop_in::Same<detail::SetIdentity>, Who>;

template <class Member, class Who>
using HadamardProduct = detail::drop_in::Functor<detail::drop_in::HadamardProduct, Who>;

}  // namespace shoal::kokkos_batched
