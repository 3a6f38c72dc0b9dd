// One pass over a COO matrix that checks it and finds what a sort needs to know.
#pragma once

#include <bit>
#include <shoal/sparse/entries.hpp>
#include <shoal/sparse/keys.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

inline constexpr Size no_entry = PTRDIFF_MAX;

struct SparseShape {
  Size rows = PTRDIFF_MAX;
  Size cols = PTRDIFF_MAX;
};

struct Survey {
  Size first_outside;
  Size first_unsorted;
  Key differences;  // The bits in which some key differs from the first

  bool is_sorted() const { return first_unsorted == no_entry; }
  KeyBits bits() const {
    return {int(std::bit_width(differences.high)), int(std::bit_width(differences.low))};
  }
};

template <class Order, class Entries>
struct Surveyor {
  using value_type = Survey;

  Entries entries;
  SparseShape shape;

  KOKKOS_FUNCTION void init(Survey& found) const { found = {no_entry, no_entry, {0, 0}}; }

  KOKKOS_FUNCTION void join(Survey& found, const Survey& more) const {
    found.first_outside = min(found.first_outside, more.first_outside);
    found.first_unsorted = min(found.first_unsorted, more.first_unsorted);
    found.differences.high |= more.differences.high;
    found.differences.low |= more.differences.low;
  }

  KOKKOS_FUNCTION void operator()(Size e, Survey& found) const {
    const bool is_inside =
        is_below(entries.rows[e], shape.rows) && is_below(entries.cols[e], shape.cols);
    const Key key = Order::key(entries, e);
    const Key first = Order::key(entries, 0);
    // Once disorder is known, the comparison would only be a branch that cannot be predicted.
    const bool descends = e > 0 && e < found.first_unsorted && key < Order::key(entries, e - 1);
    join(found, {is_inside ? no_entry : e,
                 descends ? e : no_entry,
                 {key.high ^ first.high, key.low ^ first.low}});
  }
};

template <class Call, class Entries>
std::string describe_entry(const Call& call, const Entries& entries, Size e) {
  return "entry " + std::to_string(e) + " at (" + std::to_string(call.on_host(entries.rows, e)) +
         ", " + std::to_string(call.on_host(entries.cols, e)) + ")";
}

template <class Order = ByPosition, class Call, class Entries>
Survey survey(const Call& call, const Entries& entries, SparseShape shape = {}) {
  Survey found{};
  call.reduce(entries.size(), Surveyor<Order, Entries>{entries, shape}, found);
  if (found.first_outside == no_entry) return found;
  const std::string entry = describe_entry(call, entries, found.first_outside);
  if (shape.rows == SparseShape{}.rows) call.reject(entry, " has an index out of range");
  call.reject(entry, " is out of range for a ", shape.rows, " x ", shape.cols, " matrix");
}

template <class Call, class Entries>
void require_sorted(const Call& call, const Entries& entries) {
  const Survey found = survey(call, entries);
  if (found.is_sorted()) return;
  call.reject("the entries must be sorted by row and then by column, but ",
              describe_entry(call, entries, found.first_unsorted), " follows ",
              describe_entry(call, entries, found.first_unsorted - 1));
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
