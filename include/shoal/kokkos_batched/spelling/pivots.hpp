// Row exchanges, in KokkosBatched's two numberings.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/permutations.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// Unlike LU's pivots, these may name an earlier row. Relative ones count from the row of the step.
template <class Way, bool Relative>
struct Exchanges {
  template <class Job>
  struct Replay : Job {
    template <class Executor, class Matrix, class Pivots>
    SHOAL_INLINE int operator()(const Executor& exec, const Matrix& B, const Pivots& piv) const {
      auto rows = resized(B, Size(B.row_extent), B.col_extent);
      for_each<direction_of<typename Way::Option>()>(piv.rows(), [&](int k) {
        const int p = checked_index<int>(
            Size(piv(k)) + (Relative ? k : 0), rows.rows(),
            "shoal::Laswp or ApplyPivot: a pivot names no row. Those of Getrf and Laswp count from "
            "row 0, and those of ApplyPivot from their own row");
        exec.exchange(k, p, rows, rows.cols());
      });
      return 0;
    }
  };

  template <class Level, class Pivots, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Pivots& piv, const Matrix& A) {
    return run<Wrapped<ExchangeRows, Replay>>(level, piv, A);
  }
};

template <class Where, class Way>
struct ApplyPivot {
  template <class Level, class Pivots, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Pivots& piv, const Matrix& A) {
    auto rows =
        as_if_on_left<std::same_as<Where, Side::Right>>(bind_operand<SolutionRole, 0>(A)).ref;
    if constexpr (std::integral<Pivots>) return call(level, strided_vector(&piv, 1), A);
    else return Exchanges<Way, true>::call(level, top_of<Kind::pivots>(piv, rows.row_extent), rows);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Laswp, (class Way), Exchanges<Way, false>);
SHOAL_FUNCTORS(ApplyPivot, (class Where, class Way), ApplyPivot<Where, Way>);

}  // namespace shoal::kokkos_batched
