// An operand is a user's argument reduced to a pointer and strides, with the role it plays. The
// role tells every level what to check, what to copy in and what to copy back.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/detail/tuple.hpp>

namespace shoal::detail {

enum class Kind { matrix, pivots, right_hand_sides, coefficient, status };

// A consumed operand is work space: a level may overwrite it or leave it.
enum class Use { read, write, update, consume };

template <Kind K, Use U, Part P = Part::all>
struct Role {
  static constexpr Kind kind = K;
  static constexpr Use use = U;
  static constexpr Part part = P;
  static constexpr bool is_input = U != Use::write;
  static constexpr bool is_output = U == Use::write || U == Use::update;
};

template <Use U, Part P = Part::all>
using MatrixRole = Role<Kind::matrix, U, P>;
template <Use U>
using PivotsRole = Role<Kind::pivots, U>;
using SolutionRole = Role<Kind::right_hand_sides, Use::update>;

// The count of an operand that serves every matrix of the batch.
inline constexpr Size shared_by_batch = -1;

template <class R, class Ref>
struct Operand : R {
  using Role = R;
  using Element = typename Ref::Element;
  static constexpr bool is_vector = std::same_as<decltype(Ref::col_extent), Fixed<1>>;

  Ref ref;     // The first matrix of the batch
  Size step;   // From each matrix to the next
  Size count;  // Of matrices

  template <class NewRef>
  SHOAL_INLINE constexpr Operand<R, NewRef> with(const NewRef& new_ref) const {
    return {{}, new_ref, step, count};
  }
};

template <class Op>
inline constexpr bool has_many_columns = Op::kind == Kind::right_hand_sides && !Op::is_vector;

template <bool Transpose, class Op>
SHOAL_INLINE constexpr auto transpose_operand(const Op& operand) {
  return operand.with(transpose<Transpose>(operand.ref));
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

// An int, or for packs a status in each lane.
template <class... Ops>
using StatusOf = IndexOf<typename FirstOf<Ops...>::Element>;

// The operand with run-time extents, which keeps loops rolled and instantiations few. Pivots are
// cut to the number of steps in A.
template <class Op, class Matrix>
SHOAL_INLINE constexpr auto with_run_time_extents(const Op& operand, const Matrix& A) {
  const auto& ref = operand.ref;
  const Size rows = Op::kind == Kind::pivots ? min<Size>(A.ref.row_extent, A.ref.col_extent)
                                             : Size(ref.row_extent);
  if constexpr (Op::is_vector && Op::kind != Kind::matrix) {
    return operand.with(resized(ref, rows, Fixed<1>{}));
  } else {
    return operand.with(resized(ref, rows, Size(ref.col_extent)));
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

// Whether the operand is the matrix of an elimination.
template <class Op>
inline constexpr bool is_eliminated = Op::use != Use::read && Op::part == Part::all;

// What a routine's `task(bind, arguments...)` hands to a level. The job has `problem(refs...)`,
// which names a mismatch of shapes, and `operator()(executor, refs...)`, which returns the status.
// The first operand is A.
template <class Job, class... Ops>
struct Task {
  Job job;
  Tuple<Ops...> operands;
};

template <class Job, class... Ops>
SHOAL_INLINE constexpr Task<Job, Ops...> make_task(const Job& job, const Ops&... operands) {
  using T = typename FirstOf<Ops...>::Element;
  static_assert(((IsPack<T> ? std::same_as<RealOf<T>, RealOf<typename Ops::Element>>
                            : !IsPack<typename Ops::Element>) &&
                 ...),
                "shoal: if one operand is packed, all must be, and for the same element type");
  return {job, Tuple<Ops...>(operands...)};
}

// A job that touches too little of its matrix to repay a copy.
template <class Job>
concept WorksInPlace = Job::works_in_place;

template <class Job>
concept ExchangesRows = Job::exchanges_rows;

SHOAL_BEGIN_PARTLY_LOADED

// A stage holds a copy of an operand in faster memory: load fills it, and store empties it. The
// storage is an object of its own, so that indexing it does not force the stage into memory too.
template <class Job, class Executor, class... Stages>
SHOAL_INLINE constexpr auto run_staged(const Job& job, const Executor& exec, Stages... stages) {
  return [&](typename Stages::Storage&&... storage) {
    (stages.load(storage), ...);
    auto status = job(exec, stages.ref(storage)...);
    (stages.store(storage), ...);
    return status;
  }(typename Stages::Storage()...);
}

SHOAL_END_PARTLY_LOADED

// The stage of an operand that stays where it is.
template <class Ref>
struct NoCopy {
  struct Storage {};

  Ref home;

  SHOAL_INLINE constexpr Ref ref(Storage) const { return home; }
  SHOAL_INLINE constexpr void load(Storage) const {}
  SHOAL_INLINE constexpr void store(Storage) const {}
};

}  // namespace shoal::detail
