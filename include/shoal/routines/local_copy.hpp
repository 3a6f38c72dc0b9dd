// One thread's way with small static extents: work on a copy that can live in registers.
#pragma once

#include <shoal/execution/in_memory.hpp>
#include <shoal/routines/operand.hpp>

namespace shoal::detail {

// A thread has 255 registers, and its caller needs some.
inline constexpr int local_matrix_bytes = 800;
inline constexpr int local_extent = 10;

template <class T, class Rows, class Cols>
inline constexpr bool fits_locally = false;

template <class T, int Rows, int Cols>
inline constexpr bool fits_locally<T, Fixed<Rows>, Fixed<Cols>> = Rows > 0 && Cols > 0 &&
                                                                  Rows <= local_extent&& Cols <=
                                                                      local_extent &&
                                                                  sizeof(T) * Rows* Cols
                                                                      <= local_matrix_bytes;

template <class Ref>
concept FitsLocally =
    fits_locally<typename Ref::Element, decltype(Ref::row_extent), decltype(Ref::col_extent)>;

template <class Role, class Ref>
class LocalCopy {
  static constexpr int rows = decltype(Ref::row_extent)::value;
  static constexpr int cols = decltype(Ref::col_extent)::value;

 public:
  SHOAL_INLINE constexpr explicit LocalCopy(const Ref& home) : home_(home) {}

  SHOAL_INLINE constexpr auto ref() {
    return matrix_ref(entries_, Fixed<rows>{}, Fixed<cols>{}, Fixed<cols>{}, Fixed<1>{});
  }

  SHOAL_INLINE constexpr void load() {
    if constexpr (Role::is_input) copy(home_, ref());
  }

  SHOAL_INLINE constexpr void store() {
    if constexpr (Role::is_output) copy(ref(), home_);
  }

 private:
  template <class From, class To>
  SHOAL_INLINE static constexpr void copy(const From& from, const To& to) {
    repeat<rows>([&](int i) {
      repeat<cols>([&](int j) {
        if (in_part(Role::part, i, j)) to(i, j) = from(i, j);
      });
    });
  }

  Ref home_;
  typename Ref::Element entries_[rows * cols];
};

template <class Ref>
struct NoCopy {
  Ref home;

  SHOAL_INLINE constexpr Ref ref() const { return home; }
  SHOAL_INLINE constexpr void load() const {}
  SHOAL_INLINE constexpr void store() const {}
};

// The other operands have been checked against A, so they can take their rows from it.
template <class Op, class Matrix>
SHOAL_INLINE constexpr auto local_stage(const Op& operand, const Matrix& A) {
  constexpr int rows = decltype(A.ref.row_extent)::value;
  constexpr int steps = min(rows, decltype(A.ref.col_extent)::value);
  using Rows = Fixed<(Op::kind == Kind::pivots ? steps : rows)>;
  auto home = resized(operand.ref, Rows{}, operand.ref.col_extent);
  if constexpr (FitsLocally<decltype(home)>) {
    return LocalCopy<typename Op::Role, decltype(home)>(home);
  } else {
    auto in_place = resized(home, Rows{}, Size(home.col_extent));
    return NoCopy<decltype(in_place)>{in_place};
  }
}

template <class Routine, class... Ops>
SHOAL_FLATTEN SHOAL_INLINE constexpr int run_on_local_copy(const Routine& routine,
                                                           const Ops&... operands) {
  return run_staged(routine, Serial{}, local_stage(operands, first_of(operands...))...);
}

}  // namespace shoal::detail
