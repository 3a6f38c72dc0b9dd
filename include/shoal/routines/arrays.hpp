// How to read each kind of argument: its rank, its data, and the extent and stride of each index.
// Where the type tells which memory holds it, that is its `Space`.
#pragma once

#include <Kokkos_Core.hpp>
#include <climits>
#include <shoal/detail/element.hpp>
#include <shoal/detail/spacing.hpp>
#include <shoal/fixed_matrix.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Argument>
struct ArrayTraits {};

template <class Argument>
concept IsArray = requires { ArrayTraits<std::remove_const_t<Argument>>::rank; };

// A rank that is known only at run time.
inline constexpr int open_rank = -1;

template <class View>
struct KokkosArrayTraits {
  using Layout = typename View::array_layout;
  using Space = typename View::memory_space;

  static_assert(std::same_as<Layout, Kokkos::LayoutLeft> ||
                    std::same_as<Layout, Kokkos::LayoutRight> ||
                    std::same_as<Layout, Kokkos::LayoutStride>,
                "shoal: a View must have LayoutLeft, LayoutRight or LayoutStride");
  static_assert(std::same_as<decltype(std::declval<View>().data()), typename View::value_type*>,
                "shoal: this View keeps its elements in pieces, as Sacado's specialization does");

  SHOAL_INLINE static auto* data(const View& view) { return view.data(); }
};

template <class View>
  requires Kokkos::is_view_v<View>
struct ArrayTraits<View> : KokkosArrayTraits<View> {
  static constexpr int rank = static_cast<int>(View::rank());

  template <int Dim>
  SHOAL_INLINE static auto extent(const View& view) {
    if constexpr (Dim >= int(View::rank_dynamic())) return Fixed<int(View::static_extent(Dim))>{};
    else return loaded_alone(static_cast<Size>(view.extent(Dim)));
  }

  template <int Dim>
  SHOAL_INLINE static auto stride(const View& view) {
    using Layout = typename View::array_layout;
    if constexpr ((std::same_as<Layout, Kokkos::LayoutLeft> && Dim == 0) ||
                  (std::same_as<Layout, Kokkos::LayoutRight> && Dim == rank - 1)) {
      return Fixed<1>{};
    } else {
      return static_cast<Size>(view.stride(Dim));
    }
  }
};

// DynRankView, known by its members so that its header need not be read.
template <class View>
concept IsDynRankView = !Kokkos::is_view_v<View> && requires(const View& view) {
  typename View::array_layout;
  view.rank();
  view.stride(0);
};

template <IsDynRankView View>
struct ArrayTraits<View> : KokkosArrayTraits<View> {
  static constexpr int rank = open_rank;
};

// Kokkos's, the standard's or CUDA's.
template <class Span>
concept IsMdspan = !requires { typename Span::array_layout; } && requires(const Span& span) {
  typename Span::mapping_type;
  span.data_handle();
};

template <IsMdspan Span>
struct ArrayTraits<Span> {
  static constexpr int rank = static_cast<int>(Span::rank());

  static_assert(Span::is_always_strided() &&
                    std::same_as<typename Span::data_handle_type, typename Span::element_type*> &&
                    std::same_as<typename Span::reference, typename Span::element_type&>,
                "shoal: an mdspan must have a strided layout and a plain accessor");

  SHOAL_INLINE static constexpr auto* data(const Span& span) { return span.data_handle(); }

  template <int Dim>
  SHOAL_INLINE static constexpr auto extent(const Span& span) {
    if constexpr (known_extent<Dim> > INT_MAX) return static_cast<Size>(span.extent(Dim));
    else return Fixed<int(known_extent<Dim>)>{};
  }

  template <int Dim>
  SHOAL_INLINE static constexpr Size stride(const Span& span) {
    return static_cast<Size>(span.stride(Dim));
  }

 private:
  template <int Dim>
  static constexpr std::size_t known_extent = Span::static_extent(Dim);
};

// Row-major, with all extents static.
template <int... Extents>
struct StaticArrayTraits {
  using Space = Kokkos::HostSpace;
  static constexpr int rank = sizeof...(Extents);

  template <int Dim, class Array>
  SHOAL_INLINE static constexpr auto extent(const Array&) {
    return Fixed<product_of_extents(Dim, Dim + 1)>{};
  }
  template <int Dim, class Array>
  SHOAL_INLINE static constexpr auto stride(const Array&) {
    return Fixed<product_of_extents(Dim + 1, rank)>{};
  }

 private:
  SHOAL_INLINE static constexpr int product_of_extents(int begin, int end) {
    int dim = 0;
    int product = 1;
    ((product *= Range<>{begin, end}.contains(dim++) ? Extents : 1), ...);
    return product;
  }
};

