// Where a batch call puts what each matrix's call returns: a status, a value, or several fields.
#pragma once

#include <shoal/routines/operand.hpp>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The user's rank-1 arrays, one for each field.
template <Kind K, class... Arrays>
struct ResultArrays {
  Tuple<Arrays*...> arrays;
};

inline constexpr ResultArrays<Kind::status> no_results{Tuple<>()};

template <class... Arrays>
ResultArrays<Kind::status, Arrays...> indices_into(Arrays&... arrays) {
  return {Tuple<Arrays*...>(&arrays...)};
}

template <class... Arrays>
ResultArrays<Kind::value, Arrays...> values_into(Arrays&... arrays) {
  return {Tuple<Arrays*...>(&arrays...)};
}

template <class T, class Step>
struct ResultColumn {
  static constexpr bool holds_indices = std::integral<T>;

  T* data;
  Step stride;
  Size count;

  template <int Width, class Value>
  SHOAL_INLINE void set(Size first, int matrices, const Value& value) const {
    static_assert(Complex<T> || !Complex<Value>, "shoal: a complex result needs a complex View");
    // All lanes are converted before any is stored, so that both steps can be vectorized.
    T lanes[Width];
    repeat<Width>([&](int i) { lanes[i] = as_element<T>(lane(value, i)); });
    if (step_of(stride) == 1 && matrices == Width)
      repeat<Width>([&](int i) { data[first + i] = lanes[i]; });
    else
      for_each(Range<>{0, matrices},
               [&](int i) { *matrix_at(data, stride, first + i) = lanes[i]; });
  }
};

template <class... Columns>
class Results {
 public:
  template <class... Ops>
  explicit Results(const Ops&... bound) : columns_({bound.ref.data, bound.step, bound.count}...) {}

  // The result has a lane for each of the matrices, or is the same for all.
  template <int Width, class Result>
  SHOAL_INLINE void set_lanes([[maybe_unused]] Size first, [[maybe_unused]] int matrices,
                              [[maybe_unused]] const Result& result) const {
    if constexpr (sizeof...(Columns) == 1)
      field<0>(columns_).template set<Width>(first, matrices, result);
    if constexpr (sizeof...(Columns) > 1)
      set_fields<Width>(first, matrices, result.fields(), std::index_sequence_for<Columns...>{});
  }

  Size count() const {
    return columns_.apply_on_host([](const auto&... column) {
      Size last = 0;
      ((last = column.count), ...);
      return last;
    });
  }

  bool all_have(Size wanted) const {
    return columns_.apply_on_host(
        [&](const auto&... column) { return ((column.count == wanted) && ...); });
  }

  std::string describe() const {
    constexpr bool is_info = sizeof...(Columns) == 1 && (Columns::holds_indices && ...);
    return columns_.apply_on_host([](const auto&... column) {
      return (std::string() + ... +
              ((is_info ? "; info has " : "; a result has ") + std::to_string(column.count)));
    });
  }

 private:
  template <int Width, class Fields, std::size_t... I>
  SHOAL_INLINE void set_fields(Size first, int matrices, const Fields& fields,
                               std::index_sequence<I...>) const {
    (field<I>(columns_).template set<Width>(first, matrices, field<I>(fields)), ...);
  }

  Tuple<Columns...> columns_;
};

template <class... Ops>
Results(const Ops&...) -> Results<ResultColumn<typename Ops::Element, decltype(Ops::step)>...>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
