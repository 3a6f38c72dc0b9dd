// Chooses the stable sort for a backend: CUB's on CUDA, and otherwise Shoal's own.
#pragma once

#include <shoal/sparse/radix_sort.hpp>

#if defined(KOKKOS_ENABLE_CUDA)
#include <cub/device/device_radix_sort.cuh>
#endif

namespace shoal::detail {

#if defined(KOKKOS_ENABLE_CUDA)

// Sorts a permutation by one 32-bit word of the key at a time, and then gathers the entries. The
// words borrow the arrays of the result, which keeps the memory within twice the input.
template <class Order, class Index, class Value>
BufferFor<SparseCall<Kokkos::Cuda>, Index, Value> cub_sorted(const SparseCall<Kokkos::Cuda>& call,
                                                             const Entries<Index, Value>& from,
                                                             KeyBits bits) {
  using Word = std::uint32_t;
  const Size count = from.size();
  cub::DoubleBuffer<Word> words;
  cub::DoubleBuffer<Word> order;
  std::size_t work_bytes = 0;
  const auto sort_words = [&](void* work, int word_bits) {
    cudaError_t error = cudaSetDevice(call.exec.cuda_device());
    if (error == cudaSuccess) {
      error = cub::DeviceRadixSort::SortPairs(work, work_bytes, words, order, Word(count), 0,
                                              word_bits, call.exec.cuda_stream());
    }
    if (error != cudaSuccess)
      throw std::runtime_error(std::string(call.label) + ": " + cudaGetErrorString(error));
  };
  sort_words(nullptr, 32);

  const Size pitch = divide_up(count, 64) * 64;
  BufferFor<SparseCall<Kokkos::Cuda>, Index, Value> sorted(
      call, count, 2 * pitch * Size{sizeof(Word)} + Size(work_bytes));
  const auto to = sorted.entries;
  auto* rest = reinterpret_cast<Word*>(sorted.rest);
  words = {reinterpret_cast<Word*>(to.rows.data), reinterpret_cast<Word*>(to.cols.data)};
  order = {rest, rest + pitch};

  // The last word is the full one, because its gather costs the same however few bits it brings.
  for (int first = 0; first < bits.total();) {
    const int word_bits = (bits.total() - first - 1) % 32 + 1;
    const Digit<Order> digit(bits, first, word_bits);
    Word* word = words.Current();
    Word* source = order.Current();
    call.for_all(
        count, KOKKOS_LAMBDA(Size e) {
          if (first == 0) source[e] = Word(e);
          word[e] = Word(digit(from, source[e]));
        });
    sort_words(rest + 2 * pitch, word_bits);
    first += word_bits;
  }
  const Word* source = order.Current();
  call.for_all(count, KOKKOS_LAMBDA(Size e) { to.set(e, from, source[e]); });
  return sorted;
}

#endif

// Some keys must differ. Entries that are not const may be overwritten.
template <class Order, class Exec, class Entries>
auto sorted_copy(const SparseCall<Exec>& call, const Entries& from, KeyBits bits) {
#if defined(KOKKOS_ENABLE_CUDA)
  if constexpr (std::same_as<Exec, Kokkos::Cuda>) {
    if (from.size() <= INT_MAX) return cub_sorted<Order>(call, from, bits);
  }
#endif
  return radix_sorted<Order>(call, from, bits);
}

}  // namespace shoal::detail
