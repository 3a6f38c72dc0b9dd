// Turns a user's argument into an operand, and rejects those that do not fit their role.
#pragma once

#include <shoal/detail/one_based.hpp>
#include <shoal/detail/scaling.hpp>
#include <shoal/detail/user_scalar.hpp>
#include <shoal/options.hpp>
#include <shoal/raw.hpp>
#include <shoal/routines/arrays.hpp>
#include <shoal/routines/job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T>
concept IndexElement = std::integral<T> && sizeof(T) >= sizeof(int);

// `Rank` leaves out the batch index. The deduced return type makes these the first errors.
template <class Role, int Rank, class Stored>
SHOAL_INLINE constexpr auto check_role() {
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
                "shoal: elements must be float, double or Kokkos::complex of either, or a type "
                "that complex_traits or scalar_traits describes");
  static_assert(Role::use == Use::read || !std::is_const_v<Stored>,
                "shoal: this operand is overwritten, so its elements must not be const");
}

// The least rank that an operand of this kind has in a kernel.
template <Kind K>
inline constexpr int own_rank =
    K == Kind::matrix                                                 ? 2
    : K == Kind::coefficient || K == Kind::status || K == Kind::value ? 0
                                                                      : 1;

template <class Role, class Stored>
SHOAL_INLINE constexpr auto* for_role(Stored* data) {
  if constexpr (Role::use == Use::read) return as_working(static_cast<const Stored*>(data));
  else return as_working(data);
}

// In a batch call index 0 runs over the batch. An input that lacks it serves the whole batch.
template <class Role, int BatchRank, class Argument>
SHOAL_INLINE constexpr auto bind_known_rank(Argument& argument) {
  using Traits = ArrayTraits<std::remove_const_t<Argument>>;
  constexpr bool is_shared = Role::use == Use::read && Traits::rank == own_rank<Role::kind>;
  constexpr int first = is_shared ? 0 : BatchRank;
  auto* data = for_role<Role>(Traits::data(argument));
  check_role<Role, Traits::rank - first, std::remove_pointer_t<decltype(data)>>();

  const auto extent = [&]<int Dim>(Fixed<Dim>) {
    if constexpr (Dim < Traits::rank) return Traits::template extent<Dim>(argument);
    else return Fixed<1>{};
  };
  const auto stride = [&]<int Dim>(Fixed<Dim>) {
    if constexpr (Dim < Traits::rank) return Traits::template stride<Dim>(argument);
    else return Fixed<0>{};
  };
  auto ref = matrix_ref(data, extent(Fixed<first>{}), extent(Fixed<first + 1>{}),
                        stride(Fixed<first>{}), stride(Fixed<first + 1>{}));

  if constexpr (first == 0) {
    return Operand<Role, decltype(ref)>{{}, ref, 0, shared_by_batch};
  } else {
    const auto step = spacing_from(stride(Fixed<0>{}), 0);
    const Size count = extent(Fixed<0>{});
    return Operand<Role, decltype(ref), std::remove_const_t<decltype(step)>>{
        {}, ref, step, count < 0 ? invalid_count : count};
  }
}

// A wrong rank leaves a negative extent and count, which the levels reject.
template <class Role, int BatchRank, class View>
SHOAL_INLINE auto bind_open_rank(const View& view) {
  constexpr int least = own_rank<Role::kind>;
  constexpr bool is_open = Role::kind == Kind::right_hand_sides || Role::kind == Kind::array;
  auto* data = for_role<Role>(ArrayTraits<View>::data(view));
  check_role<Role, least, std::remove_pointer_t<decltype(data)>>();

  const int rank = static_cast<int>(view.rank());
  const int first = Role::use == Use::read && rank == least ? 0 : BatchRank;
  const bool fits = rank - first == least || (is_open && rank - first == 2);
  const auto extent = [&](int dim) { return dim < rank ? Size(view.extent(dim)) : 1; };
  const auto stride = [&](int dim) { return dim < rank ? Size(view.stride(dim)) : 0; };
  const auto matrix = matrix_ref(data, fits ? extent(first) : -1, extent(first + 1), stride(first),
                                 stride(first + 1));
  const Operand<std::conditional_t<is_open, OfOpenRank<Role>, Role>,
                std::remove_const_t<decltype(matrix)>>
      operand{{},
              matrix,
              first == 0 ? 0 : stride(0),
              first == 0 ? shared_by_batch : (fits ? extent(0) : invalid_count)};
  if constexpr (is_open || least == 2) return operand;
  else return operand.with(column(matrix, 0));
}

template <class Role, int BatchRank, class Argument>
SHOAL_INLINE constexpr auto bind_operand(Argument& argument) {
  static_assert(
      !std::is_pointer_v<Argument>,
      "shoal: a pointer has no shape: wrap it in column_major, row_major or strided_vector");
  static_assert(IsArray<Argument>,
                "shoal: an operand must be a View, an mdspan, an array, a FixedMatrix or a "
                "FixedVector, or a pointer in column_major, row_major, strided_matrix or "
                "strided_vector, and this one cannot be transposed(A) or adjoint(A)");
  if constexpr (ArrayTraits<std::remove_const_t<Argument>>::rank == open_rank)
    return bind_open_rank<Role, BatchRank>(argument);
  else return bind_known_rank<Role, BatchRank>(argument);
}

// What the binder of every level does with one_based(piv).
template <class Role, class Binder, class Pivots>
SHOAL_INLINE auto bind_one_based(const Binder& bind, const OneBased<Pivots>& piv) {
  const auto operand = bind(Role{}, piv.pivots);
  using Integer = typename decltype(operand)::Element;
  static_assert(Role::kind == Kind::pivots && std::signed_integral<Integer>,
                "shoal: one_based takes pivots that are signed integers");
  return with_elements<OneBasedIndex<Integer>>(operand);
}

template <class Argument>
concept IsOneBased = requires(Argument& argument) { argument.pivots; };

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
  using T = typename Op::Element;
  if constexpr (IsUserScalar<T>) return NumberOf<T>(x);
  else return as_element<NumberOf<T>>(*as_working(&x));
}

// How far `tiny` moves an entry of A.
template <class Matrix, class Tiny>
SHOAL_INLINE constexpr auto shift_distance(const Tiny& tiny) {
  using Number = typename Working<Tiny>::Type;
  static_assert(std::is_arithmetic_v<RealOf<Number>>,
                "shoal: tiny must be a real or complex number");
  using Real = ScalarOf<typename Matrix::Element>;
  if constexpr (Complex<Number>) return static_cast<Real>(modulus(*as_working(&tiny)));
  else return abs(static_cast<Real>(tiny));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
