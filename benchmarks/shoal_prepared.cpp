// Shoal's batch calls with static extents on a GPU, and on packed batches on a CPU.
#include <shoal/shoal.hpp>

#include "problem.hpp"

namespace bench {
namespace {

namespace batch = shoal::batch;

// Calls enter(routine, call), where call takes (A, piv, x, info).
template <class Enter>
void for_routines(const Enter& enter) {
  enter("lu", [](auto& A, auto& piv, auto&, auto& info) { batch::lu(Exec{}, A, piv, info); });
  enter("lu_no_pivot",
        [](auto& A, auto&, auto&, auto& info) { batch::lu_no_pivot(Exec{}, A, info); });
  enter("cholesky", [](auto& A, auto&, auto&, auto& info) { batch::cholesky(Exec{}, A, info); });
  enter("solve", [](auto& A, auto&, auto& x, auto& info) { batch::solve(Exec{}, A, x, info); });
}

template <int N>
void enter_static() {
  for_routines([](const std::string& routine, auto call) {
    const auto prepare = [call](Batch& p) {
      const Kokkos::View<Element* [N][N], Kokkos::LayoutStride> A = p.A();
      return Timed{[call, A, piv = p.piv(), x = p.x(), &p] { call(A, piv, x, p.info); }};
    };
    enter_prepared(shoal_name, routine, "batch_static", {Layout::right, Layout::left}, prepare,
                   {N});
  });
}

template <int... N>
void enter_static_orders() {
  (enter_static<N>(), ...);
}

template <class T>
void enter_packed() {
  for_routines([](const std::string& routine, auto call) {
    enter_prepared(shoal_name, routine, "packed", {Layout::right}, [call](Problem<T>& p) {
      const shoal::PackedMatrices<T> A("A", p.count, p.n, p.n);
      const shoal::PackedPivots<T> piv("piv", p.count, p.n);
      const shoal::PackedVectors<T> x("x", p.count, p.n);
      return Timed{[=, &p] { call(A, piv, x, p.info); },
                   [=, &p] {
                     batch::pack(Exec{}, p.A(), A);
                     batch::pack(Exec{}, p.x(), x);
                   },
                   [=, &p] {
                     batch::unpack(Exec{}, A, p.A());
                     batch::unpack(Exec{}, piv, p.piv());
                     batch::unpack(Exec{}, x, p.x());
                   }};
    });
  });
}

// A CPU ignores static extents in a batch call, and a GPU's packed batch is LayoutLeft.
template <bool OnHost>
bool enter_for_backend() {
  if constexpr (OnHost) enter_packed<Element>();
  else enter_static_orders<SHOAL_VECTOR_ORDERS>();
  return true;
}

const bool entered = enter_for_backend<on_host>();

}  // namespace
}  // namespace bench
