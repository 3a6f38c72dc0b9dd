// Long sums. The error of one chain of additions grows with its length, because like terms round
// alike. So a long sum is cut into pieces, and their totals are added with Kahan's compensation.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/detail/range.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

inline constexpr int longest_chain = 256;
inline constexpr int piece_length = 64;

template <class Indices>
inline constexpr bool may_be_long =
    Indices::capacity == unbounded || Indices::capacity > longest_chain;

template <class Indices, class Visit>
SHOAL_INLINE constexpr void for_each_piece(Indices indices, int length, const Visit& visit) {
  SHOAL_NO_UNROLL
  for (int first = indices.begin; first < indices.end;) {
    const Range<> piece{first, first + min(length, indices.end - first)};
    visit(piece);
    first = piece.end;
  }
}

// Moves `rest` into `total`, but for what the total has no digits for.
template <class T>
SHOAL_INLINE constexpr void carry(T& total, T& rest) {
  const T old_total = total;
  total = plus(total, rest);
  rest = minus(rest, minus(total, old_total));
}

template <class T>
class CompensatedSum {
 public:
  SHOAL_INLINE constexpr void add(const T& term) {
    rest_ = plus(rest_, term);
    carry(total_, rest_);
    rest_ = select(is_finite(total_), rest_, T{});
  }

  SHOAL_INLINE constexpr T value() const { return total_; }

 private:
  T total_{};
  T rest_{};
};

// sum_of(some indices) adds up their terms, in the given number of chains.
template <int Chains = 1, class Indices, class SumOf>
SHOAL_INLINE constexpr auto sum_over(Indices indices, const SumOf& sum_of) {
  if constexpr (may_be_long<Indices>) {
    if (indices.size() > Chains * longest_chain) [[unlikely]] {
      CompensatedSum<decltype(sum_of(indices))> sum;
      for_each_piece(indices, Chains * piece_length,
                     [&](Range<> piece) { sum.add(sum_of(piece)); });
      return sum.value();
    }
  }
  return sum_of(indices);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