template <int... Extents>
struct FixedArrayTraits : StaticArrayTraits<Extents...> {
  template <class Array>
  SHOAL_INLINE static constexpr auto* data(Array& array) {
    return array.entries;
  }
};

template <class T, int Rows, int Cols>
struct ArrayTraits<FixedMatrix<T, Rows, Cols>> : FixedArrayTraits<Rows, Cols> {};

template <class T, int Length>
struct ArrayTraits<FixedVector<T, Length>> : FixedArrayTraits<Length> {};

// An object that is nothing but its entries.
template <class T, int... Extents>
struct BareArrayTraits : StaticArrayTraits<Extents...> {
  template <class Array>
  SHOAL_INLINE static auto* data(Array& array) {
    return reinterpret_cast<WithConstOf<Array, T>*>(&array);
  }
};

// A C array, a std::array or a Kokkos::Array, and any that are nested in it. Device code cannot
// call the members of a std::array.
template <class T, int... Outer>
struct NestedArrayTraits : BareArrayTraits<T, Outer...> {};

template <class T, std::size_t N, int... Outer>
struct NestedArrayTraits<T[N], Outer...> : NestedArrayTraits<T, Outer..., int(N)> {};

// NOLINTBEGIN(modernize-type-traits): tuple_size_v is a hard error for other types.
template <class Array>
concept IsArrayClass = requires {
  typename Array::const_pointer;
} && sizeof(Array) == std::tuple_size<Array>::value * sizeof(typename Array::value_type);
// NOLINTEND(modernize-type-traits)

template <IsArrayClass Array, int... Outer>
struct NestedArrayTraits<Array, Outer...>
    : NestedArrayTraits<typename Array::value_type, Outer..., int(std::tuple_size_v<Array>)> {};

template <class Array>
  requires std::is_bounded_array_v<Array> || IsArrayClass<Array>
struct ArrayTraits<Array> : NestedArrayTraits<Array> {};

// A std::vector or a std::span.
template <class Container>
concept IsHostContainer = !IsArrayClass<Container> && requires(Container& container) {
  typename Container::const_pointer;
  container.data() + container.size();
};

template <IsHostContainer Container>
struct ArrayTraits<Container> {
  using Space = Kokkos::HostSpace;
  static constexpr int rank = 1;

  template <class Same>
  SHOAL_INLINE static decltype(std::declval<Same&>().data()) data(Same& container) {
    KOKKOS_IF_ON_HOST((return container.data();))
    KOKKOS_IF_ON_DEVICE(
        ((void)container;
         detail::stop("shoal: device code cannot read a standard container: use strided_vector");
         return nullptr;))
  }
  template <int>
  SHOAL_INLINE static Size extent([[maybe_unused]] const Container& container) {
    KOKKOS_IF_ON_HOST((return static_cast<Size>(container.size());))
    KOKKOS_IF_ON_DEVICE((return 0;))
  }
  template <int>
  SHOAL_INLINE static Fixed<1> stride(const Container&) {
    return {};
  }
};

template <class T, class Rows, class Cols, class RowStride, class ColStride>
struct ArrayTraits<MatrixRef<T, Rows, Cols, RowStride, ColStride>> {
  using Ref = MatrixRef<T, Rows, Cols, RowStride, ColStride>;
  static constexpr int rank = std::same_as<ColStride, Fixed<0>> ? 1 : 2;

  SHOAL_INLINE static constexpr T* data(const Ref& A) { return A.data; }

  template <int Dim>
  SHOAL_INLINE static constexpr auto extent(const Ref& A) {
    if constexpr (Dim == 0) return A.row_extent;
    else return A.col_extent;
  }
  template <int Dim>
  SHOAL_INLINE static constexpr auto stride(const Ref& A) {
    if constexpr (Dim == 0) return A.row_stride;
    else return A.col_stride;
  }
};

template <IsArray Ref, class Step>
struct ArrayTraits<BatchRef<Ref, Step>> {
  using Each = ArrayTraits<Ref>;
  static constexpr int rank = Each::rank + 1;

  SHOAL_INLINE static auto* data(const BatchRef<Ref, Step>& batch) { return batch.first.data; }

  template <int Dim>
  SHOAL_INLINE static auto extent(const BatchRef<Ref, Step>& batch) {
    if constexpr (Dim == 0) return batch.count;
    else return Each::template extent<Dim - 1>(batch.first);
  }
  template <int Dim>
  SHOAL_INLINE static auto stride(const BatchRef<Ref, Step>& batch) {
    if constexpr (Dim == 0) return batch.step;
    else return Each::template stride<Dim - 1>(batch.first);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
