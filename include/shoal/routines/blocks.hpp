// What the routines for matrices of blocks share. Such a job binds the first block of each operand,
// steps through the others itself, and runs other routines on them.
#pragma once

#include <shoal/detail/sums.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/overlap.hpp>
#include <shoal/routines/run_job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// An array without the index that runs over its blocks, which is the last but two.
template <class Array>
struct FirstBlock {
  Array& whole;
};

template <class Array>
struct ArrayTraits<FirstBlock<Array>> : ArrayTraits<std::remove_const_t<Array>> {
  using Whole = ArrayTraits<std::remove_const_t<Array>>;
  static constexpr int rank = Whole::rank - 1;
  static constexpr int block_index = Whole::rank - 3;

  SHOAL_INLINE static auto* data(const FirstBlock<Array>& block) {
    return Whole::data(block.whole);
  }
  template <int Dim>
  SHOAL_INLINE static auto extent(const FirstBlock<Array>& block) {
    return Whole::template extent<(Dim < block_index ? Dim : Dim + 1)>(block.whole);
  }
  template <int Dim>
  SHOAL_INLINE static auto stride(const FirstBlock<Array>& block) {
    return Whole::template stride<(Dim < block_index ? Dim : Dim + 1)>(block.whole);
  }
};

template <class Op>
struct BoundBlocks {
  Op first;
  Size count;
  Size step;  // In entries
};

template <class Binder, class Role, class Array>
SHOAL_INLINE auto bind_blocks(Binder bind, Role role, Array& array) {
  using Whole = ArrayTraits<std::remove_const_t<Array>>;
  static_assert(
      requires { requires Whole::rank >= 3; },
      "shoal: an array of blocks must have rank 3 in a kernel, and rank 4 in a batch call");
  FirstBlock<Array> first{array};
  constexpr int index = ArrayTraits<FirstBlock<Array>>::block_index;
  return BoundBlocks<decltype(bind(role, first))>{bind(role, first),
                                                  Whole::template extent<index>(array),
                                                  Whole::template stride<index>(array)};
}

// Some of the rows of an operand that has those of all the blocks.
template <class Op, class Rows>
SHOAL_INLINE auto rows_of(const Op& operand, Size first, Rows count) {
  auto ref = resized(operand.ref, count, operand.ref.col_extent);
  ref.data = advanced(ref.data, first * ref.row_stride);
  return operand.with(ref);
}

// The slot of an operand whose blocks are used where they lie.
template <class Ref>
struct NoSlot {
  Ref first;

  SHOAL_INLINE Ref ref(Size offset) const {
    Ref block = first;
    block.data += offset;
    return block;
  }
  SHOAL_INLINE void fetch(Size, Size) const {}
  SHOAL_INLINE void store(Size) const {}
  template <class Executor>
  SHOAL_INLINE void await(const Executor&) const {}
};

// A slot holds one block at a time: the last that was fetched, once the workers have awaited it.
template <class Slot>
struct Blocks {
  Slot slot;
  Size step;
  Size origin;

  SHOAL_INLINE auto operator[](int k) const { return slot.ref(origin + k * step); }
  // The slot is also told which block will be wanted next.
  SHOAL_INLINE void fetch(int k, Direction way = Direction::forward) const {
    slot.fetch(origin + k * step, origin + (way == Direction::forward ? k + 1 : k - 1) * step);
  }
  SHOAL_INLINE void store(int k) const { slot.store(origin + k * step); }

  // For the fetches of all operands.
  template <class Executor>
  SHOAL_INLINE void await(const Executor& exec) const {
    slot.await(exec);
  }
};

template <class Given>
SHOAL_INLINE auto blocks_of(const Given& given, Size step = 0, Size origin = 0) {
  if constexpr (requires { given.data; }) return Blocks<NoSlot<Given>>{{given}, step, origin};
  else return Blocks<Given>{given, step, origin};
}

template <class Executor, class Target, class Source>
SHOAL_INLINE void copy_block(const Executor& exec, const Target& Y, const Source& X) {
  exec.assign_entries(Y, [](const auto& x) { return x; }, X);
}

// Keeps the digits of a sum over many blocks, whose latest terms are in `rest`. The total starts at
// zero.
template <class Executor, class Total, class Rest>
SHOAL_INLINE void carry_block(const Executor& exec, const Total& total, const Rest& rest) {
  exec.for_all_entries(rest, [&](int i, int j) { carry(total(i, j), rest(i, j)); });
}

template <class Executor, class Target>
SHOAL_INLINE void clear_block(const Executor& exec, const Target& Y) {
  exec.assign_entries(Y, [] { return as_element<typename Target::Element>(0); });
}

// Blocks have been checked as parts of the whole.
struct BindBlock {
  template <class Role, class Ref>
  SHOAL_INLINE Operand<Role, Ref> operator()(Role, const Ref& ref) const {
    return {{}, ref, 0, shared_by_batch};
  }
};

// The workers that a user can have get the routine's own choice of mapping.
template <class Routine, class Workers, class... Arguments>
SHOAL_INLINE auto on_blocks(const InMemory<Workers>& exec, const Arguments&... arguments) {
  auto task = Routine::task(BindBlock{}, arguments...);
  return task.operands.apply([&](const auto&... operands) {
    if constexpr (IsUsersWorkers<Workers>) return run_job(task.job, exec.workers, operands...);
    else return task.job(exec, operands.ref...);
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
