// The kinds of element, and the types that go with each.
#pragma once

#include <Kokkos_Complex.hpp>
#include <concepts>
#include <shoal/detail/compiler.hpp>
#include <type_traits>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Real: the type of a magnitude. Scalar: one lane of Real. Index: a row number for each lane.
template <class T>
struct ElementTraits {
  using Real = T;
  using Scalar = T;
  using Index = int;
};

template <class T>
struct ElementTraits<Kokkos::complex<T>> : ElementTraits<T> {};

template <class T>
using RealOf = typename ElementTraits<T>::Real;
template <class T>
using ScalarOf = typename ElementTraits<T>::Scalar;
template <class T>
using IndexOf = typename ElementTraits<T>::Index;

template <class T>
concept Complex = !std::same_as<T, RealOf<T>>;

// Whether an element holds the same entry of several matrices.
template <class T>
concept IsPack = !std::same_as<IndexOf<T>, int>;

// Whether an element is one float or double, or a complex number of them.
template <class T>
concept IsBuiltIn = std::floating_point<RealOf<T>>;

template <class T>
concept IsUserScalar = !IsPack<T> && !std::is_arithmetic_v<RealOf<T>>;

template <class T>
concept SupportedElement = std::same_as<ScalarOf<T>, float> || std::same_as<ScalarOf<T>, double>;

// The element of one matrix: a number that applies to all lanes of a pack.
template <class T>
struct NumberType {
  using Type = std::conditional_t<Complex<T>, Kokkos::complex<ScalarOf<T>>, ScalarOf<T>>;
};

template <class T>
using NumberOf = typename NumberType<T>::Type;

// The element that stands on each of a user's, so that algorithms can work where the data lies.
template <class Stored>
struct Working {
  using Type = Stored;
};

template <class Model, class T>
using WithConstOf = std::conditional_t<std::is_const_v<Model>, const T, T>;

template <class Element, class Stored>
SHOAL_INLINE constexpr WithConstOf<Stored, Element>* seen_as(Stored* data) {
  if constexpr (std::same_as<std::remove_const_t<Stored>, Element>) return data;
  else return reinterpret_cast<WithConstOf<Stored, Element>*>(data);
}

template <class Stored>
SHOAL_INLINE constexpr auto* as_working(Stored* data) {
  return seen_as<typename Working<std::remove_const_t<Stored>>::Type>(data);
}

template <class T>
using MaskOf = decltype(RealOf<T>() < RealOf<T>());

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
