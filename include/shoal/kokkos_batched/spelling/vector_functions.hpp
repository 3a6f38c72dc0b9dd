// What programs do with Vectors between calls.
#pragma once

#include <shoal/kokkos_batched/spelling/tags.hpp>
#include <shoal/kokkos_batched/spelling/vector.hpp>

namespace shoal::kokkos_batched {

#define SHOAL_LANEWISE(function)                                                    \
  template <class T, int N>                                                         \
  KOKKOS_INLINE_FUNCTION Vector<SIMD<T>, N> function(const Vector<SIMD<T>, N>& a) { \
    return a.of([&](int i) { return Kokkos::function(a[i]); });                     \
  }
SHOAL_LANEWISE(sqrt)
SHOAL_LANEWISE(cbrt)
SHOAL_LANEWISE(exp)
SHOAL_LANEWISE(log)
SHOAL_LANEWISE(log10)
SHOAL_LANEWISE(sin)
SHOAL_LANEWISE(cos)
SHOAL_LANEWISE(tan)
SHOAL_LANEWISE(sinh)
SHOAL_LANEWISE(cosh)
SHOAL_LANEWISE(tanh)
SHOAL_LANEWISE(asin)
SHOAL_LANEWISE(acos)
SHOAL_LANEWISE(atan)
#undef SHOAL_LANEWISE

// Either argument may be a number.
#define SHOAL_LANEWISE(function)                                                            \
  template <class First, class Second>                                                      \
    requires(is_vector<First>::value || is_vector<Second>::value)                           \
  KOKKOS_INLINE_FUNCTION auto function(const First& a, const Second& b) {                   \
    using Result = std::conditional_t<is_vector<First>::value, First, Second>;              \
    return Result::of([&](int i) { return Kokkos::function(Result(a)[i], Result(b)[i]); }); \
  }
SHOAL_LANEWISE(pow)
SHOAL_LANEWISE(atan2)
#undef SHOAL_LANEWISE

template <class Condition, class First, class Second>
KOKKOS_INLINE_FUNCTION auto conditional_assign(const Condition& condition, const First& if_true,
                                               const Second& if_false) {
  using Result = std::conditional_t<is_vector<First>::value, First, Second>;
  if constexpr (is_vector<Result>::value)
    return select(condition, Result(if_true), Result(if_false));
  else return condition ? Result(if_true) : Result(if_false);
}

template <class Result, class Condition, class First, class Second>
KOKKOS_INLINE_FUNCTION void conditional_assign(Result& result, const Condition& condition,
                                               const First& if_true, const Second& if_false) {
  result = conditional_assign(condition, Result(if_true), Result(if_false));
}

template <class T, int N, class Combine>
KOKKOS_INLINE_FUNCTION T reduce(const Vector<SIMD<T>, N>& a, const Combine& combine) {
  T result = a[0];
  for (int i = 1; i < N; ++i) result = combine(result, a[i]);
  return result;
}

template <class T, int N, class Combine>
KOKKOS_INLINE_FUNCTION T reduce(const Vector<SIMD<T>, N>& a, const Combine& combine, T start) {
  for (int i = 0; i < N; ++i) start = combine(start, a[i]);
  return start;
}

template <int N>
KOKKOS_INLINE_FUNCTION bool is_any_true(const Vector<SIMD<bool>, N>& a) {
  return any(a);
}
template <int N>
KOKKOS_INLINE_FUNCTION bool is_all_true(const Vector<SIMD<bool>, N>& a) {
  return !any(!a);
}
template <class T, int N>
KOKKOS_INLINE_FUNCTION T min(const Vector<SIMD<T>, N>& a) {
  return reduce(a, [](T x, T y) { return detail::min(x, y); });
}
template <class T, int N>
KOKKOS_INLINE_FUNCTION T max(const Vector<SIMD<T>, N>& a) {
  return reduce(a, [](T x, T y) { return detail::max(x, y); });
}
template <class T, int N>
KOKKOS_INLINE_FUNCTION T sum(const Vector<SIMD<T>, N>& a) {
  return reduce(a, [](T x, T y) { return x + y; });
}
template <class T, int N>
KOKKOS_INLINE_FUNCTION T prod(const Vector<SIMD<T>, N>& a) {
  return reduce(a, [](T x, T y) { return x * y; });
}

/// The length in which a program stores its batch.
template <class T, class Space>
struct DefaultVectorLength {
  static constexpr int value = 1;
};
/// The length that one vector lane of a GPU takes at a time.
template <class T, class Space>
struct DefaultInternalVectorLength : DefaultVectorLength<T, Space> {};

template <detail::SupportedElement T>
struct DefaultVectorLength<T, Kokkos::HostSpace> {
  static constexpr int value = detail::max(detail::simd_bytes, 32) / sizeof(T);
};

#if defined(SHOAL_HAS_GPU)
template <class Space>
concept IsGpuSpace = std::same_as<typename Space::execution_space, Kokkos::DefaultExecutionSpace>;

#if defined(KOKKOS_ENABLE_CUDA)
inline constexpr int gpu_vector_factor = 1;
#else
inline constexpr int gpu_vector_factor = 2;
#endif

template <detail::SupportedElement T, IsGpuSpace Space>
struct DefaultVectorLength<T, Space> {
  static constexpr int value = 8 * gpu_vector_factor;
};
template <detail::SupportedElement T, IsGpuSpace Space>
struct DefaultInternalVectorLength<T, Space> {
  static constexpr int value = 16 * gpu_vector_factor / sizeof(T);
};
#endif

template <int Dim>
struct PackDim {
  static constexpr int value = Dim;
};

/// A View of Vectors as one of numbers, whose index `Dim` runs through the lanes.
template <class View, class Dim>
class SimdViewAccess {
 public:
  using value_simd_type = typename View::value_type;
  using value_type = typename value_simd_type::value_type;
  static constexpr int rank = View::rank();
  static constexpr int pack_dim = Dim::value;
  static constexpr int vector_length = value_simd_type::vector_length;

