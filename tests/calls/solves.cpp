// Each variant of the LU, Cholesky and triangular routines, spelled as a user would spell it. Part
// p takes every SHOAL_PARTS-th one.
#include "../harness/kernel.hpp"
#include "../harness/variants.hpp"

namespace harness {
namespace {

template <int Index>
struct Calls {
  static constexpr Routine routine = variants[Index].routine;

  static constexpr bool has_teams = true;
  static constexpr int m = std::max(variants[Index].rows, 1);
  static constexpr int n = std::max(variants[Index].cols, 1);

  using Matrix = std::conditional_t<variants[Index].rows == 0, T**, T[m][n]>;
  using Solution = std::conditional_t<variants[Index].vector, T*, T**>;
  using Half =
      std::conditional_t<variants[Index].triangle == Triangle::lower, shoal::Lower, shoal::Upper>;
  using Side = std::conditional_t<variants[Index].on_right, shoal::Right, shoal::Left>;
  using Unit = std::conditional_t<variants[Index].diagonal == Diagonal::unit, shoal::UnitDiagonal,
                                  shoal::NonUnitDiagonal>;

  // An input, with const elements and the variant's adapter.
  template <class View>
  KOKKOS_INLINE_FUNCTION static auto input(const View& view) {
    const typename View::const_type A = view;
    constexpr Op op = variants[Index].op;
    if constexpr (op == Op::transpose) return shoal::transposed(A);
    else if constexpr (op == Op::adjoint) return shoal::adjoint(A);
    else return A;
  }

  static void describe(const Description& v) {
    v.out<Matrix>(0, takes_factors(routine));
    v.out<int*>(1, takes_factors(routine));
    v.out<Solution>(2);
  }

  template <Level L, class... Team>
  KOKKOS_INLINE_FUNCTION static int in_kernel(const OneMatrix& v, const Team&... member) {
    [[maybe_unused]] const auto A = v.out<Matrix>(0);
    [[maybe_unused]] const auto piv = v.out<int*>(1);
    [[maybe_unused]] const auto B = v.out<Solution>(2);
    [[maybe_unused]] const double tiny =
        v.alpha<double>() * (v.arrays.numbers.alpha_per_matrix ? v.index + 1 : 1);
    using enum Routine;
    if constexpr (routine == add_radial) {
      return SHOAL_AT_LEVEL(AddRadial)::invoke(member..., tiny, A);
    } else if constexpr (routine == lu) {
      return SHOAL_AT_LEVEL(LU)::invoke(member..., A, piv);
    } else if constexpr (routine == lu_no_pivot) {
      return SHOAL_AT_LEVEL(LUNoPivot)::invoke(member..., A, tiny);
    } else if constexpr (routine == solve_lu && variants[Index].pivots) {
      return SHOAL_AT_LEVEL(SolveLU)::invoke(member..., input(A), piv, B);
    } else if constexpr (routine == solve_lu) {
      return SHOAL_AT_LEVEL(SolveLU)::invoke(member..., input(A), B);
    } else if constexpr (routine == solve) {
      return SHOAL_AT_LEVEL(Solve)::invoke(member..., A, B);
    } else if constexpr (routine == cholesky) {
      return SHOAL_AT_LEVEL(Cholesky)::invoke(member..., A, Half{});
    } else if constexpr (routine == solve_cholesky) {
      return SHOAL_AT_LEVEL(SolveCholesky)::invoke(member..., input(A), B, Half{});
    } else if constexpr (routine == solve_spd) {
      return SHOAL_AT_LEVEL(SolveSPD)::invoke(member..., A, B, Half{});
    } else {
      return SHOAL_AT_LEVEL(SolveTriangular)::invoke(member..., input(A), B, Unit{}, Half{},
                                                     Side{});
    }
  }

  static void on_batch(const WholeBatch& v) {
    const auto info = v.result<int>(0);
    const auto call_with = [&](const auto& A, const auto& piv, const auto& tiny) {
      on_batch(A, piv, v.out<Solution>(2), info, tiny);
    };
    const auto tiny = v.alpha<double>();
    if constexpr (takes_factors(routine)) {
      if (v.arrays.numbers.shared != 0)
        return call_with(v.shared<Matrix>(0), v.shared<int*>(1), tiny);
    }
    if constexpr (routine == Routine::add_radial) {
      if (v.arrays.numbers.alpha_per_matrix) {
        const Kokkos::View<double*> each("tiny", info.size());
        const auto host = Kokkos::create_mirror_view(each);
        for (int b = 0; b < info.extent_int(0); ++b) host(b) = (b + 1) * tiny;
        Kokkos::deep_copy(each, host);
        return call_with(v.out<Matrix>(0), v.out<int*>(1), each);
      }
    }
    call_with(v.out<Matrix>(0), v.out<int*>(1), tiny);
  }

  template <class Matrices, class Pivots, class Solutions, class Info, class Tiny>
  static void on_batch(const Matrices& A, const Pivots& piv, const Solutions& B, const Info& info,
                       const Tiny& tiny) {
    namespace batch = shoal::batch;
    using enum Routine;
    const Exec exec;
    if constexpr (routine == add_radial || routine == solve_lu || routine == solve_cholesky) {
      Kokkos::parallel_for(info.extent(0), Clear<Info>{info});
    }
    if constexpr (routine == add_radial) batch::add_radial(exec, tiny, A);
    if constexpr (routine == lu) batch::lu(exec, A, piv, info);
    if constexpr (routine == lu_no_pivot) {
      if (tiny == 0) batch::lu_no_pivot(exec, A, info);
      else batch::lu_no_pivot(exec, A, tiny, info);
    }
    if constexpr (routine == solve_lu && variants[Index].pivots)
      batch::solve_lu(exec, input(A), piv, B);
    if constexpr (routine == solve_lu && !variants[Index].pivots)
      batch::solve_lu(exec, input(A), B);
    if constexpr (routine == solve) batch::solve(exec, A, B, info);
    if constexpr (routine == cholesky) batch::cholesky(exec, A, info, Half{});
    if constexpr (routine == solve_cholesky) batch::solve_cholesky(exec, input(A), B, Half{});
    if constexpr (routine == solve_spd) batch::solve_spd(exec, A, B, info, Half{});
    if constexpr (routine == solve_triangular) {
      batch::solve_triangular(exec, input(A), B, info, Side{}, Half{}, Unit{});
    }
  }

  template <class Info>
  struct Clear {
    Info info;
    KOKKOS_FUNCTION void operator()(int b) const { info(b) = 0; }
  };
};

template <int Index = SHOAL_PART>
bool enter_variants() {
  if constexpr (Index < static_cast<int>(std::size(variants))) {
    enter<Calls<Index>, int>(name_of(variants[Index]));
    enter_variants<Index + SHOAL_PARTS>();
  }
  return true;
}

const bool entered = enter_variants();

}  // namespace
}  // namespace harness
