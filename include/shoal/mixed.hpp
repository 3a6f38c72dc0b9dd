// Batches of matrices of different sizes, in one flat buffer.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <shoal/batch/mixed.hpp>
#include <stdexcept>
#include <string>
#include <vector>

namespace shoal {

template <class Exec>
class SizeGroups;

/// Where each matrix (rank 2) or vector (rank 1) of a mixed batch lies in a buffer.
template <class Space, int Rank>
class MixedLayout {
 public:
  MixedLayout() = default;

  /// The entries that a buffer needs.
  std::ptrdiff_t span() const { return span_; }

  /// Where each matrix starts.
  const Kokkos::View<const std::ptrdiff_t*, Space>& offsets() const { return offsets_; }

  /// The operand of a batch call that lies in this rank-1 View.
  template <class Buffer>
  detail::MixedBatch<Buffer, Space, Rank> operator()(const Buffer& buffer) const {
    static_assert(
        requires { requires Kokkos::is_view_v<Buffer> && Buffer::rank() == 1; },
        "shoal: the buffer of a mixed batch must be a rank-1 View");
    if (tables_.groups.count == 0)
      throw std::invalid_argument("shoal::MixedLayout: this one was not made by a SizeGroups");
    if (std::cmp_less(buffer.extent(0), span_)) {
      throw std::invalid_argument("shoal::MixedLayout: the buffer needs " + std::to_string(span_) +
                                  " entries, but has " + std::to_string(buffer.extent(0)));
    }
    return {buffer, tables_};
  }

 private:
  template <class Exec>
  friend class SizeGroups;

  detail::MixedTables<Space> tables_{};
  Kokkos::View<const std::ptrdiff_t*, Space> offsets_;
  std::ptrdiff_t span_ = 0;
};

/// Groups the matrices of a batch by their sizes, once for any number of calls.
///
/// A list of sizes or offsets is a rank-1 View of integers in any memory, or a std::vector. An
/// extent of a layout is such a list, or one integer for all. Without offsets, each matrix follows
/// the one before.
template <class Exec>
class SizeGroups {
  using Size = detail::Size;
  using Space = typename Exec::memory_space;
  using Sizes = std::vector<Size>;

 public:
  SizeGroups() = default;

  /// Matrices share a group if they agree in all the lists.
  template <class... Lists>
    requires(sizeof...(Lists) > 0)
  explicit SizeGroups(Exec exec, const Lists&... lists) : exec_(std::move(exec)) {
    group(std::array{read(lists)...});
  }

  Size count() const { return Size(order_.size()); }

  template <class Rows, class Cols, class... Offsets>
    requires(sizeof...(Offsets) <= 1)
  MixedLayout<Space, 2> row_major(const Rows& rows, const Cols& cols,
                                  const Offsets&... offsets) const {
    return layout<2>(extents(rows), extents(cols), true, read(offsets)...);
  }

  template <class Rows, class Cols, class... Offsets>
    requires(sizeof...(Offsets) <= 1)
  MixedLayout<Space, 2> column_major(const Rows& rows, const Cols& cols,
                                     const Offsets&... offsets) const {
    return layout<2>(extents(rows), extents(cols), false, read(offsets)...);
  }

  template <class Lengths, class... Offsets>
    requires(sizeof...(Offsets) <= 1)
  MixedLayout<Space, 1> vectors(const Lengths& lengths, const Offsets&... offsets) const {
    return layout<1>(extents(lengths), extents(1), true, read(offsets)...);
  }

 private:
  // No sum of offsets and sizes below this overflows.
  static constexpr Size longest_span = Size{1} << 58;

  [[noreturn]] static void reject(const std::string& complaint) {
    throw std::invalid_argument("shoal::SizeGroups: " + complaint);
  }

  template <class List>
  Sizes read(const List& list) const {
    using Traits = detail::ArrayTraits<List>;
    static_assert(
        requires { requires Traits::rank == 1; },
        "shoal: sizes and offsets must be a rank-1 View or a std::vector");
    using Integer = std::remove_cvref_t<decltype(*Traits::data(list))>;
    static_assert(std::integral<Integer>, "shoal: sizes and offsets must be integers");
    Sizes values(Traits::template extent<0>(list));
    const Size stride = Traits::template stride<0>(list);
    const Kokkos::View<const Integer*, typename Traits::Space> span(
        Traits::data(list), values.empty() ? 0 : (values.size() - 1) * stride + 1);
    exec_.fence("shoal::SizeGroups");
    const auto host = Kokkos::create_mirror_view_and_copy(Kokkos::HostSpace{}, span);
    for (std::size_t b = 0; b < values.size(); ++b) {
      const Integer value = host(b * stride);
      if (std::cmp_less(value, 0) || std::cmp_greater(value, longest_span))
        reject("size or offset " + std::to_string(b) + " is " + std::to_string(value));
      values[b] = Size(value);
    }
    return values;
  }

  template <class Extent>
  Sizes extents(const Extent& extent) const {
    Sizes values;
    if constexpr (std::integral<Extent>) values.assign(order_.size(), Size(extent));
    else values = read(extent);
    return values;
  }

