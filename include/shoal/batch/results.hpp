// Where a batch call puts what each matrix's call returns: a status, a value, or several fields.
#pragma once

#include <shoal/routines/operand.hpp>
#include <string>

namespace shoal::detail {

// The user's rank-1 Views, one for each field.
template <Kind K, class... Views>
struct ResultViews {
  Tuple<Views...> views;
};

inline constexpr ResultViews<Kind::status> no_results{Tuple<>()};

template <class... Views>
ResultViews<Kind::status, Views...> indices_into(const Views&... views) {
  return {Tuple<Views...>(views...)};
}

template <class... Views>
ResultViews<Kind::value, Views...> values_into(const Views&... views) {
  return {Tuple<Views...>(views...)};
}

template <class T>
struct ResultColumn {
  T* data;
  Size stride;
  Size count;

  template <class Value>
  SHOAL_INLINE void set(Size b, const Value& value) const {
    static_assert(Complex<T> || !Complex<Value>, "shoal: a complex result needs a complex View");
    data[b * stride] = static_cast<T>(value);
  }
};

template <class... T>
class Results {
 public:
  template <class... Ops>
  explicit Results(const Ops&... bound) : columns_({bound.ref.data, bound.step, bound.count}...) {}

  template <class Result>
  SHOAL_INLINE void set([[maybe_unused]] Size b, [[maybe_unused]] const Result& result, [[maybe_unused]] int own_lane) const {
    if constexpr (sizeof...(T) == 1) set_fields(b, own_lane, Tuple<Result>(result), std::index_sequence<0>{});
    if constexpr (sizeof...(T) > 1) set_fields(b, own_lane, result.fields(), std::index_sequence_for<T...>{});
  }

  Size count() const {
    return columns_.apply_on_host([](const auto&... column) {
      Size last = 0;
      ((last = column.count), ...);
      return last;
    });
  }

  bool all_have(Size wanted) const {
    return columns_.apply_on_host([&](const auto&... column) { return ((column.count == wanted) && ...); });
  }

  std::string describe() const {
    constexpr bool is_info = sizeof...(T) == 1 && (std::integral<T> && ...);
    return columns_.apply_on_host([](const auto&... column) {
      return (std::string() + ... + ((is_info ? "; info has " : "; a result has ") + std::to_string(column.count)));
    });
  }

 private:
  template <class Fields, std::size_t... I>
  SHOAL_INLINE void set_fields(Size b, int own_lane, const Fields& fields, std::index_sequence<I...>) const {
    (field<I>(columns_).set(b, lane(field<I>(fields), own_lane)), ...);
  }

  Tuple<ResultColumn<T>...> columns_;
};

}  // namespace shoal::detail
