// Large buffers on a CPU thread's stack. A frame that is larger than the guard page could reach
// past it into someone else's memory, so the pages are touched in order first.
#pragma once

#include <cstddef>
#include <shoal/detail/compiler.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

inline constexpr std::ptrdiff_t page_bytes = 4096;

// Faults at the guard page, unless the caller's callees can take this much.
__attribute__((noinline, no_sanitize("address"))) inline void require_stack(
    [[maybe_unused]] std::ptrdiff_t bytes) {
#if !defined(SHOAL_GPU_PASS)
  // The compiler adds a little to each step.
  constexpr std::ptrdiff_t step = page_bytes - 64;
  for (; bytes > 0; bytes -= step) *static_cast<volatile char*>(__builtin_alloca(step)) = 0;
#endif
}

#if !defined(SHOAL_GPU_PASS)

// Calls body(a buffer that is aligned to a cache line). Its own frames may take `frames` more.
template <class Body>
__attribute__((noinline)) void with_stack_buffer(std::ptrdiff_t bytes, std::ptrdiff_t frames,
                                                 const Body& body) {
  require_stack(bytes + frames);
  body(static_cast<char*>(__builtin_alloca_with_align(bytes + 1, 8 * 64)));
}

#endif

// As out_of_line, for a body that has arrays of this size.
template <std::ptrdiff_t Bytes, class Body>
SHOAL_INLINE constexpr auto with_large_frame(const Body& body) {
#if !defined(SHOAL_GPU_PASS)
  if constexpr (Bytes > page_bytes / 2) {
    if (!in_constant_expression()) require_stack(Bytes + page_bytes / 2);
  }
#endif
  return out_of_line(body);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
