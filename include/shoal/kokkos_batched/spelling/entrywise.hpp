// Copies, and the routines that work entry by entry. Axpy and Xpay take a stack of vectors, one in
// each row, with an alpha for each.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/entrywise.hpp>

namespace shoal::detail::drop_in {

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
    if constexpr (Rank == 1)
      return CopyInto<Op>::call(level, ref_of<Kind::vector>(A), ref_of<Kind::vector>(B));
    else return CopyInto<Op>::call(level, A, B);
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

template <bool Conjugates>
struct Rot {
  template <class Level, class First, class Second, class Cosine, class Sine>
  SHOAL_INLINE static int call(const Level& level, const First& x, const Second& y, const Cosine& c,
                               const Sine& s) {
    static_assert(Conjugates || !Complex<Sine>, "shoal: a complex sine needs Rot<true>");
    return run<Rotate>(level, c, s, x, y);
  }
};

// As in BLAS, r takes the sign of the larger of two reals, and b then encodes the rotation.
struct Rotg {
  template <class Number, class Real>
  SHOAL_INLINE static int call(SerialLevel, const Number& a, const Number& b, const Real& c,
                               const Number& s) {
    auto rotation = givens(a(), b());
    if constexpr (!Complex<decltype(rotation.s)>) {
      const bool a_is_larger = abs(a()) > abs(b());
      if (!a_is_larger && rotation.s < 0) rotation = {-rotation.c, -rotation.s, -rotation.r};
      if (b() != 0) b() = a_is_larger ? rotation.s : 1 / one_if_zero(rotation.c);
    }
    a() = rotation.r;
    c() = rotation.c;
    s() = rotation.s;
    return 0;
  }
};

}  // namespace shoal::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Copy, (class Op = Trans::NoTranspose, int Rank = 2), CopyOfRank<Op, Rank>);
SHOAL_PLAIN_FUNCTORS(SetIdentity, Same<detail::SetIdentity>);
SHOAL_PLAIN_FUNCTORS(Set, Same<detail::Fill>);
SHOAL_PLAIN_FUNCTORS(Scale, Same<detail::Scale>);
SHOAL_PLAIN_FUNCTORS(Axpy, AddStacks<false>);
SHOAL_PLAIN_FUNCTORS(Xpay, AddStacks<true>);
SHOAL_PLAIN_FUNCTORS(HadamardProduct, HadamardProduct);
SHOAL_PLAIN_FUNCTORS(Lacgv, Lacgv);
SHOAL_FUNCTORS(Rot, (bool Conjugates = false), Rot<Conjugates>);
using Rotg = detail::drop_in::SerialFunctor<detail::drop_in::Rotg>;

template <class Member, class Op, class Who, int Rank = 2>
using Copy = detail::drop_in::Functor<detail::drop_in::CopyOfRank<Op, Rank>, Who>;

template <class Member, class Who>
using SetIdentity = detail::drop_in::Functor<detail::drop_in::Same<detail::SetIdentity>, Who>;

template <class Member, class Who>
using HadamardProduct = detail::drop_in::Functor<detail::drop_in::HadamardProduct, Who>;

}  // namespace shoal::kokkos_batched
