// The entries of a COO matrix: the user's, or a copy.
#pragma once

#include <shoal/sparse/call.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Index, class Value>
struct Entries {
  List<Index> rows;
  List<Index> cols;
  List<Value> values;

  SHOAL_INLINE Size size() const { return rows.size; }

  SHOAL_INLINE Entries<const Index, const Value> as_input() const {
    return {rows.as_input(), cols.as_input(), values.as_input()};
  }

  SHOAL_INLINE Entries part(Size first, Size count) const {
    return {rows.part(first, count), cols.part(first, count), values.part(first, count)};
  }

  template <class Source>
  SHOAL_INLINE void set(Size place, const Source& source, Size e) const {
    // All are read first, because a store could otherwise have changed the rest.
    const Index row = source.rows[e];
    const Index col = source.cols[e];
    const Value value = source.values[e];
    rows[place] = row;
    cols[place] = col;
    values[place] = value;
  }

  SHOAL_INLINE bool repeats_position(Size e) const {
    // With no branch on the rows, which a CPU could not predict.
    return e > 0 && ((rows[e] ^ rows[e - 1]) | (cols[e] ^ cols[e - 1])) == 0;
  }
};

template <bool Writes = false, class Call, class Rows, class Cols, class Values>
auto bind_entries(const Call& call, const Rows& rows, const Cols& cols, const Values& values) {
  using Index = typename Rows::non_const_value_type;
  using Value = typename Values::non_const_value_type;
  static_assert(std::same_as<Index, typename Cols::non_const_value_type>,
                "shoal: rows and cols must have the same index type");
  static_assert(std::is_trivially_copyable_v<Value>,
                "shoal: the values of a sparse matrix must be trivially copyable");
  call.require(rows.size() == cols.size() && rows.size() == values.size(),
               "the arrays must have the same length, but rows has ", rows.size(), ", cols ",
               cols.size(), " and the third ", values.size());
  if constexpr (Writes) {
    static_assert(!std::is_const_v<typename Rows::value_type> &&
                      !std::is_const_v<typename Cols::value_type> &&
                      !std::is_const_v<typename Values::value_type>,
                  "shoal: these arrays are overwritten, so their elements must not be const");
    return Entries<Index, Value>{call.indices(rows), call.indices(cols), call.list(values)};
  } else {
    return Entries<const Index, const Value>{
        call.indices(rows).as_input(), call.indices(cols).as_input(), call.list(values).as_input()};
  }
}

// Room for entries, and more bytes after them. It is one allocation, because on a GPU each costs as
// much as a pass over millions of entries.
template <class Index, class Value, class Space>
struct EntryBuffer {
  Kokkos::View<char*, Space> memory;
  Entries<Index, Value> entries;
  char* rest;

  template <class Call>
  EntryBuffer(const Call& call, Size count, Size more_bytes = 0) {
    // An odd number of lines apart, so that the arrays do not compete for cache sets.
    const auto bytes_of = [&](Size element) { return (divide_up(count * element, 256) | 1) * 256; };
    const Size indices = bytes_of(sizeof(Index));
    const Size all = 2 * indices + bytes_of(sizeof(Value));
    memory = call.template allocate<char>(all + more_bytes);
    entries = {{reinterpret_cast<Index*>(memory.data()), count},
               {reinterpret_cast<Index*>(memory.data() + indices), count},
               {reinterpret_cast<Value*>(memory.data() + 2 * indices), count}};
    rest = memory.data() + all;
  }
};

template <class Call, class Index, class Value>
using BufferFor =
    EntryBuffer<std::remove_const_t<Index>, std::remove_const_t<Value>, typename Call::Space>;

template <class Call, class Source, class Target>
void copy_entries(const Call& call, const Source& from, const Target& to) {
  call.for_all(from.size(), KOKKOS_LAMBDA(Size e) { to.set(e, from, e); });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
