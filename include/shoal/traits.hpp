// How Shoal recognizes a user's element types.
#pragma once

#include <concepts>
#include <shoal/detail/compiler.hpp>
#include <type_traits>

namespace shoal {

/// For a struct of two floats or two doubles, the real part first. Specialize it with
/// `using real_type = double;`.
template <class T>
struct complex_traits {};

/// For a class that behaves as a real number. `real_type` is float or double, and gives the range
/// and the precision. Specialize it unless the class has a `value_type` that says so.
template <class T>
struct scalar_traits {};

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T, class Part>
concept IsPairOf = std::floating_point<Part> && sizeof(T) == 2 * sizeof(Part);

template <class T>
concept HasComplexAccessors =
    IsPairOf<T, typename T::value_type> && requires(const T& z) { z.real() + z.imag(); };

template <class T>
concept HasComplexFields = IsPairOf<T, decltype(T::real)> && IsPairOf<T, decltype(T::imag)>;

// The alignment tells CUDA's and HIP's pairs from a user's point in the plane.
template <class T>
concept IsVendorPair =
    IsPairOf<T, decltype(T::x)> && IsPairOf<T, decltype(T::y)> && alignof(T) == sizeof(T);

template <class T>
concept IsOrdered = requires(const T& x) {
  T(x * x);
  { x < x } -> std::convertible_to<bool>;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal {

template <detail::HasComplexAccessors T>
struct complex_traits<T> {
  using real_type = typename T::value_type;
};

template <detail::HasComplexFields T>
struct complex_traits<T> {
  using real_type = decltype(T::real);
};

template <detail::IsVendorPair T>
  requires(!detail::HasComplexAccessors<T>)
struct complex_traits<T> {
  using real_type = decltype(T::x);
};

template <detail::IsOrdered T>
  requires std::floating_point<typename T::value_type>
struct scalar_traits<T> {
  using real_type = typename T::value_type;
};

// Higher derivatives nest one such type in another.
template <detail::IsOrdered T>
  requires requires { typename scalar_traits<typename T::value_type>::real_type; }
struct scalar_traits<T> : scalar_traits<typename T::value_type> {};

}  // namespace shoal
