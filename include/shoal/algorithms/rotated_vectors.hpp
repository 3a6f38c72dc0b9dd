// How the rotations of a QR iteration reach the eigenvectors or the singular vectors.
#pragma once

#include <shoal/algorithms/givens.hpp>
#include <shoal/detail/slices.hpp>
#include <shoal/execution/row_exchange.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Takes a sweep's rotations to the rows of some vectors. A sweep is one worker's job, so if there
// are others it only notes the rotations, and all apply them afterwards. The notes take two rows of
// a matrix whose superdiagonal is in use.
template <class Executor, class Vectors, class Notes>
class RotatedVectors {
  using Real = typename Notes::Element;
  static constexpr bool has_team = !std::derived_from<decltype(Executor::workers), OneThread>;

 public:
  SHOAL_INLINE constexpr RotatedVectors(const Executor& exec, const Vectors& vectors,
                                        const Notes& notes, int first_row)
      : exec_(exec),
        vectors_(vectors),
        notes_(notes),
        first_row_(first_row),
        defers_(has_team && exec.workers.count > 1 && notes.cols().end >= 4) {}

  SHOAL_INLINE constexpr bool defers() const { return has_team && has_columns<Vectors> && defers_; }

  SHOAL_INLINE constexpr auto rotating() const {
    return [this](int k, const Rotation<Real>& rotation) {
      rotate_rows(rotation, vectors_, k, vectors_.cols());
    };
  }

  SHOAL_INLINE constexpr auto noting() const {
    if constexpr (has_team && has_columns<Vectors>) {
      return [this](int k, const Rotation<Real>& rotation) {
        note(0, k) = rotation.c;
        note(1, k) = rotation.s;
      };
    } else {
      return rotating();
    }
  }

  template <class Index>
  SHOAL_INLINE constexpr void catch_up([[maybe_unused]] const Index& first,
                                       [[maybe_unused]] int last) const {
    if constexpr (has_team && has_columns<Vectors>) {
      if (!defers_ || first == last) return;
      struct Step {
        Real c, s;
        typename Vectors::Element next;
      };
      exec_.for_own_rows(vectors_.cols(), [&](int j) {
        auto carried = vectors_(first, j);
        in_batches(
            Range<>{first, last},
            [&](int k) { return Step{note(0, k), note(1, k), vectors_(k + 1, j)}; },
            [&](int k, Step step) {
              rotate_pair(step.c, step.s, carried, step.next);
              vectors_(k, j) = carried;
              carried = step.next;
            });
        vectors_(last, j) = carried;
      });
    }
  }

 private:
  SHOAL_INLINE constexpr Real& note(int which, int k) const {
    return notes_(first_row_ + which, k > first_row_ + which ? k + 1 : k);
  }

  Executor exec_;
  Vectors vectors_;
  Notes notes_;
  int first_row_;
  bool defers_;
};

// The columns of V that go with the values, as rows. V may have no columns.
template <class Vectors, class Length>
SHOAL_INLINE constexpr auto vectors_as_rows(const Vectors& V, Length values) {
  if constexpr (has_columns<Vectors>) return transpose(resized(V, V.row_extent, values));
  else return V;
}

// Rotations run along the rows of the vectors. If only the columns are contiguous, a CPU transposes
// a square matrix in place, and again to restore it.
template <class Executor, class Vectors>
class AlongRows {
  static constexpr bool may_turn = has_simd_runs<typename Vectors::Element> &&
                                   has_columns<Vectors> && !Complex<typename Vectors::Element> &&
                                   !Unrolled<Vectors>;

 public:
  SHOAL_INLINE constexpr AlongRows(const Executor& exec, const Vectors& vectors)
      : exec_(exec), home_(vectors) {
    if constexpr (may_turn) {
      turns_ = home_.row_extent == home_.col_extent &&
               has_long_rows(transpose(home_), home_.rows().size());
    }
    restore();
  }

  SHOAL_INLINE constexpr auto rows() const {
    if constexpr (may_turn)
      return either(turns_, transpose(with_plain_strides(home_)), with_plain_strides(home_));
    else return home_;
  }

  SHOAL_INLINE constexpr void restore() const {
    if constexpr (may_turn) {
      if (!turns_) return;
      exec_.for_all(home_.rows(), [&](int i) {
        for_each(Range<>{0, i}, [&](int j) { swap_where(true, home_(i, j), home_(j, i)); });
      });
    }
  }

 private:
  Executor exec_;
  Vectors home_;
  bool turns_ = false;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
