// Runs a few lines of a KokkosBatched program in one team.
#pragma once

#include <KokkosBatched_Util.hpp>

#include "harness/shared_matrix.hpp"

namespace drop_in {

using namespace harness;
using namespace reference;
using namespace KokkosBatched;
using reference::nan;
using Plain = Trans::NoTranspose;
using Any = Algo::Level3::Unblocked;

struct Operands {
  Shared<double**> A{}, B{}, U{}, V{};
  Shared<double*> x{}, y{}, t{};
  Shared<double*> w{"work", 200};
  Shared<int*> p{};
  Shared<int*> results{"results", 2};

  int rank() const { return results(1); }
};

// The statements see the Operands, `member` and `rank`, and return a status.
#define CALL(Name, ...)                                                                         \
  struct Name : Operands {                                                                      \
    KOKKOS_FUNCTION int body([[maybe_unused]] const Member& member,                             \
                             [[maybe_unused]] int& rank) const {                                \
      __VA_ARGS__;                                                                              \
    }                                                                                           \
    KOKKOS_FUNCTION void operator()(const Member& member) const {                               \
      int rank = -1;                                                                            \
      const int status = body(member, rank);                                                    \
      Kokkos::single(Kokkos::PerTeam(member), [&] { results(0) = status, results(1) = rank; }); \
    }                                                                                           \
  }

template <class Call>
int in_team(const Operands& operands) {
  Kokkos::parallel_for(teams(1, 4), Call{operands});
  Kokkos::fence();
  return operands.results(0);
}

template <class Call>
int alone(const Operands& operands) {
  Kokkos::parallel_for(Kokkos::TeamPolicy<Exec>(1, 1), Call{operands});
  Kokkos::fence();
  return operands.results(0);
}

}  // namespace drop_in
