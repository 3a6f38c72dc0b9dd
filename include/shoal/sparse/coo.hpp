// Operations on a matrix in coordinate form: three rank-1 Views of one length.
#pragma once

#include <shoal/sparse/compact.hpp>
#include <shoal/sparse/sort.hpp>
#include <shoal/sparse/survey.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Order, class Call, class Entries>
void sort_entries(const Call& call, const Entries& entries) {
  const Survey found = survey<Order>(call, entries.as_input());
  if (found.is_sorted()) return;
  const auto sorted = sorted_copy<Order>(call, entries, found.bits());
  copy_entries(call, sorted.entries, entries);
  call.exec.fence(call.label);
}

template <class Merge, class Call, class Entries>
auto merge_duplicates(const Call& call, const Entries& entries) {
  require_sorted(call, entries);
  return compacted(call, entries, Merged<Merge>{});
}

template <class Call, class Index, class Value>
auto remove_value(const Call& call, const Entries<const Index, const Value>& entries,
                  const std::type_identity_t<Value>& unwanted) {
  survey(call, entries);
  return compacted(call, entries, OtherThan<Value>{unwanted});
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET {

/// Sorts by row and then by column. Entries at one position keep their order.
template <class Exec, class Rows, class Cols, class Values>
void coo_sort(const Exec& exec, const Rows& rows, const Cols& cols, const Values& values) {
  const detail::SparseCall call{"shoal::sparse::coo_sort", exec};
  detail::sort_entries<detail::ByPosition>(call,
                                           detail::bind_entries<true>(call, rows, cols, values));
}

/// Sorts by ascending value, with NaN last. Entries of equal value keep their order.
template <class Exec, class Rows, class Cols, class Values>
void coo_sort_by_weight(const Exec& exec, const Rows& rows, const Cols& cols,
                        const Values& values) {
  static_assert(std::is_arithmetic_v<typename Values::value_type> && sizeof(*values.data()) <= 8,
                "shoal: a weight must be an integer, a float or a double");
  const detail::SparseCall call{"shoal::sparse::coo_sort_by_weight", exec};
  detail::sort_entries<detail::ByWeight>(call,
                                         detail::bind_entries<true>(call, rows, cols, values));
}

/// Returns the entries that differ from `scalar`, in their order. NaN removes the NaNs.
template <class Exec, class Rows, class Cols, class Values>
[[nodiscard]] auto coo_remove_scalar(const Exec& exec, const Rows& rows, const Cols& cols,
                                     const Values& values,
                                     const typename Values::non_const_value_type& scalar) {
  const detail::SparseCall call{"shoal::sparse::coo_remove_scalar", exec};
  return detail::remove_value(call, detail::bind_entries(call, rows, cols, values), scalar);
}

/// Returns the entries that are not zero, in their order.
template <class Exec, class Rows, class Cols, class Values>
[[nodiscard]] auto coo_remove_zeros(const Exec& exec, const Rows& rows, const Cols& cols,
                                    const Values& values) {
  const detail::SparseCall call{"shoal::sparse::coo_remove_zeros", exec};
  return detail::remove_value(call, detail::bind_entries(call, rows, cols, values), {});
}

/// For sorted entries, mask(e) becomes 1 where a new position starts and 0 at a repeated one.
/// mask(0) is 0, so that an inclusive scan of the mask numbers the positions.
template <class Exec, class Mask, class Rows, class Cols>
void compute_duplicates_mask(const Exec& exec, const Mask& mask, const Rows& rows,
                             const Cols& cols) {
  const detail::SparseCall call{"shoal::sparse::compute_duplicates_mask", exec};
  const auto entries = detail::bind_entries(call, rows, cols, mask);
  detail::require_sorted(call, entries);
  const auto marks = call.list(mask);
  call.for_all(
      entries.size(),
      KOKKOS_LAMBDA(detail::Size e) { marks[e] = e > 0 && !entries.repeats_position(e); });
}

/// For sorted entries, returns one for each position, with the greatest value there, or NaN if any
/// is.
template <class Exec, class Rows, class Cols, class Values>
[[nodiscard]] auto max_duplicates(const Exec& exec, const Rows& rows, const Cols& cols,
                                  const Values& values) {
  static_assert(std::is_arithmetic_v<typename Values::value_type>,
                "shoal: only real values have a maximum");
  const detail::SparseCall call{"shoal::sparse::max_duplicates", exec};
  return detail::merge_duplicates<detail::Maximum>(call,
                                                   detail::bind_entries(call, rows, cols, values));
}

/// For sorted entries, returns one for each position, with the sum of the values there.
template <class Exec, class Rows, class Cols, class Values>
[[nodiscard]] auto sum_duplicates(const Exec& exec, const Rows& rows, const Cols& cols,
                                  const Values& values) {
  const detail::SparseCall call{"shoal::sparse::sum_duplicates", exec};
  return detail::merge_duplicates<detail::Sum>(call,
                                               detail::bind_entries(call, rows, cols, values));
}

/// Assembles an m x n matrix from entries in any order, and sums those at one position. Each row's
/// columns ascend. The offsets have the type of the indices, unless another is named.
template <class Offset = void, class Exec, class Rows, class Cols, class Values>
[[nodiscard]] auto coo_to_csr(const Exec& exec, std::ptrdiff_t m, std::ptrdiff_t n,
                              const Rows& rows, const Cols& cols, const Values& values) {
  using Chosen =
      std::conditional_t<std::is_void_v<Offset>, typename Rows::non_const_value_type, Offset>;
  static_assert(std::integral<Chosen>, "shoal: the offsets of a CSR matrix must be integers");
  const detail::SparseCall call{"shoal::sparse::coo_to_csr", exec};
  call.require(detail::is_below(m, PTRDIFF_MAX / 16) && n >= 0, "no matrix is ", m, " x ", n);
  const auto entries = detail::bind_entries(call, rows, cols, values);
  const detail::Survey found = detail::survey(call, entries, {m, n});
  if (found.is_sorted()) return detail::compressed<Chosen>(call, m, entries);
  const auto sorted = detail::sorted_copy<detail::ByPosition>(call, entries, found.bits());
  auto matrix = detail::compressed<Chosen>(call, m, sorted.entries.as_input());
  exec.fence(call.label);
  return matrix;
}

}  // namespace shoal::sparse::inline SHOAL_INSTRUCTION_SET
