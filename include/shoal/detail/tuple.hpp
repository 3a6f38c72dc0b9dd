// std::tuple and std::apply cannot be called from device code.
#pragma once

#include <shoal/detail/compiler.hpp>
#include <utility>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <std::size_t Index, class T>
struct TupleField {
  T value;
};

template <std::size_t Index, class T>
SHOAL_INLINE constexpr const T& field(const TupleField<Index, T>& tuple) {
  return tuple.value;
}

template <class Indices, class... T>
struct TupleOf;

template <std::size_t... Index, class... T>
struct TupleOf<std::index_sequence<Index...>, T...> : TupleField<Index, T>... {
  SHOAL_INLINE constexpr explicit TupleOf(const T&... values) : TupleField<Index, T>{values}... {}

  template <class... Other>
    requires(sizeof...(Other) > 0)
  explicit TupleOf(const TupleOf<std::index_sequence<Index...>, Other...>& other)
      : TupleField<Index, T>{T(static_cast<const TupleField<Index, Other>&>(other).value)}... {}

  template <class Function>
  SHOAL_INLINE constexpr auto apply(const Function& function) const {
    return function(TupleField<Index, T>::value...);
  }

  // nvcc warns when a host-device function calls a host lambda.
  template <class Function>
  auto apply_on_host(const Function& function) const {
    return function(TupleField<Index, T>::value...);
  }
};

template <class... T>
using Tuple = TupleOf<std::index_sequence_for<T...>, T...>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
