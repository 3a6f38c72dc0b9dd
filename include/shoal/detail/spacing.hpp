// The way from one matrix of a batch to the others: a step in entries, or a list.
#pragma once

#include <cstdint>
#include <shoal/detail/matrix_ref.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Matrix b lies entries[b] * unit bytes from an origin. A list of pointers is one with a null
// origin and a unit of one.
struct Listed {
  const Size* entries;
  Size unit;

  SHOAL_INLINE std::uintptr_t operator[](Size index) const {
    const auto* entry = reinterpret_cast<const AnyEntry*>(entries + index);
#if defined(__CUDA_ARCH__)
    // No kernel changes the list, so its loads need not wait for the stores between them.
    return __ldg(entry) * unit;
#else
    return *entry * unit;
#endif
  }

 private:
  using AnyEntry __attribute__((may_alias)) = std::uintptr_t;
};

// The start of a matrix. `first` is that of matrix 0, or the origin of a list.
template <class T>
SHOAL_INLINE constexpr T* matrix_at(T* first, Size step, Size index) {
  return first + index * step;
}

template <class T>
SHOAL_INLINE T* matrix_at(T* first, Listed list, Size index) {
  // NOLINTNEXTLINE(*-no-int-to-ptr)
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(first) + list[index]);
}

// Also for the origin of a list, which may be null.
template <class T>
SHOAL_INLINE T* advanced(T* first, Size entries) {
  // NOLINTNEXTLINE(*-no-int-to-ptr)
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(first) + entries * Size{sizeof(T)});
}

// The spacing of the matrices from `index` on.
SHOAL_INLINE constexpr Size spacing_from(Size step, Size) { return step; }
SHOAL_INLINE Listed spacing_from(Listed list, Size index) {
  return {list.entries + index, list.unit};
}

// The counterpart of an entry of matrix 0.
template <class T>
SHOAL_INLINE constexpr T* in_later_matrix(T* entry, Size step, int index) {
  return entry + index * step;
}

template <class T>
SHOAL_INLINE T* in_later_matrix(T* entry, Listed list, int index) {
  // NOLINTNEXTLINE(*-no-int-to-ptr)
  return reinterpret_cast<T*>(reinterpret_cast<std::uintptr_t>(entry) - list[0] + list[index]);
}

// A list has no step.
SHOAL_INLINE constexpr Size step_of(Size step) { return step; }
SHOAL_INLINE constexpr Size step_of(Listed) { return 0; }

// A batch that is not a View.
template <class Ref, class Step>
struct BatchRef {
  Ref first;
  Step step;
  Size count;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