  SimdViewAccess() = default;
  SimdViewAccess(const View& view) : view_(view) {}  // NOLINT(*-explicit-*)

  KOKKOS_INLINE_FUNCTION std::size_t extent(int dim) const {
    return (dim < rank ? view_.extent(dim) : 1) * (dim == pack_dim ? vector_length : 1);
  }
  KOKKOS_INLINE_FUNCTION int extent_int(int dim) const { return static_cast<int>(extent(dim)); }
  KOKKOS_INLINE_FUNCTION std::size_t size() const { return view_.size() * vector_length; }
  KOKKOS_INLINE_FUNCTION std::size_t span() const { return view_.span() * vector_length; }

  /// Indices past the rank are ignored.
  template <std::integral... Indices>
  KOKKOS_INLINE_FUNCTION value_type& operator()(Indices... indices) const {
    std::size_t all[] = {static_cast<std::size_t>(indices)...};
    const auto lane = static_cast<int>(all[pack_dim] % vector_length);
    all[pack_dim] /= vector_length;
    return at(all, std::make_index_sequence<rank>{})[lane];
  }

 private:
  template <std::size_t... I>
  KOKKOS_INLINE_FUNCTION value_simd_type& at(const std::size_t* indices,
                                             std::index_sequence<I...>) const {
    return view_(indices[I]...);
  }

  View view_;
};

}  // namespace shoal::kokkos_batched

namespace shoal::arith_traits {

// The ArithTraits of a Vector, from those of a lane.
template <class Lane, class T, int N>
struct Lanewise {
  using val_type = kokkos_batched::Vector<kokkos_batched::SIMD<T>, N>;
  using mag_type = detail::RealOf<val_type>;

  static constexpr bool is_specialized = Lane::is_specialized;
  static constexpr bool is_signed = Lane::is_signed;
  static constexpr bool is_integer = Lane::is_integer;
  static constexpr bool is_exact = Lane::is_exact;
  static constexpr bool is_complex = Lane::is_complex;

  KOKKOS_FUNCTION static mag_type real(const val_type& x) { return detail::real_part(x); }
  KOKKOS_FUNCTION static mag_type imag(const val_type& x) { return detail::imaginary_part(x); }
  KOKKOS_FUNCTION static val_type conj(const val_type& x) { return detail::conjugate(x); }
  KOKKOS_FUNCTION static val_type abs(const val_type& x) {
    return val_type::of([&](int i) { return Lane::abs(x[i]); });
  }
};

}  // namespace shoal::arith_traits

// Kokkos Kernels 5 moves these traits to another header and namespace.
#if defined(SHOAL_HAS_KOKKOS_KERNELS) && KOKKOSKERNELS_VERSION < 50000
#include <Kokkos_ArithTraits.hpp>

template <class T, int N>
class Kokkos::ArithTraits<shoal::kokkos_batched::Vector<shoal::kokkos_batched::SIMD<T>, N>>
    : public shoal::arith_traits::Lanewise<Kokkos::ArithTraits<T>, T, N> {};
#endif
