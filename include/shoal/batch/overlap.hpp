// Refuses a batch call in which something that is written shares memory with another operand, or
// with itself.
#pragma once

#include <array>
#include <shoal/batch/mixed.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/routines/overlap.hpp>
#include <span>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Where an operand or a result lies, as far as the host can tell.
struct Occupied {
  Footprint footprint;  // With pieces, of their whole buffer
  bool is_written;
  bool is_known = true;  // Not so for a list of pointers
  const Pieces* pieces = nullptr;

  Size count() const { return pieces != nullptr ? pieces->count : 1; }

  Footprint operator[](Size index) const {
    if (pieces == nullptr) return footprint;
    const Piece piece = pieces->sorted[index];
    Footprint entries(footprint.first + piece.start * pieces->unit * footprint.element,
                      footprint.element);
    return entries.along(Axis{piece.length, pieces->unit});
  }
};

template <class Op>
SHOAL_INLINE Footprint footprint_of_first(const Op& operand, const Repeats& repeats = {}) {
  const auto& A = operand.ref;
  Footprint entries(reinterpret_cast<Size>(A.data), sizeof(*A.data));
  entries.along(Axis{A.row_extent, A.row_stride}).along(Axis{A.col_extent, A.col_stride});
  return entries.along(repeats.blocks).along(repeats.columns);
}

template <class Op>
Occupied occupied_by(const Op& operand, const Repeats& repeats = {}) {
  constexpr bool is_written = Op::use != Use::read;
  if constexpr (IsMixed<Op>) {
    const Pieces& pieces = operand.step.pieces;
    Footprint buffer(reinterpret_cast<Size>(operand.ref.data), sizeof(*operand.ref.data));
    buffer.along(Axis{pieces.span, pieces.unit});
    return {buffer, is_written, true, &pieces};
  } else {
    Size count = operand.count == shared_by_batch ? 1 : operand.count;
    if constexpr (IsPack<typename Op::Element>)
      count = divide_up(count, RealOf<typename Op::Element>::width);
    constexpr bool is_strided = std::same_as<decltype(Op::step), Size>;
    Footprint footprint = footprint_of_first(operand, repeats);
    if constexpr (is_strided) footprint.along(Axis{count, operand.step});
    return {footprint, is_written, is_strided};
  }
}

template <class Task, std::size_t... I, class... Results>
auto occupied_by_all(const Task& task, std::index_sequence<I...>, const Results&... results) {
  return std::array{occupied_by(field<I>(task.operands), repeats_of(task.job, I))...,
                    occupied_by(results)...};
}

// Both go up through memory, and the pieces of the one that is written do not overlap.
inline bool overlap(const Occupied& written, const Occupied& other) {
  if (!written.is_known || !other.is_known || !overlap(written.footprint, other.footprint))
    return false;
  Size passed = 0;
  for (Size j = 0; j < other.count(); ++j) {
    const Footprint piece = other[j];
    while (passed < written.count() && written[passed].last < piece.first) ++passed;
    for (Size i = passed; i < written.count() && written[i].first <= piece.last; ++i) {
      if (overlap(written[i], piece)) return true;
    }
  }
  return false;
}

// The results follow the operands.
struct OperandNames {
  const char* label;
  const char* list;
  int operands;
  const char* result;

  std::string operator[](int index) const {
    return index < operands ? Sentence().word(list, index).text() : result;
  }

  [[noreturn]] void refuse(int written, int other) const {
    throw std::invalid_argument(std::string(label) + ": " + (*this)[written] +
                                " is written, and must not overlap " +
                                (other == written ? "itself" : (*this)[other]));
  }
};

inline void refuse_overlap(const OperandNames& names, std::span<const Occupied> all,
                           bool first_two_may) {
  for (int i = 0; i < int(all.size()); ++i) {
    if (!all[i].is_written) continue;
    if (overlaps_itself(all[i].footprint) ||
        (all[i].pieces != nullptr && all[i].pieces->do_overlap))
      names.refuse(i, i);
    for (int j = 0; j < int(all.size()); ++j) {
      if (j == i || (j < i && all[j].is_written) || (first_two_may && i + j == 1)) continue;
      if (overlap(all[i], all[j])) names.refuse(i, j);
    }
  }
}

template <class First, class Second>
SHOAL_INLINE bool have_same_spacing(const First& a, const Second& b) {
  if constexpr (!std::same_as<First, Second>) return false;
  else if constexpr (std::same_as<First, Size>) return a == b;
  else return a.entries == b.entries && a.unit == b.unit;
}

// Whether an entrywise job has the same entries on both sides.
template <class Job, class... Ops>
bool works_in_place([[maybe_unused]] const Task<Job, Ops...>& task) {
  if constexpr (IgnoresShape<Job> && sizeof...(Ops) == 2) {
    const auto& a = field<0>(task.operands);
    const auto& b = field<1>(task.operands);
    return have_same_entries(a.ref, b.ref) && have_same_spacing(a.step, b.step);
  }
  return false;
}

