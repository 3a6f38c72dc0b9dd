// The routines that reorder rows.
#pragma once

#include <shoal/algorithms/pivoting.hpp>
#include <shoal/execution/choice.hpp>
#include <shoal/routines/bind.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Tag>
SHOAL_INLINE constexpr Direction direction_of() {
  static_assert(count_of<Tag, Forward, Backward> == 1,
                "shoal: this routine does not take that option");
  return std::same_as<Tag, Forward> ? Direction::forward : Direction::backward;
}

template <Direction Way>
struct ExchangeRowsJob {
  static constexpr Form form = Form::streaming;
  static constexpr const char* routine = "ExchangeRows";
  static constexpr const char* names = "B piv";

  template <class Matrix, class Pivots>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& B, const Pivots& piv) {
    return piv.row_extent <= B.row_extent
               ? nullptr
               : "shoal::ExchangeRows: piv must not be longer than a column of B";
  }

  template <class Matrix, class Pivots>
  static Size useful_lanes(const Matrix& B, const Pivots&) {
    return B.col_extent;
  }

  template <class Executor, class Matrix, class Pivots>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& B,
                                        const Pivots& piv) const {
    replay_exchanges<Way>(exec, piv, resized(B, Size(B.row_extent), B.col_extent),
                          SHOAL_BAD_PIVOT("ExchangeRows"));
    return 0;
  }
};

struct ExchangeRows {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Pivots, class Matrix, class Way = Forward>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Pivots& piv, Matrix& B, Way = {}) {
    return make_task(ExchangeRowsJob<direction_of<Way>()>{}, bind(SolutionRole{}, B),
                     bind(PivotsRole<Use::read>{}, piv));
  }
};

template <Direction Way>
struct PermuteRowsJob {
  static constexpr Form form = Form::streaming;
  static constexpr const char* routine = "PermuteRows";
  static constexpr const char* names = "B A order";

  template <class Target, class Source, class Order>
  SHOAL_INLINE static constexpr const char* problem(const Target& B, const Source& A,
                                                    const Order& order) {
    check_elements(A, B);
    return same_shape(A, B) && agree(order.row_extent, B.row_extent)
               ? nullptr
               : "shoal::PermuteRows: A and B must have the same shape, with a row for each entry "
                 "of order";
  }

  template <class Executor, class Target, class Source, class Order>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Target& B, const Source& A,
                                        const Order& order) const {
    using T = typename Target::Element;
    exec.for_all_entries(B, [&](int i, int j) {
      const auto p = checked_index<T>(order(i), {0, B.rows().end},
                                      "shoal::PermuteRows: order(i) must lie in [0, n)");
      for_each_choice(p, B.rows(), [&](int r, const auto& chosen) {
        if constexpr (Way == Direction::forward) B(i, j) = select(chosen, A(r, j), B(i, j));
        else B(r, j) = select(chosen, A(i, j), B(r, j));
      });
    });
    return 0;
  }
};

struct PermuteRows {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Order, class Source, class Target, class Way = Forward>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Order& order, const Source& A,
                                          Target& B, Way = {}) {
    // Going backward, an order with repeats leaves some rows as they were.
    constexpr Use use = std::same_as<Way, Forward> ? Use::write : Use::update;
    return make_task(PermuteRowsJob<direction_of<Way>()>{}, bind(ArrayRole<use>{}, B),
                     bind(ArrayRole<Use::read>{}, A), bind(PivotsRole<Use::read>{}, order));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
