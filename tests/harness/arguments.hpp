// A call spells its arguments once, as `v.in<T**>(0)` and the like. Depending on v, that gives one
// matrix's Views, the whole batch's, or a description of the operands.
#pragma once

#include <shoal/shoal.hpp>

#include "image.hpp"

namespace harness {

using cfloat = Kokkos::complex<float>;
using cdouble = Kokkos::complex<double>;

template <class Data>
using Strided = Kokkos::View<Data, Kokkos::LayoutStride, Kokkos::MemoryTraits<Kokkos::Unmanaged>>;

template <class Data>
struct WithBatchIndex {
  using Type = Data*;
};
template <class Data, std::size_t N>
struct WithBatchIndex<Data[N]> {
  using Type = typename WithBatchIndex<Data>::Type[N];
};

template <class U>
constexpr Type type_of = std::is_integral_v<U>       ? Type::index
                         : std::is_same_v<U, float>  ? Type::single
                         : std::is_same_v<U, double> ? Type::twice
                         : std::is_same_v<U, cfloat> ? Type::complex_single
                                                     : Type::complex_twice;

// With one matrix, every batch index names that one.
KOKKOS_INLINE_FUNCTION Array matrix_of(Array array, int b) {
  if (array.count > 1) array.data += b * array.step * array.bytes;
  return array;
}

// A vector may be given as a row. `batch` is the count and the step, or nothing.
template <class Data, class... Batch>
KOKKOS_FUNCTION Strided<Data> view_of(const Array& array, Batch... batch) {
  using View = Strided<Data>;
  auto* data = reinterpret_cast<typename View::value_type*>(array.data);
  constexpr int rank = View::rank() - sizeof...(Batch) / 2;
  if constexpr (rank == 0) {
    return View(data, Kokkos::LayoutStride(batch...));
  } else if constexpr (rank == 1) {
    return View(data, array.cols == 1
                          ? Kokkos::LayoutStride(batch..., array.rows, array.row_stride)
                          : Kokkos::LayoutStride(batch..., array.cols, array.col_stride));
  } else {
    return View(data, Kokkos::LayoutStride(batch..., array.rows, array.row_stride, array.cols,
                                           array.col_stride));
  }
}

template <class Data>
using Const = typename Strided<Data>::const_data_type;

struct Scalars {
  const Arrays& arrays;

  template <class U>
  KOKKOS_FUNCTION U alpha() const {
    return number<U>(arrays.numbers.alpha);
  }
  template <class U>
  KOKKOS_FUNCTION U beta() const {
    return number<U>(arrays.numbers.beta);
  }
  KOKKOS_FUNCTION int size(int i) const { return arrays.numbers.sizes[i]; }

 private:
  template <class U>
  KOKKOS_FUNCTION static U number(const double* parts) {
    if constexpr (std::is_arithmetic_v<U>) return U(parts[0]);
    else return U(typename U::value_type(parts[0]), typename U::value_type(parts[1]));
  }
};

struct OneMatrix : Scalars {
  const Array* operands;
  int index;

  template <class Data>
  KOKKOS_FUNCTION auto out(int i) const {
    return view_of<Data>(operands[i]);
  }
  template <class Data>
  KOKKOS_FUNCTION auto in(int i) const {
    return out<Const<Data>>(i);
  }
  template <class Data>
  KOKKOS_FUNCTION auto shared(int i) const {
    return in<Data>(i);
  }
  template <class U>
  KOKKOS_FUNCTION U each(int i) const {
    return *reinterpret_cast<const U*>(matrix_of(arrays.operands[i], index).data);
  }
};

struct WholeBatch : Scalars {
  template <class Data>
  auto out(int i) const {
    return all<Data>(arrays.operands[i]);
  }
  template <class Data>
  auto in(int i) const {
    return out<Const<Data>>(i);
  }
  template <class Data>
  auto shared(int i) const {
    return view_of<Const<Data>>(arrays.operands[i]);
  }
  template <class U>
  auto each(int i) const {
    return in<U>(i);
  }
  template <class U>
  auto result(int i) const {
    return all<U>(arrays.results[i]);
  }

 private:
  template <class Data>
  static auto all(const Array& array) {
    return view_of<typename WithBatchIndex<Data>::Type>(array, std::size_t(array.count),
                                                        std::size_t(array.step));
  }
};

struct Description : Scalars {
  Call& call;

  template <class Data>
  int out(int i, bool is_input = false) const {
    call.operands.resize(std::max<std::size_t>(call.operands.size(), i + 1));
    call.operands[i] = {type_of<typename Strided<Data>::non_const_value_type>, is_input};
    return 0;
  }
  template <class Data>
  int in(int i) const {
    return out<Data>(i, true);
  }
  template <class Data>
  int shared(int i) const {
    return in<Data>(i);
  }
  template <class U>
  int each(int i) const {
    return in<U>(i);
  }
};

}  // namespace harness
