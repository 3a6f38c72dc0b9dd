// Turns a user's argument into an operand, and rejects those that do not fit their role.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/scaling.hpp>
#include <shoal/fixed_matrix.hpp>
#include <shoal/options.hpp>
#include <shoal/routines/job.hpp>

namespace shoal::detail {

// How to read one kind of argument.
template <class Argument>
struct ArrayTraits {
  static_assert(sizeof(Argument) == 0,
                "shoal: an operand must be a Kokkos::View, a FixedMatrix or a FixedVector, and "
                "this one cannot be transposed(A) or adjoint(A)");
};

template <class View>
  requires Kokkos::is_view_v<View>
struct ArrayTraits<View> {
  using Layout = typename View::array_layout;
  static constexpr int rank = static_cast<int>(View::rank());

  static_assert(std::same_as<Layout, Kokkos::LayoutLeft> ||
                    std::same_as<Layout, Kokkos::LayoutRight> ||
                    std::same_as<Layout, Kokkos::LayoutStride>,
                "shoal: a View must have LayoutLeft, LayoutRight or LayoutStride");

  SHOAL_INLINE static auto* data(const View& view) { return view.data(); }

  template <int Dim>
  SHOAL_INLINE static auto extent(const View& view) {
    if constexpr (Dim >= int(View::rank_dynamic())) return Fixed<int(View::static_extent(Dim))>{};
    else return static_cast<Size>(view.extent(Dim));
  }

  template <int Dim>
  SHOAL_INLINE static auto stride(const View& view) {
    if constexpr ((std::same_as<Layout, Kokkos::LayoutLeft> && Dim == 0) ||
                  (std::same_as<Layout, Kokkos::LayoutRight> && Dim == rank - 1)) {
      return Fixed<1>{};
    } else {
      return static_cast<Size>(view.stride(Dim));
    }
  }
};

template <int Rank, int Rows, int Cols>
struct FixedArrayTraits {
  static constexpr int rank = Rank;

  template <class Array>
  SHOAL_INLINE static constexpr auto* data(Array& array) {
    return array.entries;
  }
  template <int Dim, class Array>
  SHOAL_INLINE static constexpr auto extent(const Array&) {
    return Fixed<(Dim == 0 ? Rows : Cols)>{};
  }
  template <int Dim, class Array>
  SHOAL_INLINE static constexpr auto stride(const Array&) {
    return Fixed<(Dim == 0 ? Cols : 1)>{};
  }
};

template <class T, int Rows, int Cols>
struct ArrayTraits<FixedMatrix<T, Rows, Cols>> : FixedArrayTraits<2, Rows, Cols> {};

template <class T, int Length>
struct ArrayTraits<FixedVector<T, Length>> : FixedArrayTraits<1, Length, 1> {};

template <class T>
concept IndexElement = std::integral<T> && sizeof(T) >= sizeof(int);

// `Rank` leaves out the batch index.
template <class Role, int Rank, class Stored>
SHOAL_INLINE constexpr void check_role() {
  using T = std::remove_const_t<Stored>;
  static_assert(Role::kind != Kind::matrix || Rank == 2,
                "shoal: a matrix must have rank 2 in a kernel, and rank 3 in a batch call");
  static_assert(Role::kind != Kind::vector || Rank == 1,
                "shoal: a vector must have rank 1 in a kernel, and rank 2 in a batch call");
  static_assert(Role::kind != Kind::pivots || Rank == 1,
                "shoal: piv must have rank 1 in a kernel, and rank 2 in a batch call");
  static_assert(
      (Role::kind != Kind::right_hand_sides && Role::kind != Kind::array) || Rank == 1 || Rank == 2,
      "shoal: this operand must have rank 1 or 2 in a kernel, and 2 or 3 in a batch call");
  static_assert((Role::kind != Kind::coefficient && Role::kind != Kind::value) || Rank == 0,
                "shoal: a number for each matrix must be a rank-1 View in a batch call");
  static_assert(Role::kind != Kind::pivots || IndexElement<T> || IsPack<T>,
                "shoal: piv must hold integers at least as wide as int");
  static_assert(Role::kind != Kind::status || (Rank == 0 && IndexElement<T>),
                "shoal: info must be a rank-1 View of integers at least as wide as int");
  static_assert(Role::kind == Kind::pivots || Role::kind == Kind::status || SupportedElement<T>,
                "shoal: elements must be float, double or Kokkos::complex of either");
  static_assert(Role::use == Use::read || !std::is_const_v<Stored>,
                "shoal: this operand is overwritten, so its elements must not be const");
}

// In a batch call index 0 runs over the batch. An input that lacks it serves the whole batch.
template <class Role, int BatchRank, class Argument>
SHOAL_INLINE constexpr auto bind_operand(Argument& argument) {
  using Traits = ArrayTraits<std::remove_const_t<Argument>>;
  using Stored = std::remove_pointer_t<decltype(Traits::data(argument))>;
  constexpr int own_rank = Role::kind == Kind::matrix ? 2 : int{Role::kind != Kind::coefficient};
  constexpr bool is_shared = Role::use == Use::read && Traits::rank == own_rank;
  constexpr int first = is_shared ? 0 : BatchRank;
  check_role<Role, Traits::rank - first, Stored>();

  const auto extent = [&]<int Dim>(Fixed<Dim>) {
    if constexpr (Dim < Traits::rank) return Traits::template extent<Dim>(argument);
    else return Fixed<1>{};
  };
  const auto stride = [&]<int Dim>(Fixed<Dim>) {
    if constexpr (Dim < Traits::rank) return Traits::template stride<Dim>(argument);
    else return Fixed<0>{};
  };
  std::conditional_t<Role::use == Use::read, const Stored, Stored>* data = Traits::data(argument);
  auto ref = matrix_ref(data, extent(Fixed<first>{}), extent(Fixed<first + 1>{}),
                        stride(Fixed<first>{}), stride(Fixed<first + 1>{}));

  using Bound = Operand<Role, decltype(ref)>;
  if constexpr (first == 0) return Bound{{}, ref, 0, shared_by_batch};
  else return Bound{{}, ref, Size(stride(Fixed<0>{})), Size(extent(Fixed<0>{}))};
}

// Binds A, or what is inside transposed(A) or adjoint(A), and transposes that.
template <class Role, class Binder, class Matrix>
SHOAL_INLINE constexpr auto bind_adapted(Binder bind, Role role, const Matrix& A) {
  return transpose_operand<Adapter<Matrix>::transposes>(bind(role, Adapter<Matrix>::stored(A)));
}

// Whether an operand that was bound from this argument is to be read conjugated.
template <class Argument, class Op>
inline constexpr bool is_conjugated =
    Adapter<Argument>::conjugates && Complex<typename Op::Element>;

// A user's number in the element type of an operand.
template <class Op, class Number>
SHOAL_INLINE constexpr auto number_for(const Op&, const Number& x) {
  return as_element<NumberOf<typename Op::Element>>(x);
}

// How far `tiny` moves an entry of A.
template <class Matrix, class Tiny>
SHOAL_INLINE constexpr auto shift_distance(const Tiny& tiny) {
  static_assert(std::is_arithmetic_v<RealOf<Tiny>>, "shoal: tiny must be a real or complex number");
  using Real = ScalarOf<typename Matrix::Element>;
  if constexpr (Complex<Tiny>) return static_cast<Real>(modulus(tiny));
  else return abs(static_cast<Real>(tiny));
}

}  // namespace shoal::detail
