// An operand is a user's argument reduced to a pointer and strides, with the role it plays. The
// role tells every level what to check, what to copy in and what to copy back.
#pragma once

#include <shoal/detail/part.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/detail/spacing.hpp>
#include <shoal/detail/tuple.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Right-hand sides and arrays may be vectors or matrices, and the columns of right-hand sides are
// independent. A coefficient is one number for each matrix.
enum class Kind { matrix, vector, array, pivots, right_hand_sides, coefficient, status, value };

// A consumed operand is an input that a level may overwrite or leave, and scratch is not even an
// input. A target is updated, but need not be read if the job says so.
enum class Use { read, write, update, target, consume, scratch };

template <Kind K, Use U, Part P = Part::all>
struct Role {
  static constexpr Kind kind = K;
  static constexpr Use use = U;
  static constexpr Part part = P;
  static constexpr bool is_input = U != Use::write && U != Use::scratch;
  static constexpr bool is_output = U == Use::write || U == Use::update || U == Use::target;
};

// For an argument that tells only at run time whether it is a vector. If so, its stride between
// columns is zero.
template <class R>
struct OfOpenRank : R {
  using Settled = R;
};

template <class Op>
concept HasOpenRank = requires { typename Op::Settled; };

template <Use U, Part P = Part::all>
using MatrixRole = Role<Kind::matrix, U, P>;
template <Use U>
using VectorRole = Role<Kind::vector, U>;
template <Use U>
using ArrayRole = Role<Kind::array, U>;
template <Use U>
using PivotsRole = Role<Kind::pivots, U>;
using SolutionRole = Role<Kind::right_hand_sides, Use::update>;
using CoefficientRole = Role<Kind::coefficient, Use::read>;

// The count of an operand that serves every matrix of the batch.
inline constexpr Size shared_by_batch = -1;
inline constexpr Size invalid_count = -2;

template <class R, class Ref, class Step = Size>
struct Operand : R {
  using Role = R;
  using Element = typename Ref::Element;
  static constexpr bool is_vector = std::same_as<decltype(Ref::col_extent), Fixed<1>>;

  Ref ref;     // The first matrix of the batch
  Step step;   // From each matrix to the next
  Size count;  // Of matrices

  template <class NewRef>
  SHOAL_INLINE constexpr Operand<R, NewRef, Step> with(const NewRef& new_ref) const {
    return {{}, new_ref, step, count};
  }
};

template <class Op>
inline constexpr bool has_many_columns = Op::kind == Kind::right_hand_sides && !Op::is_vector;

template <bool Transpose, class Op>
SHOAL_INLINE constexpr auto transpose_operand(const Op& operand) {
  return operand.with(transpose<Transpose>(operand.ref));
}

template <class Element, class Op>
SHOAL_INLINE constexpr auto with_elements(const Op& operand) {
  const auto& ref = operand.ref;
  return operand.with(matrix_ref(seen_as<Element>(ref.data), ref.row_extent, ref.col_extent,
                                 ref.row_stride, ref.col_stride));
}

// One right-hand side takes faster paths than many, so an open rank is settled when the call runs.
template <class Op>
inline constexpr bool may_narrow = HasOpenRank<Op> && Op::kind == Kind::right_hand_sides;

template <class... Ops>
SHOAL_INLINE constexpr bool can_narrow(const Ops&... operands) {
  return ((may_narrow<Ops> && operands.ref.col_extent == 1) || ...);
}

template <bool Narrows, class Op>
SHOAL_INLINE constexpr auto settled(const Op& operand) {
  if constexpr (!HasOpenRank<Op>) {
    return operand;
  } else {
    const Operand<typename Op::Settled, decltype(Op::ref), decltype(Op::step)> plain{
        {}, operand.ref, operand.step, operand.count};
    if constexpr (Narrows && may_narrow<Op>) return plain.with(column(plain.ref, 0));
    else return plain;
  }
}

template <class First, class... Rest>
SHOAL_INLINE constexpr const First& first_of(const First& first, const Rest&...) {
  return first;
}

template <class First, class...>
struct FirstType {
  using Type = First;
};

template <class... Types>
using FirstOf = typename FirstType<Types...>::Type;

// The part of a vector that a routine uses. One that is too short stays so, for the shape check.
template <class Op, class Length>
SHOAL_INLINE constexpr auto cut_to(const Op& operand, Length length) {
  return operand.with(resized(operand.ref, least_of(operand.ref.row_extent, length), Fixed<1>{}));
}

// The operand with run-time extents, which keeps loops rolled and instantiations few.
template <class Op>
SHOAL_INLINE constexpr auto with_run_time_extents(const Op& operand) {
  const auto& ref = operand.ref;
  if constexpr (Op::is_vector && Op::kind != Kind::matrix) {
    return operand.with(resized(ref, Size(ref.row_extent), Fixed<1>{}));
  } else {
    return operand.with(resized(ref, Size(ref.row_extent), Size(ref.col_extent)));
  }
}

// An operand of a square A, renumbered so that A's rows and columns are those of the window.
template <class Op, class Window>
SHOAL_INLINE auto in_window(const Op& operand, Window window) {
  const auto& ref = operand.ref;
  auto* data = ref.data - window.begin * Size(ref.row_stride);
  if constexpr (Op::kind == Kind::matrix) {
    data -= window.begin * Size(ref.col_stride);
    return matrix_ref(data, window, window, ref.row_stride, ref.col_stride);
  } else {
    return matrix_ref(data, window, ref.col_extent, ref.row_stride, ref.col_stride);
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
