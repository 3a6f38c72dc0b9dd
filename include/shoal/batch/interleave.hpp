// Moves a group of matrices between ordinary memory and the lanes of one matrix of packs.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/pack.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/detail/spacing.hpp>

#if !defined(SHOAL_GPU_PASS)

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

enum class Transfer { pack, unpack };

// Lanes past the group's end copy its last matrix: other values could be slow, or invalid pivots.
template <Transfer Way, class Stored, class Scalar, class Step = Size>
class Interleaver {
  static constexpr int width = simd::width<Scalar>;
  static constexpr int parts = Complex<std::remove_const_t<Stored>> ? 2 : 1;
  static constexpr bool packs = Way == Transfer::pack;

  using Register = simd::Register<Scalar>;
  using Value = RealOf<std::remove_const_t<Stored>>;
  using Values = std::conditional_t<std::is_const_v<Stored>, const Value, Value>;
  using Packed = std::conditional_t<parts == 2, ComplexPack<Scalar>, Pack<Scalar>>;

 public:
  SHOAL_INLINE Interleaver(Step step, int matrices) : step_(step), matrices_(matrices) {
    if constexpr (std::same_as<Step, Size>) step_ *= parts;
  }

  SHOAL_OUT_OF_LINE void move_out_of_line(Part part, MatrixRef<Stored> home,
                                          MatrixRef<Packed> packed) const {
    move(part, home, packed);
  }

  SHOAL_INLINE void move(Part part, MatrixRef<Stored> home, MatrixRef<Packed> packed) const {
    if (!home.is_row_major()) {
      home = transpose(home);
      packed = transpose(packed);
      part = transposed_part(part);
    }
    if (part == Part::all && home.row_stride == home.col_extent * home.col_stride &&
        packed.row_stride == packed.col_extent * packed.col_stride) {
      home = resized(home, Size{1}, home.row_extent * home.col_extent);
    }
    for_each(home.rows(), [&](int i) {
      const auto cols = columns_in_part(part, i, home.cols());
      if (cols.size() <= 0) return;
      move_line(reinterpret_cast<Values*>(&home(i, cols.begin)), home.col_stride * parts,
                &packed(i, cols.begin), packed.col_stride, cols.size());
    });
  }

  // For entries that follow each other in memory.
  template <int Length>
  SHOAL_INLINE void move_all(Stored* home, Packed (&packed)[Length]) const {
    repeat<divide_up(Length * parts, width)>([&](int square) {
      move_square(reinterpret_cast<Values*>(home) + square * width, packed + square * width / parts,
                  1, min(width, Length * parts - square * width));
    });
  }

 private:
  SHOAL_INLINE static Register& part_of(Packed& entry, [[maybe_unused]] int part) {
    if constexpr (parts == 2) return entry.parts[part].lanes;
    else return entry.lanes;
  }

  SHOAL_INLINE void move_line(Values* home, Size stride, Packed* packed, Size packed_stride,
                              int length) const {
    if constexpr (std::same_as<Value, Scalar>) {
      if (stride == parts) {
        for (int done = 0; done < length; done += width / parts) {
          move_square(home + Size{done} * parts, packed + done * packed_stride, packed_stride,
                      min(width, (length - done) * parts));
        }
        return;
      }
    }
    for (int j = 0; j < length; ++j) {
      repeat<parts>([&](int part) {
        move_entry(home + j * stride + part, part_of(packed[j * packed_stride], part));
      });
    }
  }

  // A register's worth of consecutive values from each matrix, transposed in registers.
  SHOAL_INLINE void move_square(Values* home, Packed* packed, Size packed_stride,
                                int values) const {
    const auto entry = [&](int v) -> Register& {
      return part_of(packed[v / parts * packed_stride], v % parts);
    };
    Register square[width];
    if constexpr (packs) {
      repeat<width>(
          [&](int lane) { square[lane] = simd::load_some({0, values}, in_lane(home, lane)); });
      simd::transpose<Scalar>(square);
      for_each(Range<width>{0, values}, [&](int v) { entry(v) = square[v]; });
    } else {
      repeat<width>([&](int v) { square[v] = v < values ? entry(v) : Register{}; });
      simd::transpose<Scalar>(square);
      for_each(Range<width>{0, matrices_}, [&](int lane) {
        simd::store_some({0, values}, in_later_matrix(home, step_, lane), square[lane]);
      });
    }
  }

  SHOAL_INLINE void move_entry(Values* home, Register& entry) const {
    if constexpr (std::same_as<Value, Scalar>) {
      if (step_of(step_) == 1 && matrices_ == width) {
        // Each entry is a stream of its own: too many for the hardware to follow.
        if constexpr (packs) prefetch(home + 2 * width);
        if constexpr (packs) entry = simd::load(home);
        else simd::store(home, entry);
        return;
      }
    }
    if constexpr (packs) {
      Register gathered{};
      repeat<width>([&](int lane) { gathered[lane] = static_cast<Scalar>(*in_lane(home, lane)); });
      entry = gathered;
    } else {
      for_each(Range<width>{0, matrices_}, [&](int lane) {
        *in_later_matrix(home, step_, lane) = static_cast<Value>(entry[lane]);
      });
    }
  }

  SHOAL_INLINE const Value* in_lane(const Value* first, int lane) const {
    return in_later_matrix(first, step_, min(lane, matrices_ - 1));
  }

  Step step_;
  int matrices_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

#endif
