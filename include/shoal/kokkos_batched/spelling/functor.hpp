// What all of KokkosBatched's functors share. Each is a spelling with `call(level, arguments...)`,
// which reshapes the arguments and runs Shoal's routines.
#pragma once

#include <shoal/kokkos_batched/spelling/tags.hpp>
#include <shoal/kokkos_batched/spelling/vector.hpp>
#include <shoal/routines/levels.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

#define SHOAL_UNWRAP(...) __VA_ARGS__
#define SHOAL_AND(...) __VA_OPT__(, ) __VA_ARGS__

template <class T>
concept IsNumber = std::is_arithmetic_v<T>;

template <class... Types>
concept AreNumbersOrPointers = (std::is_scalar_v<std::decay_t<Types>> && ...);

template <class T>
concept IsArrayLike = !AreNumbersOrPointers<T>;

// KokkosBatched takes numbers by value, which lets device code pass a static constexpr one. These
// overloads do so wherever alpha, beta, tiny, a stride or a bandwidth can stand. Copying a View
// would cost time. A call that names its operands' types matches only the last.
// NOLINTBEGIN(*-macro-parentheses)
#define SHOAL_INVOKE(types, level, ...)                                                           \
  template <int..., SHOAL_UNWRAP types class... Rest>                                             \
    requires(!AreNumbersOrPointers<Rest...>)                                                      \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Rest&&... rest) {      \
    return Spelling::call(level, rest...);                                                        \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types class... Rest>                                             \
    requires AreNumbersOrPointers<Rest...>                                                        \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Rest... rest) {        \
    return Spelling::call(level, rest...);                                                        \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types IsNumber Alpha, class... Rest>                             \
    requires(!AreNumbersOrPointers<Rest...>)                                                      \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Alpha alpha,           \
                                                Rest&&... rest) {                                 \
    return Spelling::call(level, alpha, rest...);                                                 \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types IsNumber Alpha, class Left, class Right, IsNumber Beta,    \
            class Target>                                                                         \
    requires(!AreNumbersOrPointers<Target>)                                                       \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Alpha alpha, Left&& A, \
                                                Right&& B, Beta beta, Target&& C) {               \
    return Spelling::call(level, alpha, A, B, beta, C);                                           \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types class Matrix, IsNumber Tiny>                               \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Matrix&& A,            \
                                                Tiny tiny) {                                      \
    return Spelling::call(level, A, tiny);                                                        \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types IsArrayLike Band, IsArrayLike Other, std::integral First,  \
            std::integral... More>                                                                \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(__VA_ARGS__ __VA_OPT__(, ) Band&& AB,             \
                                                Other&& other, First width, More... more) {       \
    return Spelling::call(level, AB, other, width, more...);                                      \
  }                                                                                               \
  template <int..., SHOAL_UNWRAP types IsArrayLike Band, IsArrayLike Pivots, IsArrayLike Target,  \
            std::integral Below, std::integral Above>                                             \
  SHOAL_FLATTEN SHOAL_INLINE static auto invoke(                                                  \
      __VA_ARGS__ __VA_OPT__(, ) Band&& AB, Pivots&& piv, Target&& B, Below below, Above above) { \
    return Spelling::call(level, AB, piv, B, below, above);                                       \
  }                                                                                               \
  template <class Named, class... MoreNamed, class... Arguments>                                  \
  SHOAL_INLINE static auto invoke(Arguments&&... arguments) {                                     \
    return invoke(arguments...);                                                                  \
  }
// NOLINTEND(*-macro-parentheses)

template <class Spelling>
struct SerialFunctor {
  SHOAL_INVOKE((), SerialLevel{})
};

template <class Who, class Member>
SHOAL_INLINE auto level_of([[maybe_unused]] const Member& member) {
  static_assert(count_of<Who, Mode::Serial, Mode::Team, Mode::TeamVector> == 1,
                "shoal: the mode must be Mode::Serial, Team or TeamVector");
  if constexpr (std::same_as<Who, Mode::Serial>) return SerialLevel{};
  else if constexpr (std::same_as<Who, Mode::Team>) return TeamLevel<Member>{member};
  else return TeamVectorLevel<Member>{member};
}

template <class Spelling, class Who>
struct Functor {
  SHOAL_INVOKE((class Member, ), level_of<Who>(member), const Member& member)
};

#undef SHOAL_INVOKE

// Of a Vector's matrices, the one that failed earliest gives the status.
template <class Index>
SHOAL_INLINE int as_status(const Index& status) {
  if constexpr (IsPack<Index>) {
    if (!any(Index(0) < status)) return 0;
    int earliest = INT_MAX;
    for (int i = 0; i < int(sizeof(Index) / sizeof(ScalarOf<Index>)); ++i) {
      if (lane(status, i) > 0) earliest = min(earliest, int(lane(status, i)));
    }
    return earliest;
  } else {
    return status;
  }
}

template <class Routine, class Level, class... Arguments>
SHOAL_INLINE int run(const Level& level, const Arguments&... arguments) {
  return as_status(run_at_level<Routine>(level, arguments...));
}

// For a routine that takes its arguments as they are.
template <class Routine>
struct Same {
  template <class Level, class... Arguments>
  SHOAL_INLINE static int call(const Level& level, const Arguments&... arguments) {
    return run<Routine>(level, arguments...);
  }
};

// A routine whose job is wrapped in one that speaks another convention.
template <class Routine, template <class> class Wrapper>
struct Wrapped {
  template <class Binder, class... Arguments>
  SHOAL_INLINE static auto task(Binder bind, Arguments&... arguments) {
    auto inner = Routine::task(bind, arguments...);
    return inner.operands.apply([&](const auto&... operands) {
      return make_task(Wrapper<decltype(inner.job)>{inner.job}, operands...);
    });
  }
};

// A View as a pointer and strides, whose elements stay const if they were.
template <Kind K = Kind::matrix, class View>
SHOAL_INLINE auto ref_of(const View& view) {
  using Stored = std::remove_pointer_t<decltype(ArrayTraits<View>::data(view))>;
  return bind_operand<Role<K, (std::is_const_v<Stored> ? Use::read : Use::update)>, 0>(view).ref;
}

// A vector as a matrix of one column.
template <class View>
SHOAL_INLINE auto matrix_of(const View& view) {
  auto A = ref_of<Kind::array>(view);
  if constexpr (ArrayTraits<decltype(A)>::rank == 2) return A;
  else return matrix_ref(A.data, A.row_extent, A.col_extent, A.row_stride, Size{0});
}

// KokkosBatched takes each size from one operand, and lets the others be larger. One that is too
// small stays so, for the shape check.
template <class Ref, class Rows, class Cols>
SHOAL_INLINE auto leading(const Ref& A, Rows rows, Cols cols) {
  return resized(A, least_of(A.row_extent, rows), least_of(A.col_extent, cols));
}

template <Kind K = Kind::vector, class View, class Rows>
SHOAL_INLINE auto top_of(const View& view, Rows rows) {
  auto A = ref_of<K>(view);
  return resized(A, least_of(A.row_extent, rows), A.col_extent);
}

template <class View>
SHOAL_INLINE auto top_square(const View& view) {
  return top_of<Kind::matrix>(view, ref_of(view).col_extent);
}

// A rank-0 View as a vector of one entry.
template <class View>
SHOAL_INLINE auto as_list(const View& view) {
  if constexpr (ArrayTraits<View>::rank == 0) return strided_vector(view.data(), 1);
  else return ref_of<Kind::vector>(view);
}

template <class View>
concept HoldsIntegers = requires(const View& view) {
  requires std::integral<std::remove_cvref_t<decltype(*ArrayTraits<View>::data(view))>>;
};

// Shoal needs no work space, but must not mistake pivots or an option for it.
template <class... Work>
SHOAL_INLINE constexpr auto ignore_work_space(const Work&...) {
  static_assert(sizeof...(Work) <= 1 && ((IsArray<Work> && !HoldsIntegers<Work>) && ...),
                "shoal: only a work space can follow these operands, and this is not one");
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

// Names TeamX and TeamVectorX, for the template parameters in parentheses.
#define SHOAL_TEAM_FUNCTORS(X, parameters, ...)                                       \
  template <class Member SHOAL_AND parameters>                                        \
  using Team##X = detail::drop_in::Functor<detail::drop_in::__VA_ARGS__, Mode::Team>; \
  template <class Member SHOAL_AND parameters>                                        \
  using TeamVector##X = detail::drop_in::Functor<detail::drop_in::__VA_ARGS__, Mode::TeamVector>

// And SerialX, where there are parameters.
#define SHOAL_FUNCTORS(X, parameters, ...)                                        \
  template <SHOAL_UNWRAP parameters>                                              \
  using Serial##X = detail::drop_in::SerialFunctor<detail::drop_in::__VA_ARGS__>; \
  SHOAL_TEAM_FUNCTORS(X, parameters, __VA_ARGS__)

// And where there are none.
#define SHOAL_PLAIN_FUNCTORS(X, Spelling)                                      \
  using Serial##X = detail::drop_in::SerialFunctor<detail::drop_in::Spelling>; \
  SHOAL_TEAM_FUNCTORS(X, (), Spelling)
