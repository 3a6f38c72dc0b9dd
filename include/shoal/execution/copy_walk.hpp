// One GPU thread's part of a copy between global and shared memory: a straight line through both.
#pragma once

#include <shoal/detail/matrix_ref.hpp>
#include <shoal/detail/part.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class T>
class CopyWalk {
 public:
  // `descent` is what a step adds to i - j. The steps are hidden from nvcc, which would otherwise
  // multiply them out again at each entry.
  SHOAL_INLINE CopyWalk(Size global_step, int shared_step, int descent)
      : global_bytes_(opaque(global_step * Size{sizeof(T)})),
        shared_bytes_(opaque(shared_step * int{sizeof(T)})),
        descent_(descent) {}

  // Calls visit(global entry, shared entry) at every `spacing`-th of the positions, if the entry
  // lies in the part. At the first one, i - j is `depth`.
  template <Part Where, class Global, class Visit>
  SHOAL_INLINE void go(Global* global, T* shared, int depth, Range<> positions, int spacing,
                       const Visit& visit) const {
    const auto step = [&] {
      if (in_part(Where, depth, 0)) visit(*global, *shared);
      global = bytes_after(global, global_bytes_);
      shared = bytes_after(shared, shared_bytes_);
      depth += descent_;
    };
    int position = positions.begin;
    SHOAL_NO_UNROLL
    for (; position + 3 * spacing < positions.end; position += 4 * spacing) {
      repeat<4>([&](int) { step(); });
    }
    SHOAL_NO_UNROLL
    for (; position < positions.end; position += spacing) step();
  }

 private:
  template <class U, class Offset>
  SHOAL_INLINE static U* bytes_after(U* address, Offset bytes) {
    using Byte = std::conditional_t<std::is_const_v<U>, const char, char>;
    return reinterpret_cast<U*>(reinterpret_cast<Byte*>(address) + bytes);
  }

  Size global_bytes_;
  int shared_bytes_;
  int descent_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
