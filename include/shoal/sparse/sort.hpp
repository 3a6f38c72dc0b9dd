// Chooses the stable sort for a backend: CUB's on CUDA, rocPRIM's on HIP, and otherwise Shoal's
// own.
#pragma once

#include <shoal/batch/gpu_launch.hpp>
#include <shoal/sparse/radix_sort.hpp>

// CUB comes with the compiler, but rocPRIM is a package of its own.
#if defined(KOKKOS_ENABLE_CUDA)
#include <cub/device/device_radix_sort.cuh>
#define SHOAL_HAS_VENDOR_SORT
#elif defined(KOKKOS_ENABLE_HIP) && __has_include(<rocprim/device/device_radix_sort.hpp>)
#include <rocprim/device/device_radix_sort.hpp>
#define SHOAL_HAS_VENDOR_SORT
#endif

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

#if defined(SHOAL_HAS_VENDOR_SORT)

using Word = std::uint32_t;

// Words, and as many more that a sort works in. It leaves its result in either.
#if defined(KOKKOS_ENABLE_CUDA)
using WordBuffers = cub::DoubleBuffer<Word>;
inline Word* current(WordBuffers& buffers) { return buffers.Current(); }
auto sort_pairs(auto&&... arguments) { return cub::DeviceRadixSort::SortPairs(arguments...); }
#else
using WordBuffers = rocprim::double_buffer<Word>;
inline Word* current(WordBuffers& buffers) { return buffers.current(); }
auto sort_pairs(auto&&... arguments) { return rocprim::radix_sort_pairs(arguments...); }
#endif

// Sorts a permutation by one 32-bit word of the key at a time, and then gathers the entries. The
// words borrow the arrays of the result, which keeps the memory within twice the input.
template <class Order, class Exec, class Index, class Value>
BufferFor<SparseCall<Exec>, Index, Value> vendor_sorted(const SparseCall<Exec>& call,
                                                        const Entries<Index, Value>& from,
                                                        KeyBits bits) {
  const Size count = from.size();
  const Gpu gpu(call.exec);
  WordBuffers words;
  WordBuffers order;
  std::size_t work_bytes = 0;
  const auto sort_words = [&](void* work, int word_bits) {
    throw_if_failed(call.label, SHOAL_GPU_API(SetDevice)(gpu.device));
    throw_if_failed(call.label, sort_pairs(work, work_bytes, words, order, Word(count), 0,
                                           word_bits, gpu.stream));
  };
  sort_words(nullptr, 32);

  const Size pitch = divide_up(count, 64) * 64;
  BufferFor<SparseCall<Exec>, Index, Value> sorted(
      call, count, 2 * pitch * Size{sizeof(Word)} + Size(work_bytes));
  const auto to = sorted.entries;
  auto* rest = reinterpret_cast<Word*>(sorted.rest);
  words = WordBuffers(reinterpret_cast<Word*>(to.rows.data), reinterpret_cast<Word*>(to.cols.data));
  order = WordBuffers(rest, rest + pitch);

  // The last word is the full one, because its gather costs the same however few bits it brings.
  for (int first = 0; first < bits.total();) {
    const int word_bits = (bits.total() - first - 1) % 32 + 1;
    const Digit<Order> digit(bits, first, word_bits);
    Word* word = current(words);
    Word* source = current(order);
    call.for_all(
        count, KOKKOS_LAMBDA(Size e) {
          if (first == 0) source[e] = Word(e);
          word[e] = Word(digit(from, source[e]));
        });
    sort_words(rest + 2 * pitch, word_bits);
    first += word_bits;
  }
  const Word* source = current(order);
  call.for_all(count, KOKKOS_LAMBDA(Size e) { to.set(e, from, source[e]); });
  return sorted;
}

#endif

// Some keys must differ. Entries that are not const may be overwritten.
template <class Order, class Exec, class Entries>
auto sorted_copy(const SparseCall<Exec>& call, const Entries& from, KeyBits bits) {
#if defined(SHOAL_HAS_VENDOR_SORT)
  if constexpr (has_warps<Exec>) {
    if (from.size() <= INT_MAX) return vendor_sorted<Order>(call, from, bits);
  }
#endif
  return radix_sorted<Order>(call, from, bits);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
