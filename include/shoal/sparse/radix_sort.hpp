// A stable radix sort for any backend. Kokkos's own sorts are not stable.
#pragma once

#include <algorithm>
#include <bit>
#include <shoal/detail/stack.hpp>
#include <shoal/sparse/entries.hpp>
#include <shoal/sparse/keys.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A host thread's counts for a digit of this many bits stay in its first cache.
inline constexpr int host_digit_bits = 11;
inline constexpr int device_digit_bits = 6;
// Buckets of about two to this many entries stay in a thread's second cache.
inline constexpr int bucket_size_bits = 14;

// The lowest `count` bits are shared evenly among the passes.
template <class Order>
Digit<Order> digit_of_pass(KeyBits bits, int count, int pass, int passes) {
  const int first = count * pass / passes;
  return {bits, first, count * (pass + 1) / passes - first};
}

template <class Digit, class Source>
SHOAL_INLINE void count_digits(Digit digit, Source from, Size* counts) {
  for (Size d = 0; d < digit.values(); ++d) counts[d] = 0;
  for (Size e = 0; e < from.size(); ++e) ++counts[digit(from, e)];
}

template <class Digit, class Source, class Target>
// NOLINTNEXTLINE(*-non-const-parameter): the places advance
SHOAL_INLINE void deal_by_digit(Digit digit, Source from, Size* places, Target to) {
  for (Size e = 0; e < from.size(); ++e) to.set(places[digit(from, e)]++, from, e);
}

// Sorts by one digit, with the entries cut into a chunk for each task.
template <class Call, class Order, class Source>
class ParallelPass {
 public:
  ParallelPass(const Call& call, Digit<Order> digit, const Source& from)
      : digit_(digit),
        from_(from),
        tasks_(std::clamp<Size>(from.size() / (16 * digit.values()), 1, call.exec.concurrency())),
        places_(call.template allocate<Size>(tasks_ * digit.values())) {
    find_places(call);
  }

  Size tasks() const { return tasks_; }

  // On the host: where the entries with this digit end, once they have been dealt.
  Size end_of_bucket(Size digit) const { return places(tasks_ - 1)[digit]; }

  // On the host, before they are dealt.
  Size largest_bucket() const {
    Size largest = from_.size() - places_[digit_.values() - 1];
    for (Size d = 1; d < digit_.values(); ++d) largest = max(largest, places_[d] - places_[d - 1]);
    return largest;
  }

  template <class Target>
  void deal(const Call& call, const Target& to) const {
    call.for_tasks(
        tasks_,
        KOKKOS_CLASS_LAMBDA(Size task) { deal_by_digit(digit_, chunk(task), places(task), to); });
  }

  // Public, as nvcc demands of a function that holds a device lambda.
  void find_places(const Call& call) const {
    call.for_tasks(
        tasks_,
        KOKKOS_CLASS_LAMBDA(Size task) { count_digits(digit_, chunk(task), places(task)); });
    call.scan(
        tasks_ * digit_.values(), KOKKOS_CLASS_LAMBDA(Size index, Size & before, bool is_final) {
          Size& place = places(index % tasks_)[index / tasks_];
          const Size count = place;
          if (is_final) place = before;
          before += count;
        });
  }

 private:
  KOKKOS_FUNCTION Size* places(Size task) const { return places_.data() + task * digit_.values(); }

  KOKKOS_FUNCTION Source chunk(Size task) const {
    const Size first = from_.size() * task / tasks_;
    return from_.part(first, from_.size() * (task + 1) / tasks_ - first);
  }

  Digit<Order> digit_;
  Source from_;
  Size tasks_;
  Kokkos::View<Size*, typename Call::Space> places_;
};

