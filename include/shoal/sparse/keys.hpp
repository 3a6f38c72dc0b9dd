// The orders in which entries are sorted, as unsigned keys of up to 128 bits.
#pragma once

#include <Kokkos_BitManipulation.hpp>
#include <cstdint>
#include <shoal/detail/matrix_ref.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

struct Key {
  std::uint64_t high;
  std::uint64_t low;

  SHOAL_INLINE bool operator<(const Key& other) const {
    return high < other.high || (high == other.high && low < other.low);
  }
};

struct ByPosition {
  template <class Entries>
  SHOAL_INLINE static Key key(const Entries& entries, Size e) {
    return {std::uint64_t(entries.rows[e]), std::uint64_t(entries.cols[e])};
  }
};

struct ByWeight {
  template <class Entries>
  SHOAL_INLINE static Key key(const Entries& entries, Size e) {
    return {0, rank(entries.values[e])};
  }

 private:
  // Both zeros are equal, and every NaN comes after infinity.
  template <class Weight>
  SHOAL_INLINE static std::uint64_t rank(Weight weight) {
    using Bits = std::conditional_t<sizeof(Weight) <= 4, std::uint32_t, std::uint64_t>;
    constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
    if constexpr (std::integral<Weight>) {
      return Bits(weight) ^ (std::is_signed_v<Weight> ? sign : 0);
    } else {
      const auto bits = Kokkos::bit_cast<Bits>(weight);
      const Bits size = bits & ~sign;
      if (size > Bits{infinity_bits<Weight>}) return Bits(~Bits{0});
      return bits == size ? sign + size : sign - size;
    }
  }
};

// How many of the lowest bits of each half differ between the entries. A sort looks at only those,
// as if they were one number.
struct KeyBits {
  int high;
  int low;

  SHOAL_INLINE int total() const { return high + low; }
};

// Up to 32 consecutive bits of that number.
template <class Order>
class Digit {
 public:
  SHOAL_INLINE Digit(KeyBits bits, int first, int count)
      : from_low_(max(0, min(count, bits.low - first))),
        low_shift_(min(first, 63)),
        high_shift_(min(max(first - bits.low, 0), 63)),
        mask_((std::uint64_t{1} << count) - 1) {}

  SHOAL_INLINE Size values() const { return Size(mask_) + 1; }

  template <class Entries>
  SHOAL_INLINE Size operator()(const Entries& entries, Size e) const {
    const Key key = Order::key(entries, e);
    const std::uint64_t low = key.low >> low_shift_ & ((std::uint64_t{1} << from_low_) - 1);
    return Size((low | key.high >> high_shift_ << from_low_) & mask_);
  }

 private:
  int from_low_;
  int low_shift_;
  int high_shift_;
  std::uint64_t mask_;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
