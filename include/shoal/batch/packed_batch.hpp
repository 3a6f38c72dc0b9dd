// The container behind PackedMatrices, PackedVectors and PackedPivots.
#pragma once

#include <shoal/batch/tuning.hpp>
#include <shoal/batch/work.hpp>
#include <shoal/detail/pack.hpp>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// `Plain` is T, or int for the pivots of matrices of T.
template <class T, class Plain, class Space>
struct Packing {
  static constexpr int width = 1;
  using Element = Plain;
  using Layout = std::conditional_t<std::same_as<Space, Kokkos::HostSpace>, Kokkos::LayoutRight,
                                    Kokkos::LayoutLeft>;
};

// In a build for a GPU, every kernel is compiled for it too, and it has no packs.
#if !defined(SHOAL_HAS_GPU)
template <class T, class Plain>
struct Packing<T, Plain, Kokkos::HostSpace> {
  static constexpr int width = simd::width<RealOf<T>>;
  using Element = std::conditional_t<std::same_as<T, Plain>, PackOf<T>, IndexOf<PackOf<T>>>;
  using Layout = Kokkos::LayoutStride;
};
#endif

template <class T, class Plain, int Rank, class Space>
class PackedBatch {
  static_assert(SupportedElement<T> && IsBuiltIn<T>,
                "shoal: elements must be float, double or Kokkos::complex of either");
  using Choice = Packing<T, Plain, typename Space::memory_space>;

 public:
  static constexpr int width = Choice::width;
  using value_type = typename Choice::Element;
  using plain_type = Plain;
  using view_type = Kokkos::View<std::conditional_t<Rank == 1, value_type**, value_type***>,
                                 typename Choice::Layout, Space>;

  PackedBatch() = default;

  template <std::integral... Extents>
    requires(sizeof...(Extents) == Rank)
  PackedBatch(const std::string& label, Size count, Extents... extents) : count_(count) {
    if (count < 0 || (std::cmp_less(extents, 0) || ...)) {
      throw std::invalid_argument("shoal: the packed batch " + label + " has a negative extent");
    }
    view_ = view_type(label, layout(groups(), Size(extents)...));
  }

  SHOAL_INLINE Size count() const { return count_; }
  SHOAL_INLINE Size groups() const { return divide_up(count_, width); }
  SHOAL_INLINE const view_type& view() const { return view_; }

  // How many of a group's lanes hold a matrix of the batch.
  SHOAL_INLINE int lanes(Size group) const { return int(min<Size>(width, count_ - group * width)); }

  SHOAL_INLINE auto group(Size index) const {
    if constexpr (Rank == 1) return Kokkos::subview(view_, index, Kokkos::ALL);
    else return Kokkos::subview(view_, index, Kokkos::ALL, Kokkos::ALL);
  }

 private:
  static typename Choice::Layout layout(Size groups, Size rows, Size cols = 1) {
    if constexpr (!std::same_as<typename Choice::Layout, Kokkos::LayoutStride>) {
      return Rank == 1 ? typename Choice::Layout(groups, rows)
                       : typename Choice::Layout(groups, rows, cols);
    } else {
      const Size pitch = packed_pitch(cols);
      return Rank == 1 ? Kokkos::LayoutStride(groups, rows, rows, 1)
                       : Kokkos::LayoutStride(groups, rows * pitch, rows, pitch, cols, 1);
    }
  }

  view_type view_;
  Size count_ = 0;
};

template <class Batch>
concept IsPackedBatch = requires { typename Batch::plain_type; };

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