// One host thread sorts by the lowest `count` bits.
template <class Order, class Entries>
__attribute__((noinline)) void sort_bucket(Entries bucket, Entries spare, KeyBits bits, int count) {
  if (bucket.size() < 2 || count == 0) return;
  const int widest = min(int(std::bit_width(std::size_t(bucket.size()))), host_digit_bits);
  const int passes = int(divide_up(count, widest));
  Size places[1 << host_digit_bits];
  for (int pass = 0; pass < passes; ++pass) {
    const auto digit = digit_of_pass<Order>(bits, count, pass, passes);
    count_digits(digit, bucket.as_input(), places);
    Size before = 0;
    for (Size d = 0; d < digit.values(); ++d) before += std::exchange(places[d], before);
    deal_by_digit(digit, bucket.as_input(), places, spare);
    std::swap(bucket, spare);
  }
  if (passes % 2 == 1) {
    for (Size e = 0; e < bucket.size(); ++e) spare.set(e, bucket, e);
  }
}

// Calls use(entries) with room for that many. An input that may be overwritten serves, once it has
// been read.
template <class Call, class Index, class Value, class Use>
void with_spare(const Call& call, const Entries<Index, Value>& input, Size count, const Use& use) {
  if constexpr (std::is_const_v<Value>) use(BufferFor<Call, Index, Value>(call, count).entries);
  else use(input);
}

// On the host: one pass through memory by the highest digit, and the rest in cache. Returns false,
// having moved nothing, if a bucket is too large for one thread's share.
template <class Order, class Call, class Source, class Target>
bool sort_in_buckets(const Call& call, const Source& from, const Target& to, KeyBits bits) {
  const auto width = [](Size x) { return int(std::bit_width(std::size_t(x))); };
  const int wanted = max(width(to.size()) - bucket_size_bits, width(call.exec.concurrency()) + 2);
  const int top = std::min({wanted, host_digit_bits, bits.total()});
  const Digit<Order> digit(bits, bits.total() - top, top);
  const ParallelPass pass(call, digit, from.as_input());
  call.exec.fence(call.label);
  const Size largest = pass.largest_bucket();
  if (largest * pass.tasks() > to.size()) return false;

  with_spare(call, from, largest * pass.tasks(), [&](const Target& spare) {
    pass.deal(call, to);
    call.for_tasks(pass.tasks(), [=](Size task) {
      require_stack((sizeof(Size) << host_digit_bits) + page_bytes);
      for (Size d = 0; d < digit.values(); ++d) {
        const Size first = d == 0 ? 0 : pass.end_of_bucket(d - 1);
        const Size size = pass.end_of_bucket(d) - first;
        if ((first + size / 2) * pass.tasks() / to.size() != task) continue;
        sort_bucket<Order>(to.part(first, size), spare.part(task * largest, size), bits,
                           bits.total() - top);
      }
    });
  });
  return true;
}

// From the lowest digit to the highest, with every pass shared by all threads.
template <class Order, class Call, class Source, class Target>
void sort_in_passes(const Call& call, const Source& from, const Target& to, KeyBits bits,
                    int digit_bits) {
  // An odd number, so that the first goes to the target as the last does.
  const int passes = int(divide_up(bits.total(), digit_bits)) | 1;
  with_spare(call, from, to.size(), [&](const Target& spare) {
    auto source = from.as_input();
    for (int pass = 0; pass < passes; ++pass) {
      const auto digit = digit_of_pass<Order>(bits, bits.total(), pass, passes);
      const Target target = pass % 2 == 0 ? to : spare.part(0, to.size());
      ParallelPass(call, digit, source).deal(call, target);
      source = target.as_input();
    }
  });
}

// Entries that are not const may be overwritten.
template <class Order, class Call, class Index, class Value>
auto radix_sorted(const Call& call, const Entries<Index, Value>& from, KeyBits bits) {
  BufferFor<Call, Index, Value> sorted(call, from.size());
  if constexpr (std::same_as<typename Call::Space, Kokkos::HostSpace>) {
    if (!sort_in_buckets<Order>(call, from, sorted.entries, bits))
      sort_in_passes<Order>(call, from, sorted.entries, bits, host_digit_bits);
  } else {
    sort_in_passes<Order>(call, from, sorted.entries, bits, device_digit_bits);
  }
  return sorted;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