  Kokkos::View<const Size*, Space> upload(const Sizes& values) const {
    const Kokkos::View<Size*, Space> copy(
        Kokkos::view_alloc(exec_, Kokkos::WithoutInitializing, "shoal::SizeGroups"), values.size());
    Kokkos::deep_copy(exec_, copy,
                      Kokkos::View<const Size*, Kokkos::HostSpace>(values.data(), values.size()));
    exec_.fence("shoal::SizeGroups");
    return copy;
  }

  void require_length(const Sizes& list) const {
    if (list.size() == order_.size()) return;
    reject("a list has " + std::to_string(list.size()) + " entries, for " +
           std::to_string(order_.size()) + " matrices");
  }

  template <std::size_t N>
  void group(const std::array<Sizes, N>& lists) {
    order_.resize(lists[0].size());
    for (const Sizes& list : lists) require_length(list);
    std::map<std::array<Size, N>, Sizes> members;
    for (Size b = 0; b < count(); ++b) {
      std::array<Size, N> sizes{};
      for (std::size_t i = 0; i < N; ++i) sizes[i] = lists[i][b];
      members[sizes].push_back(b);
    }
    starts_ = decltype(starts_)("shoal::SizeGroups", std::max<std::size_t>(members.size(), 1) + 1);
    for (int g = 0; const auto& [sizes, matrices] : members) {
      std::copy(matrices.begin(), matrices.end(), order_.begin() + starts_(g));
      starts_(g + 1) = starts_(g) + Size(matrices.size());
      ++g;
    }
    device_order_ = upload(order_);
  }

  Sizes in_group_order(const Sizes& values) const {
    Sizes ordered(order_.size());
    for (std::size_t p = 0; p < order_.size(); ++p) ordered[p] = values[order_[p]];
    return ordered;
  }

  // The extent that all members of a group have.
  Size common_extent(const Sizes& extents, int group) const {
    const Size begin = starts_(group);
    const Size end = starts_(group + 1);
    const Size extent = begin == end ? 0 : extents[order_[begin]];
    if (extent < 0 || extent > INT_MAX) reject("an extent is " + std::to_string(extent));
    for (Size p = begin; p < end; ++p) {
      if (extents[order_[p]] == extent) continue;
      reject("matrices " + std::to_string(order_[begin]) + " and " + std::to_string(order_[p]) +
             " share a group but differ in an extent: give that list to the constructor too");
    }
    return extent;
  }

  static auto sorted_pieces(const Sizes& offsets, const Sizes& rows, const Sizes& cols) {
    const Kokkos::View<detail::Piece*, Kokkos::HostSpace> all("shoal::SizeGroups", offsets.size());
    Size count = 0;
    for (std::size_t b = 0; b < offsets.size(); ++b) {
      if (rows[b] * cols[b] > 0) all(count++) = {offsets[b], rows[b] * cols[b]};
    }
    std::sort(all.data(), all.data() + count, [](auto a, auto b) { return a.start < b.start; });
    return Kokkos::subview(all, std::pair(Size{0}, count));
  }

  template <int Rank, class... Given>
  MixedLayout<Space, Rank> layout(const Sizes& rows, const Sizes& cols, bool is_row_major,
                                  Given... given) const {
    if (!starts_.is_allocated()) reject("this one was made with no sizes");
    require_length(rows);
    require_length(cols);
    const int groups = starts_.extent_int(0) - 1;
    const Kokkos::View<detail::GroupShape*, Kokkos::HostSpace> shapes("shoal::SizeGroups", groups);
    for (int g = 0; g < groups; ++g) {
      const Size m = common_extent(rows, g);
      const Size n = common_extent(cols, g);
      shapes(g) = {m, n, is_row_major ? n : 1, is_row_major ? 1 : m};
    }

    constexpr bool is_packed = sizeof...(Given) == 0;
    Sizes offsets(std::move(given)...);
    // A list of offsets often ends with the total.
    if (is_packed || offsets.size() == order_.size() + 1) offsets.resize(order_.size());
    require_length(offsets);
    MixedLayout<Space, Rank> result;
    for (std::size_t b = 0; b < offsets.size(); ++b) {
      if (is_packed) offsets[b] = result.span_;
      result.span_ = std::max(result.span_, offsets[b] + rows[b] * cols[b]);
      if (result.span_ > longest_span) reject("the matrices are too large for any buffer");
    }

    Sizes first_rows(rows.size());
    std::exclusive_scan(rows.begin(), rows.end(), first_rows.begin(), Size{0});
    const auto pieces = sorted_pieces(offsets, rows, cols);
    const auto* end = pieces.data() + pieces.size();
    const auto overlap = [](auto a, auto b) { return a.start + a.length > b.start; };
    const bool do_overlap =
        std::adjacent_find<const detail::Piece*>(pieces.data(), end, overlap) != end;
    result.offsets_ = upload(offsets);
    result.tables_ = {{groups, starts_.data(), device_order_.data()},
                      starts_,
                      device_order_,
                      shapes,
                      upload(in_group_order(offsets)),
                      upload(in_group_order(first_rows)),
                      rows.empty() ? 0 : first_rows.back() + rows.back(),
                      rows == cols,
                      {pieces.data(), Size(pieces.size()), result.span_, do_overlap},
                      pieces};
    return result;
  }

  Exec exec_;
  Sizes order_;
  Kokkos::View<Size*, Kokkos::HostSpace> starts_;
  Kokkos::View<const Size*, Space> device_order_;
};

}  // namespace shoal
