// What the routines with more than one result return in a kernel.
#pragma once

#include <shoal/detail/element.hpp>
#include <shoal/detail/tuple.hpp>

namespace shoal {

template <class Index = int>
struct StatusAndRank {
  Index status;
  Index rank;

  SHOAL_INLINE constexpr auto fields() const { return detail::Tuple<Index, Index>(status, rank); }
};

/// The number sign exp(log). The sign has modulus one, or is zero.
template <class T>
struct SignAndLog {
  T sign;
  detail::RealOf<T> log;

  SHOAL_INLINE constexpr auto fields() const {
    return detail::Tuple<T, detail::RealOf<T>>(sign, log);
  }
};

/// The rotation [c s; -conj(s) c], which takes some (f, g) to (r, 0).
template <class T>
struct Rotation {
  detail::RealOf<T> c;
  T s;
  T r;

  SHOAL_INLINE constexpr auto fields() const {
    return detail::Tuple<detail::RealOf<T>, T, T>(c, s, r);
  }
};

}  // namespace shoal
