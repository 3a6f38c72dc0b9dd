// Turns the arguments of a batch call into operands.
#pragma once

#include <shoal/batch/mixed.hpp>
#include <shoal/batch/packed_batch.hpp>
#include <shoal/routines/bind.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Exec>
struct BindInBatch {
  int group = 0;  // Of a batch of mixed sizes

  template <class Role, class Batch>
  SHOAL_INLINE auto operator()(Role, Batch& batch) const {
    if constexpr (IsOneBased<Batch>) {
      return bind_one_based<Role>(*this, batch);
    } else if constexpr (IsMixedBatch<Batch>) {
      require_access<typename decltype(batch.buffer)::memory_space>();
      require_access<typename decltype(batch.layout.order)::memory_space>();
      auto members = batch.in_group(group);
      return bind_operand<Role, 1>(members);
    } else if constexpr (IsPackedBatch<Batch>) {
      // The count is of matrices, and the step is from group to group.
      auto operand = bind_array<Role>(batch.view());
      operand.count = batch.count();
      return operand;
    } else {
      auto operand = bind_array<Role>(batch);
      static_assert(!IsPack<typename decltype(operand)::Element>,
                    "shoal: a batch call takes the packed batch itself, not its View");
      return operand;
    }
  }

 private:
  template <class Space>
  SHOAL_INLINE static void require_access() {
    static_assert(Kokkos::SpaceAccessibility<Exec, Space>::accessible,
                  "shoal: the execution space cannot access the memory of this View or array");
  }

  template <class Role, class Array>
  SHOAL_INLINE static auto bind_array(Array& array) {
    using Traits = ArrayTraits<std::remove_const_t<Array>>;
    if constexpr (requires { typename Traits::Space; }) require_access<typename Traits::Space>();
    return bind_operand<Role, 1>(array);
  }
};

template <class Exec, Kind K, class... Arrays>
auto bind_results(const ResultArrays<K, Arrays...>& results) {
  return results.arrays.apply_on_host([](Arrays*... arrays) {
    constexpr Role<K, Use::write> role;
    return Tuple<decltype(BindInBatch<Exec>{}(role, *arrays))...>(
        BindInBatch<Exec>{}(role, *arrays)...);
  });
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
