// One thread's way with a small matrix: work on a copy that can live in registers.
//
// With run-time extents, a square matrix sits in the last rows and columns of a fixed capacity,
// and the unrolled steps before it are skipped.
#pragma once

#include <shoal/execution/in_memory.hpp>
#include <shoal/routines/limits.hpp>
#include <shoal/routines/stage.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Extent, class T>
inline constexpr bool is_small_and_static = false;
template <int N, class T>
inline constexpr bool is_small_and_static<Fixed<N>, T> = 0 < N && N <= local_static_order<T>;

template <class Ref>
concept FitsLocally = is_small_and_static<decltype(Ref::row_extent), typename Ref::Element> &&
                      is_small_and_static<decltype(Ref::col_extent), typename Ref::Element>;

template <class Role, class Ref, int Rows, int Cols>
class LocalCopy {
  // GCC moves unpadded rows with stores that straddle them, and the loads that follow stall.
  static constexpr int pitch = compiling_for_gpu || Cols < 3 ? Cols : round_up(Cols, 4);

 public:
  struct Storage {
    // Nothing reads an entry that has not been written, so none is cleared.
    SHOAL_INLINE constexpr Storage() {}  // NOLINT(*-equals-default)
    typename Ref::Element entries[Rows * pitch];
  };

  // The copy starts at row `first`, and for A at that column too.
  SHOAL_INLINE constexpr LocalCopy(const Ref& home, int first) : home_(home), first_(first) {}

  SHOAL_INLINE constexpr auto ref(Storage& storage) const {
    return matrix_ref(storage.entries, Range<Rows>{first_, Rows}, Range<Cols>{first_column(), Cols},
                      Fixed<pitch>{}, Fixed<1>{});
  }

  SHOAL_INLINE constexpr void load(Storage& storage) const {
    if constexpr (Role::is_input)
      visit(storage, home_, [](auto& local, const auto& home) { local = home; });
  }

  SHOAL_INLINE constexpr void store(Storage& storage) const {
    if constexpr (Role::is_output) {
      // Otherwise nvcc keeps every entry's address in registers from the load to the store.
      Ref home = home_;
      if constexpr (!IsFixed<decltype(home.row_stride)>) home.row_stride = opaque(home.row_stride);
      if constexpr (!IsFixed<decltype(home.col_stride)>) home.col_stride = opaque(home.col_stride);
      visit(storage, home, [](const auto& local, auto& entry) { entry = local; });
    }
  }

 private:
  SHOAL_INLINE constexpr int first_column() const {
    return Role::kind == Kind::matrix ? first_ : 0;
  }

  template <class Visit>
  SHOAL_INLINE constexpr void visit(Storage& storage, const Ref& home, const Visit& move) const {
    const auto local = ref(storage);
    Ref shifted = home;
    shifted.data -= first_ * Size(home.row_stride) + first_column() * Size(home.col_stride);
    for_each(local.rows(), [&](int i) {
      for_each(local.cols(), [&](int j) {
        if (in_part(Role::part, i, j)) move(local(i, j), shifted(i, j));
      });
    });
  }

  Ref home_;
  int first_;
};

// The other operands have been checked against A, so they can take their rows from it.
template <class Op, class Matrix>
SHOAL_INLINE constexpr auto static_stage(const Op& operand, const Matrix& A) {
  constexpr int m = decltype(A.ref.row_extent)::value;
  constexpr int rows = Op::kind == Kind::pivots ? min(m, decltype(A.ref.col_extent)::value) : m;
  using Cols = decltype(operand.ref.col_extent);
  if constexpr (Op::use == Use::read) {
    auto in_place = resized(operand.ref, Fixed<rows>{}, operand.ref.col_extent);
    return NoCopy<decltype(in_place)>{in_place};
  } else if constexpr (is_small_and_static<Cols, typename Op::Element>) {
    return LocalCopy<typename Op::Role, decltype(operand.ref), rows, Cols::value>(operand.ref, 0);
  } else {
    auto in_place = resized(operand.ref, Fixed<rows>{}, Size(operand.ref.col_extent));
    return NoCopy<decltype(in_place)>{in_place};
  }
}

template <class Job, class... Ops>
SHOAL_INLINE constexpr auto run_on_static_copy(const Job& job, const Ops&... operands) {
  return run_staged(job, Serial{}, static_stage(operands, first_of(operands...))...);
}

// For an operand with small static extents of its own.
template <class Op, class Ref = decltype(Op::ref), class Rows = decltype(Ref::row_extent),
          class Cols = decltype(Ref::col_extent)>
struct WholeCopy : LocalCopy<typename Op::Role, Ref, Rows::value, Cols::value> {
  using Base = LocalCopy<typename Op::Role, Ref, Rows::value, Cols::value>;

  SHOAL_INLINE constexpr explicit WholeCopy(const Op& operand) : Base(operand.ref, 0) {}

  SHOAL_INLINE constexpr auto ref(typename Base::Storage& storage) const {
    return resized(Base::ref(storage), Rows{}, Cols{});
  }
};

template <class Op>
SHOAL_INLINE constexpr auto whole_stage(const Op& operand) {
  if constexpr (Op::use == Use::read) return NoCopy<decltype(operand.ref)>{operand.ref};
  else return WholeCopy<Op>(operand);
}

// Whether copies of all that the job writes take no more registers than the largest local A.
template <class... Ops>
SHOAL_INLINE constexpr bool all_fit_locally() {
  if constexpr ((FitsLocally<decltype(Ops::ref)> && ...)) {
    constexpr int order = local_static_order<typename FirstOf<Ops...>::Element>;
    return ((Ops::use == Use::read
                 ? 0
                 : decltype(Ops::ref.row_extent)::value * decltype(Ops::ref.col_extent)::value) +
            ...) <= order * order;
  } else {
    return false;
  }
}

// For a square A of the given order, whose other operands are vectors.
template <int Capacity, class Job, class... Ops>
SHOAL_INLINE constexpr auto run_in_capacity(const Job& job, int order, const Ops&... operands) {
  const auto stage = [&]<class Op>(const Op& operand) {
    if constexpr (Op::use == Use::read) {
      auto in_place = in_window(operand, Range<Capacity>{Capacity - order, Capacity});
      return NoCopy<decltype(in_place)>{in_place};
    } else {
      constexpr int cols = Op::kind == Kind::matrix ? Capacity : 1;
      return LocalCopy<typename Op::Role, decltype(operand.ref), Capacity, cols>(operand.ref,
                                                                                 Capacity - order);
    }
  };
  return run_staged(job, Serial{}, stage(operands)...);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
