// Which operands must not overlap, what to say if they do, and the test that a kernel can afford.
#pragma once

#include <shoal/detail/footprint.hpp>
#include <shoal/detail/warp.hpp>
#include <shoal/routines/job.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// How a job steps from the block of an operand that it binds to the others.
struct Repeats {
  Axis blocks{};
  Axis columns{};
};

template <class Job>
SHOAL_INLINE constexpr Repeats repeats_of([[maybe_unused]] const Job& job,
                                          [[maybe_unused]] int operand) {
  if constexpr (TakesBlocks<Job>) return job.repeats_of(operand);
  else return {};
}

// Calls visit(Fixed<i>, Fixed<j>, operand i, operand j) once for each pair in which the first is
// written.
template <int I = 0, int J = 0, class Indices, class... Ops, class Visit>
SHOAL_INLINE constexpr void for_each_written_pair(const TupleOf<Indices, Ops...>& operands,
                                                  const Visit& visit) {
  if constexpr (J == sizeof...(Ops)) {
    if constexpr (I + 1 < sizeof...(Ops)) for_each_written_pair<I + 1>(operands, visit);
  } else {
    using Written = std::remove_cvref_t<decltype(field<I>(operands))>;
    using Other = std::remove_cvref_t<decltype(field<J>(operands))>;
    if constexpr (Written::use != Use::read && (I < J || Other::use == Use::read))
      visit(Fixed<I>{}, Fixed<J>{}, field<I>(operands), field<J>(operands));
    for_each_written_pair<I, J + 1>(operands, visit);
  }
}

// Device code cannot build a string, so the compiler does.
class Sentence {
 public:
  SHOAL_INLINE constexpr Sentence& operator<<(const char* words) {
    while (*words != '\0') text_[length_++] = *words++;
    return *this;
  }

  // One of a list with spaces between.
  SHOAL_INLINE constexpr Sentence& word(const char* list, int index) {
    for (; index > 0; ++list) index -= *list == ' ' ? 1 : 0;
    while (*list != ' ' && *list != '\0') text_[length_++] = *list++;
    return *this;
  }

  SHOAL_INLINE constexpr const char* text() const { return text_; }

 private:
  char text_[124]{};
  int length_ = 0;
};

template <class Job, int I, int J>
SHOAL_INLINE const char* overlap_message() {
  static constexpr Sentence message =
      ((Sentence() << "shoal::" << Job::routine << ": ").word(Job::names, I)
       << " is written, and must not overlap ")
          .word(Job::names, J);
  return message.text();
}

// An entrywise job may have the same entries on both sides.
template <class First, class Second>
SHOAL_INLINE constexpr bool have_same_entries(const First& A, const Second& B) {
  return static_cast<const void*>(A.data) == static_cast<const void*>(B.data) &&
         (A.row_extent <= 1 || A.row_stride == B.row_stride) &&
         (A.col_extent <= 1 || A.col_stride == B.col_stride);
}

template <class Job, class Op>
SHOAL_INLINE constexpr bool has_entries(const Job& job, int index, const Op& operand) {
  const Repeats repeats = repeats_of(job, index);
  return operand.ref.row_extent > (is_strict(Op::part) ? 1 : 0) && operand.ref.col_extent > 0 &&
         repeats.blocks.extent > 0 && repeats.columns.extent > 0;
}

// Comparing the address of a GPU thread's own array would move that from registers to memory.
SHOAL_INLINE constexpr bool are_one_address(const void* a, const void* b) {
#if defined(SHOAL_WARP_PASS)
  if (!in_constant_expression() && (warp::is_thread_private(a) || warp::is_thread_private(b)))
    return false;
#endif
  return a == b;
}

// Stops if a written operand starts where another of its kind does.
template <class Job, class... Ops>
SHOAL_INLINE constexpr void check_addresses(const Task<Job, Ops...>& task) {
  const auto check = [&]<int I, int J, class Written, class Other>(
                         Fixed<I>, Fixed<J>, const Written& a, const Other& b) {
    if constexpr ((Written::kind == Kind::pivots) == (Other::kind == Kind::pivots) &&
                  Other::kind != Kind::coefficient) {
      if (are_one_address(a.ref.data, b.ref.data)) [[unlikely]] {
        seldom();
        if (has_entries(task.job, I, a) && has_entries(task.job, J, b) &&
            !(IgnoresShape<Job> && have_same_entries(a.ref, b.ref)))
          detail::stop(overlap_message<Job, I, J>());
      }
    }
  };
  for_each_written_pair(task.operands, check);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
