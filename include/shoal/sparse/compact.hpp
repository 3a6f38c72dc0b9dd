// Leaves some entries of a COO matrix out, or merges those at one position.
#pragma once

#include <shoal/sparse/entries.hpp>
#include <shoal/sparse/formats.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A selection says which entries it `keeps`, and the `value` that each of those gets.
template <class Value>
struct OtherThan {
  Value unwanted;

  template <class Entries>
  SHOAL_INLINE bool keeps(const Entries& entries, Size e) const {
    const Value value = entries.values[e];
    if (!is_number(unwanted)) return is_number(value);
    return !is_number(value) || !(value == unwanted);
  }
  template <class Entries>
  SHOAL_INLINE Value value(const Entries& entries, Size e) const {
    return entries.values[e];
  }
};

// One thread merges the entries at a position in their order, so every backend rounds alike.
template <class Merge>
struct Merged {
  template <class Entries>
  SHOAL_INLINE static bool keeps(const Entries& entries, Size e) {
    return !entries.repeats_position(e);
  }
  template <class Entries>
  SHOAL_INLINE static auto value(const Entries& entries, Size e) {
    auto merged = entries.values[e];
    for (++e; e < entries.size() && entries.repeats_position(e); ++e)
      merged = Merge::of(merged, entries.values[e]);
    return merged;
  }
};

struct Sum {
  template <class Value>
  SHOAL_INLINE static Value of(const Value& a, const Value& b) {
    return a + b;
  }
};

struct Maximum {
  template <class Value>
  SHOAL_INLINE static Value of(Value a, Value b) {
    return max_or_nan(a, b);
  }
};

template <class Call, class Entries, class Selection>
Size count_kept(const Call& call, const Entries& entries, const Selection& selection) {
  Size kept = 0;
  call.reduce(
      entries.size(),
      KOKKOS_LAMBDA(Size e, Size & count) { count += selection.keeps(entries, e) ? 1 : 0; }, kept);
  return kept;
}

// Calls write(place, e) for the entries that are kept, numbered in their order.
template <class Call, class Entries, class Selection, class Write>
void for_all_kept(const Call& call, const Entries& entries, const Selection& selection,
                  const Write& write) {
  call.scan(
      entries.size(), KOKKOS_LAMBDA(Size e, Size & place, bool is_final) {
        const bool is_kept = selection.keeps(entries, e);
        if (is_final && is_kept) write(place, e);
        place += is_kept ? 1 : 0;
      });
}

template <class Call, class Index, class Value, class Selection>
sparse::Coo<Index, Value, typename Call::Space> compacted(
    const Call& call, const Entries<const Index, const Value>& from, const Selection& selection) {
  const Size kept = count_kept(call, from, selection);
  const sparse::Coo<Index, Value, typename Call::Space> to{call.template allocate<Index>(kept),
                                                           call.template allocate<Index>(kept),
                                                           call.template allocate<Value>(kept)};
  for_all_kept(
      call, from, selection, KOKKOS_LAMBDA(Size place, Size e) {
        to.rows(place) = from.rows[e];
        to.cols(place) = from.cols[e];
        to.values(place) = selection.value(from, e);
      });
  return to;
}

template <class Offset>
struct RunningMaximum {
  using value_type = Offset;

  Offset* offsets;

  KOKKOS_FUNCTION void init(Offset& most) const { most = 0; }
  KOKKOS_FUNCTION void join(Offset& most, const Offset& other) const { most = max(most, other); }
  KOKKOS_FUNCTION void operator()(Size i, Offset& most, bool is_final) const {
    join(most, offsets[i]);
    if (is_final) offsets[i] = most;
  }
};

// From sorted entries, with those at one position summed.
template <class Offset, class Call, class Index, class Value>
sparse::Csr<Offset, Index, Value, typename Call::Space> compressed(
    const Call& call, Size rows, const Entries<const Index, const Value>& from) {
  const Merged<Sum> selection{};
  const Size kept = count_kept(call, from, selection);
  call.require(std::in_range<Offset>(kept), kept,
               " entries are too many for the type of the offsets: name a wider one");
  const sparse::Csr<Offset, Index, Value, typename Call::Space> to{
      call.template allocate<Offset>(rows + 1), call.template allocate<Index>(kept),
      call.template allocate<Value>(kept)};
  Kokkos::deep_copy(call.exec, to.row_map, Offset{0});
  for_all_kept(
      call, from, selection, KOKKOS_LAMBDA(Size place, Size e) {
        to.cols(place) = from.cols[e];
        to.values(place) = selection.value(from, e);
        if (e > 0 && from.rows[e - 1] != from.rows[e])
          to.row_map(Size(from.rows[e - 1]) + 1) = Offset(place);
        if (place == kept - 1) to.row_map(Size(from.rows[e]) + 1) = Offset(kept);
      });
  // An empty row ends where the one before it does.
  call.scan(rows + 1, RunningMaximum<Offset>{to.row_map.data()});
  return to;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
