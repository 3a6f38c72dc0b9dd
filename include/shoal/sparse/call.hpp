// What a sparse call does all through: bind Views, run loops under its name, and reject input.
#pragma once

#include <Kokkos_Core.hpp>
#include <shoal/detail/matrix_ref.hpp>
#include <sstream>
#include <stdexcept>
#include <string>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A rank-1 View of any layout.
template <class T>
struct List {
  T* data;
  Size size;
  Size stride = 1;

  SHOAL_INLINE T& operator[](Size index) const { return data[index * stride]; }
  SHOAL_INLINE List<const T> as_input() const { return {data, size, stride}; }
  SHOAL_INLINE List part(Size first, Size count) const {
    return {data + first * stride, count, stride};
  }
};

// Whether 0 <= index < extent, for a signed or an unsigned index.
template <class Index>
SHOAL_INLINE bool is_below(Index index, Size extent) {
  return static_cast<std::uint64_t>(index) < static_cast<std::uint64_t>(extent);
}

template <class Exec>
struct SparseCall {
  static_assert(Kokkos::is_execution_space_v<Exec>,
                "shoal: the first argument of a sparse call must be an execution space instance");
  using Space = typename Exec::memory_space;
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;

  const char* label;
  const Exec& exec;

  template <class View>
  static auto list(const View& view) {
    static_assert(
        requires { requires Kokkos::is_view_v<View> && View::rank() == 1; },
        "shoal: the arrays of a sparse matrix must be rank-1 Views");
    static_assert(Kokkos::SpaceAccessibility<Exec, typename View::memory_space>::accessible,
                  "shoal: the execution space cannot access the memory of this View");
    return List<typename View::value_type>{view.data(), Size(view.extent(0)), Size(view.stride(0))};
  }

  template <class View>
  static auto indices(const View& view) {
    static_assert(std::integral<typename View::value_type> && sizeof(*view.data()) >= 4,
                  "shoal: sparse indices and offsets must be integers of 32 or 64 bits");
    return list(view);
  }

  template <class T>
  Kokkos::View<T*, Space> allocate(Size count) const {
    return Kokkos::View<T*, Space>(
        Kokkos::view_alloc(exec, Kokkos::WithoutInitializing, std::string(label)), count);
  }

  template <class Body>
  void for_all(Size count, const Body& body) const {
    Kokkos::parallel_for(label, Policy(exec, 0, count), body);
  }

  // For a few long tasks, which a host backend must not deal out in runs.
  template <class Body>
  void for_tasks(Size count, const Body& body) const {
    Kokkos::parallel_for(label, Policy(exec, 0, count, Kokkos::ChunkSize(1)), body);
  }

  template <class Body, class Result>
  void reduce(Size count, const Body& body, Result&& result) const {
    Kokkos::parallel_reduce(label, Policy(exec, 0, count), body, result);
  }

  template <class Body>
  void scan(Size count, const Body& body) const {
    Kokkos::parallel_scan(label, Policy(exec, 0, count), body);
  }

  template <class T>
  auto on_host(const List<T>& list, Size index) const {
    std::remove_const_t<T> value{};
    Kokkos::deep_copy(exec, value, Kokkos::View<const T, Space>(list.data + index * list.stride));
    exec.fence(label);
    return value;
  }

  template <class... Words>
  void require(bool condition, const Words&... complaint) const {
    if (!condition) reject(complaint...);
  }

  template <class... Words>
  [[noreturn]] void reject(const Words&... complaint) const {
    std::ostringstream message;
    ((message << label << ": ") << ... << complaint);
    throw std::invalid_argument(message.str());
  }
};

template <class Exec>
SparseCall(const char*, const Exec&) -> SparseCall<Exec>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