// Only a kernel can read a list of pointers. It compares the operands of each matrix.
template <class Job, class... Ops>
struct PointerCheck {
  Task<Job, Ops...> task;
  // Of each operand's first matrix. A GPU thread would build a footprint in memory.
  Size first[sizeof...(Ops)];
  Size last[sizeof...(Ops)];

  // Calls found(Fixed<i>, Fixed<j>) for the pairs that overlap in any of the given matrices.
  template <class Found>
  SHOAL_INLINE void compare(Size begin, Size end, const Found& found) const {
    for_each_written_pair(
        task.operands, [&]<int I, int J, class Written, class Other>(
                           Fixed<I> i, Fixed<J> j, const Written& a, const Other& b) {
          if constexpr (!std::same_as<decltype(Written::step), Size> ||
                        !std::same_as<decltype(Other::step), Size>) {
            const auto offset = [](const auto& operand, Size index) {
              return reinterpret_cast<Size>(matrix_at(operand.ref.data, operand.step, index)) -
                     reinterpret_cast<Size>(operand.ref.data);
            };
            const auto is_near = [&](Size index) {
              return std::size_t(last[J] - first[I] + offset(b, index) - offset(a, index)) <=
                     std::size_t(last[J] - first[J] + last[I] - first[I]);
            };
            Size near = 0;
            for (Size index = begin; index < end; ++index) near += is_near(index) ? 1 : 0;
            if (near == 0) return;
            const Footprint written = footprint_of_first(a);
            const Footprint other = footprint_of_first(b);
            for (Size index = begin; index < end; ++index) {
              const auto at = [&](auto ref, const auto& step) {
                ref.data = matrix_at(ref.data, step, index);
                return ref;
              };
              if (IgnoresShape<Job> && have_same_entries(at(a.ref, a.step), at(b.ref, b.step)))
                continue;
              if (overlap(written.moved(offset(a, index)), other.moved(offset(b, index))))
                found(i, j);
            }
          }
        });
  }

  // A GPU cannot throw, nor tell the host without making it wait.
  KOKKOS_FUNCTION void operator()(Size index) const {
    compare(index, index + 1,
            []<int I, int J>(Fixed<I>, Fixed<J>) { detail::stop(overlap_message<Job, I, J>()); });
  }
};

template <class Check>
struct PointerSearch {
  static constexpr Size matrices_at_once = 2048;
  static constexpr int base = 16;

  Check check;
  Size count;

  KOKKOS_FUNCTION void operator()(Size piece, int& pair) const {
    check.compare(piece * matrices_at_once, min(count, (piece + 1) * matrices_at_once),
                  [&](int i, int j) { pair = max(pair, i * base + j); });
  }
};

template <class Exec, class Job, class... Ops>
void refuse_overlap_of_pointers(const OperandNames& names, const Exec& exec,
                                const Task<Job, Ops...>& task, Size count) {
  if (count == 0) return;
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  const auto check = task.operands.apply_on_host([&](const Ops&... operands) {
    return PointerCheck<Job, Ops...>{
        task, {footprint_of_first(operands).first...}, {footprint_of_first(operands).last...}};
  });
  if constexpr (is_cpu<Exec>) {
    using Search = PointerSearch<PointerCheck<Job, Ops...>>;
    const Search search{check, count};
    int pair = 0;
    if (count <= Search::matrices_at_once) search(0, pair);
    else
      Kokkos::parallel_reduce(names.label,
                              Policy(exec, 0, divide_up(count, Search::matrices_at_once)), search,
                              Kokkos::Max<int>(pair));
    if (pair > 0) names.refuse(pair / Search::base, pair % Search::base);
  } else {
    Kokkos::parallel_for(names.label, Policy(exec, 0, count), check);
  }
}

template <class Exec, class Job, class... Ops, std::size_t... I, class... Fields>
void check_overlap(const char* label, [[maybe_unused]] const Exec& exec,
                   const Task<Job, Ops...>& task,
                   [[maybe_unused]] const TupleOf<std::index_sequence<I...>, Fields...>& results,
                   [[maybe_unused]] Size count) {
  constexpr bool is_info = sizeof...(Fields) == 1 && ((Fields::kind == Kind::status) && ...);
  const OperandNames names{label, Job::names, sizeof...(Ops), is_info ? "info" : "a result"};
  const auto all = occupied_by_all(task, std::index_sequence_for<Ops...>{}, field<I>(results)...);
  refuse_overlap(names, all, works_in_place(task));
  // Pivots and entries do not meet by mistake.
  if constexpr ((std::same_as<decltype(Ops::step), Listed> || ...) &&
                (int{Ops::kind != Kind::pivots} + ...) > 1)
    refuse_overlap_of_pointers(names, exec, task, count);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
