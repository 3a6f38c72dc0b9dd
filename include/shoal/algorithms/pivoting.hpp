// The ways in which LU readies the pivot of step k.
#pragma once

#include <shoal/algorithms/radial_shift.hpp>
#include <shoal/detail/part.hpp>
#include <shoal/detail/tuple.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// Exchanges the heaviest row into place, in the given columns of A and in B. With right-hand sides
// taken along, there may be no need for a record.
template <class... Pivots>
struct PartialPivoting {
  static constexpr bool exchanges_rows = true;

  Tuple<Pivots...> record;

  template <class Other>
  SHOAL_INLINE constexpr PartialPivoting<Other> recording_in(const Other& piv) const {
    return {Tuple<Other>(piv)};
  }

  template <class Executor, class Matrix, class Cols, class Carried>
  SHOAL_INLINE constexpr auto operator()(Executor& exec, const Matrix& A, Cols cols,
                                         const Carried& B, int k) const {
    const auto p = exec.heaviest_row(A.rows().from(k), [&](auto i) { return magnitude(A(i, k)); });
    const IndexOf<typename Matrix::Element> first_row(A.rows().begin);
    record.apply([&](const auto&... piv) { (exec.assign(piv(k), p - first_row), ...); });
    exec.exchange(k, p, A, cols, B);
    return p;
  }
};

template <class... Pivots>
SHOAL_INLINE constexpr PartialPivoting<Pivots...> partial_pivoting(const Pivots&... piv) {
  return {Tuple<Pivots...>(piv...)};
}

// No exchanges: the diagonal entry is the pivot, moved away from zero by `shift`.
template <class Scalar>
struct NoPivoting {
  static constexpr bool exchanges_rows = false;

  Scalar shift;

  template <class Pivots>
  SHOAL_INLINE constexpr NoPivoting recording_in(const Pivots&) const {
    return *this;
  }

  template <class Executor, class Matrix, class Cols, class Carried>
  SHOAL_INLINE constexpr void operator()(Executor& exec, const Matrix& A, Cols, const Carried&,
                                         int k) const {
    if (shift != 0) {
      const RealOf<typename Matrix::Element> distance(shift);
      exec.for_own_rows(A.rows().only(k),
                        [&](auto i) { A(i, k) = shifted_radially(A(i, k), distance); });
    }
    exec.sync();
  }
};

// A stored row number, which must lie in the range. `complaint` names the routine.
template <class T, class Stored>
SHOAL_INLINE constexpr IndexOf<T> checked_index(const Stored& index, Range<> allowed,
                                                const char* complaint) {
  if (any(index < Stored(allowed.begin) || Stored(allowed.end) <= index)) detail::stop(complaint);
  return IndexOf<T>(index);
}

#define SHOAL_BAD_PIVOT(routine) \
  "shoal::" routine              \
  ": piv(k) must lie in [k, n): pivots are zero-based, unless given as one_based(piv)"

// Repeats recorded exchanges on B, or undoes them by going backward.
template <Direction Way, class Executor, class Pivots, class Matrix>
SHOAL_INLINE constexpr void replay_exchanges(Executor exec, const Pivots& piv, const Matrix& B,
                                             const char* complaint) {
  using T = typename Matrix::Element;
  auto rows = B.rows();
  auto b = exec.distribute(B);
  for_each<Way>(rows.before(piv.rows().end), [&](int k) {
    const auto p = checked_index<T>(piv(k), {k - rows.begin, rows.size()}, complaint);
    exec.exchange(k, p + IndexOf<T>(rows.begin), b, B.cols());
  });
  exec.template collect<Part::all, Part::all>(b);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
