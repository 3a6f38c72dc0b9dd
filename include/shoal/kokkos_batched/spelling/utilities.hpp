// The odds and ends of KokkosBatched_Util.hpp that programs use.
#pragma once

#include <algorithm>
#include <random>
#include <shoal/kokkos_batched/spelling/vector.hpp>

namespace shoal::kokkos_batched {

using std::max;
using std::min;

template <class View>
using UnmanagedViewType =
    Kokkos::View<typename View::data_type, typename View::array_layout, typename View::device_type,
                 Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class View>
using ConstViewType = typename View::const_type;

template <class View>
using ConstUnmanagedViewType = ConstViewType<UnmanagedViewType<View>>;

/// How many elements of type T hold `count` numbers.
template <class T>
KOKKOS_INLINE_FUNCTION std::size_t adjustDimension(std::size_t count) {
  if constexpr (is_vector<T>::value) return (count + T::vector_length - 1) / T::vector_length;
  else return count;
}

/// Splits a flat index so that neighbours are neighbours in a stack of vectors with this layout.
template <class Index, class Layout>
KOKKOS_INLINE_FUNCTION void getIndices(Index flat, Index rows, Index matrices, Index& row,
                                       Index& matrix) {
  constexpr bool rows_run_fastest = std::same_as<Layout, Kokkos::LayoutRight>;
  row = rows_run_fastest ? flat % rows : flat / matrices;
  matrix = rows_run_fastest ? flat / rows : flat % matrices;
}

/// Numbers whose parts lie between 0.001 and 1 in size, with either sign.
template <class T>
class Random {
 public:
  Random(unsigned seed = 0) : engine_(seed) {}  // NOLINT(*-explicit-*)

  T value() {
    if constexpr (std::is_arithmetic_v<T>) return part();
    else return T{part(), part()};
  }

 private:
  auto part() {
    using Part = typename detail::drop_in::Magnitude<T>::type;
    const Part size = std::uniform_real_distribution<Part>(Part(0.001), 1)(engine_);
    return engine_() % 2 == 0 ? size : -size;
  }

  std::mt19937 engine_;
};

}  // namespace shoal::kokkos_batched
