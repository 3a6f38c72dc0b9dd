// The kernels that a user would write around a routine, the same for Shoal and for its peers.
#pragma once

#include <shoal/policy.hpp>

#include "problem.hpp"

namespace bench {

using Member = Kokkos::TeamPolicy<Exec>::member_type;

enum class Launch { serial, vector, team, team_vector };

// Order 0 means run-time extents.
template <class T, class L, int Order>
struct Operands {
  static constexpr int extent = Order > 0 ? Order : 1;
  using Matrices = Kokkos::View<std::conditional_t<Order == 0, T***, T* [extent][extent]>, L>;
  template <class U>
  using Vectors = Kokkos::View<std::conditional_t<Order == 0, U**, U* [extent]>, L>;

  Matrices A, B, C;
  Vectors<T> x;
  Vectors<int> piv;
  Vectors<shoal::detail::RealOf<T>> reals;
  Kokkos::View<T**, L> y;
  Kokkos::View<Kokkos::complex<shoal::detail::RealOf<T>>**, Kokkos::LayoutStride> values;

  explicit Operands(const Problem<T>& p)
      : A(p.template A<L>()),
        B(p.template B<L>()),
        C(p.template C<L>()),
        x(p.template x<L>()),
        piv(p.template piv<L>()),
        reals(p.template reals<L>()),
        y(p.template y<L>()),
        values(p.values()) {}
};

// One matrix's Views, under the names that a Problem gives the whole batch's.
template <class All>
struct OneOf {
  const All& all;
  int b;

  KOKKOS_INLINE_FUNCTION auto A() const {
    return Kokkos::subview(all.A, b, Kokkos::ALL, Kokkos::ALL);
  }
  KOKKOS_INLINE_FUNCTION auto B() const {
    return Kokkos::subview(all.B, b, Kokkos::ALL, Kokkos::ALL);
  }
  KOKKOS_INLINE_FUNCTION auto C() const {
    return Kokkos::subview(all.C, b, Kokkos::ALL, Kokkos::ALL);
  }
  KOKKOS_INLINE_FUNCTION auto x() const { return Kokkos::subview(all.x, b, Kokkos::ALL); }
  KOKKOS_INLINE_FUNCTION auto y() const { return Kokkos::subview(all.y, b, Kokkos::ALL); }
  KOKKOS_INLINE_FUNCTION auto piv() const { return Kokkos::subview(all.piv, b, Kokkos::ALL); }
  KOKKOS_INLINE_FUNCTION auto reals() const { return Kokkos::subview(all.reals, b, Kokkos::ALL); }
  KOKKOS_INLINE_FUNCTION auto values() const { return Kokkos::subview(all.values, b, Kokkos::ALL); }
  KOKKOS_INLINE_FUNCTION auto below() const {
    return Kokkos::subview(all.B, b, Kokkos::pair{1, all.A.extent_int(1)}, 0);
  }
  KOKKOS_INLINE_FUNCTION auto diagonal() const { return Kokkos::subview(all.A, b, Kokkos::ALL, 0); }
  KOKKOS_INLINE_FUNCTION auto above() const {
    return Kokkos::subview(all.C, b, Kokkos::pair{0, all.A.extent_int(1) - 1}, 0);
  }
};

// `Call` takes one matrix's Views, and the member if there is one. It returns the status.
template <class T, class Call, Launch How, class L, int Order>
struct UserKernel {
  Operands<T, L, Order> operands;
  Kokkos::View<int*> info;

  template <class... Team>
  KOKKOS_INLINE_FUNCTION int call(int b, const Team&... member) const {
    return Call{}(OneOf<Operands<T, L, Order>>{operands, b}, member...);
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
    const UserKernel kernel{Operands<T, L, Order>(p), p.info};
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
