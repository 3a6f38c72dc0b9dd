// The kernels that a user would write around a routine, the same for Shoal and for its peers.
#pragma once

#include <shoal/policy.hpp>

#include "problem.hpp"

namespace bench {

using Member = Kokkos::TeamPolicy<Exec>::member_type;

enum class Launch { serial, vector, team, team_vector };

// `Call` takes (A, piv, x), after the member if there is one. Order 0 means run-time extents.
template <class T, class Call, Launch How, class L, int Order>
struct UserKernel {
  static constexpr int extent = Order > 0 ? Order : 1;

  std::conditional_t<Order == 0, Kokkos::View<T***, L>, Kokkos::View<T* [extent][extent], L>> A;
  Kokkos::View<int**, L> piv;
  Kokkos::View<T**, L> x;
  Kokkos::View<int*> info;

  template <class... Team>
  KOKKOS_INLINE_FUNCTION int call(int b, const Team&... member) const {
    using Kokkos::ALL;
    return Call{}(member..., Kokkos::subview(A, b, ALL, ALL), Kokkos::subview(piv, b, ALL),
                  Kokkos::subview(x, b, ALL));
  }

  KOKKOS_INLINE_FUNCTION void operator()(int b) const
    requires(How == Launch::serial)
  {
    info(b) = call(b);
  }

  KOKKOS_INLINE_FUNCTION void operator()(const Member& member) const
    requires(How != Launch::serial)
  {
    int b = member.league_rank();
    if (How == Launch::vector) b = b * member.team_size() + member.team_rank();
    if (b < info.extent_int(0)) info(b) = call(b, member);
  }

  static void launch(const Problem<T>& p) {
    const UserKernel kernel{p.template A<L>(), p.template piv<L>(), p.template x<L>(), p.info};
    const Exec exec;
    if constexpr (How == Launch::serial) {
      Kokkos::parallel_for(Kokkos::RangePolicy<Exec>(0, p.count), kernel);
    } else if constexpr (How == Launch::vector) {
      Kokkos::parallel_for(shoal::vector_policy(exec, p.count, p.n), kernel);
    } else if constexpr (How == Launch::team) {
      Kokkos::parallel_for(shoal::team_policy(exec, p.count, p.n), kernel);
    } else {
      Kokkos::parallel_for(shoal::team_vector_policy(exec, p.count, p.n), kernel);
    }
  }
};

// One thread for each matrix is at its best in the backend's default layout, and a team on
// contiguous matrices.
template <class Call, Launch How, int Order = 0>
static void enter_kernel(const std::string& name, const std::string& routine,
                         const std::string& level) {
  constexpr bool is_left = How == Launch::serial && !on_host;
  using L = std::conditional_t<is_left, Kokkos::LayoutLeft, Kokkos::LayoutRight>;
  enter(name, routine, level, {is_left ? Layout::left : Layout::right},
        UserKernel<Element, Call, How, L, Order>::launch,
        Order > 0 ? std::vector{Order} : std::vector<int>{});
}

template <class Call, Launch How, int... Order>
static void enter_static_kernels(const std::string& name, const std::string& routine,
                                 const std::string& level) {
  (enter_kernel<Call, How, Order>(name, routine, level), ...);
}

}  // namespace bench
