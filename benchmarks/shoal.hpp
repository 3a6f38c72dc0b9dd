// Enters one of Shoal's routines at every level, from one spelling of its arguments.
#pragma once

#include <shoal/shoal.hpp>

#include "in_kernel.hpp"

namespace bench {
namespace {

// What is not a status is stored where the batch call puts it.
template <class Result, class One>
KOKKOS_INLINE_FUNCTION int status_of(const Result& result, [[maybe_unused]] const One& v) {
  if constexpr (std::is_integral_v<Result>) {
    return result;
  } else if constexpr (std::is_same_v<Result, shoal::StatusAndRank<>>) {
    return result.status;
  } else {
    v.x()(0) = result;
    v.reals()(0) = shoal::detail::real_part(result);
    return 0;
  }
}

template <class Spelled, class Routine>
struct Invoke {
  template <class One, class... Team>
  KOKKOS_INLINE_FUNCTION int operator()(const One& v, const Team&... member) const {
    return status_of(Spelled::template in_kernel<Routine>(v, member...), v);
  }
};

template <class Spelled, class Serial, class... Teams>
bool enter_levels(const std::string& routine) {
  enter(shoal_name, routine, "batch", {Layout::right, Layout::column, Layout::left},
        Spelled::on_batch);
  enter_kernel<Invoke<Spelled, Serial>, Launch::serial>(shoal_name, routine, "serial");
  if constexpr (sizeof...(Teams) > 0) {
    using All = std::tuple<Invoke<Spelled, Teams>...>;
    enter_kernel<std::tuple_element_t<0, All>, Launch::vector>(shoal_name, routine, "vector");
    enter_kernel<std::tuple_element_t<1, All>, Launch::team>(shoal_name, routine, "team");
    enter_kernel<std::tuple_element_t<2, All>, Launch::team_vector>(shoal_name, routine,
                                                                    "team_vector");
  }
  return true;
}

template <class Spelled, class Serial, int... Order>
bool enter_static_serial(const std::string& routine) {
  enter_static_kernels<Invoke<Spelled, Serial>, Launch::serial, Order...>(shoal_name, routine,
                                                                          "serial_static");
  return true;
}

template <class Vectors>
auto first_of_each(const Vectors& x) {
  return Kokkos::subview(x, Kokkos::ALL, 0);
}

}  // namespace
}  // namespace bench

#define SHOAL_LIST(...) __VA_ARGS__
#define SHOAL_THEN(...) __VA_OPT__(, ) __VA_ARGS__

// The arguments and the batch call's results are each in parentheses, and are taken from `v`.
#define SHOAL_SPELL(name, batch_call, arguments, results)                               \
  struct Spelled_##name {                                                               \
    template <class Routine, class One, class... Team>                                  \
    KOKKOS_INLINE_FUNCTION static auto in_kernel(const One& v, const Team&... member) { \
      return Routine::invoke(member..., SHOAL_LIST arguments);                          \
    }                                                                                   \
    static void on_batch(const Batch& v) {                                              \
      shoal::batch::batch_call(Exec{}, SHOAL_LIST arguments SHOAL_THEN results);        \
    }                                                                                   \
  }

#define SHOAL_ENTER(name, X, ...)                                              \
  SHOAL_SPELL(name, __VA_ARGS__);                                              \
  const bool entered_##name =                                                  \
      enter_levels<Spelled_##name, shoal::Serial##X, shoal::Vector##X<Member>, \
                   shoal::Team##X<Member>, shoal::TeamVector##X<Member>>(#name)

#define SHOAL_ENTER_STATIC(name, X, ...) \
  const bool entered_static_##name =     \
      enter_static_serial<Spelled_##name, shoal::Serial##X, __VA_ARGS__>(#name)
