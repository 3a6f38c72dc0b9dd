// The SVD and the general eigenproblem.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/eigen.hpp>
#include <shoal/routines/svd.hpp>

namespace shoal::kokkos_batched {

struct SVD_USV_Tag {};
struct SVD_S_Tag {};

}  // namespace shoal::kokkos_batched

namespace shoal::detail::drop_in {

// The work space, the tolerance and the limit of iterations guard against a stall that Shoal's
// iteration does not have.
struct SVD {
  template <class Level, class Matrix, class Left, class Values, class Right, class... Unused>
  SHOAL_INLINE static int call(const Level& level, kokkos_batched::SVD_USV_Tag, const Matrix& A,
                               const Left& U, const Values& s, const Right& Vt, const Unused&...) {
    return code(run<detail::SVD>(level, A, U, top_of(s, diagonal_length(ref_of(A))), Vt));
  }

  template <class Level, class Matrix, class Values, class... Unused>
  SHOAL_INLINE static int call(const Level& level, kokkos_batched::SVD_S_Tag, const Matrix& A,
                               const Values& s, const Unused&...) {
    return code(run<detail::SVD>(level, A, top_of(s, diagonal_length(ref_of(A)))));
  }

 private:
  SHOAL_INLINE static int code(int status) { return status == not_converged ? -1 : status; }
};

// For a real A, in LAPACK's format: a pair's two columns hold the real and the imaginary part of
// its first vector. UL or UR may be empty.
struct Eigendecomposition {
  template <class Matrix, class Values, class Vectors, class Work>
  SHOAL_INLINE static int call(SerialLevel, const Matrix& A, const Values& er, const Values& ei,
                               const Vectors& UL, const Vectors& UR, const Work& work) {
    return solve(general(ref_of(A)), general(ref_of<Kind::vector>(er)),
                 general(ref_of<Kind::vector>(ei)), general(ref_of(UL)), general(ref_of(UR)),
                 ref_of<Kind::vector>(work));
  }

  template <class Level, class... Arguments>
    requires(!std::same_as<Level, SerialLevel>)
  SHOAL_INLINE static int call(const Level& level, const Arguments&... arguments) {
    int status = 0;
    level.member.team_barrier();
    Kokkos::single(
        Kokkos::PerTeam(level.member), [&](int& own) { own = call(SerialLevel{}, arguments...); },
        status);
    level.member.team_barrier();
    return status;
  }

 private:
  template <class T, class Work>
  SHOAL_OUT_OF_LINE static int solve(MatrixRef<T> A, MatrixRef<T> er, MatrixRef<T> ei,
                                     MatrixRef<T> UL, MatrixRef<T> UR, Work work) {
    static_assert(std::floating_point<T>, "shoal: Eigendecomposition takes a real matrix");
    const Size n = A.row_extent;
    const auto is_wanted = [](const auto& U) { return U.row_extent * U.col_extent > 0; };
    if (!is_square(A) || er.row_extent != n || ei.row_extent != n ||
        (is_wanted(UL) && !same_shape(UL, A)) || (is_wanted(UR) && !same_shape(UR, A)) ||
        work.row_extent < 2 * n * (n + 1) || (n > 0 && work.row_stride != 1)) {
      detail::stop(
          "shoal::Eigendecomposition: A, UL and UR must be n x n, er and ei of length n, and W 2 n "
          "(n + 1) contiguous entries");
    }
    auto w = general(strided_vector(seen_as<LooseComplex<T>>(work.data), n));
    auto V = general(column_major(w.data + n, n, n));
    const auto for_entries = [](const auto& U, const auto& visit) {
      Serial{}.for_all_entries(U, visit);
    };
    const auto store = [&](const auto& U) {
      for_entries(U,
                  [&](int i, int j) { U(i, j) = ei(j) < 0 ? V(i, j - 1).imag() : V(i, j).real(); });
    };

    const int status = solve_general_eigen(
        A, w, V, [&] { for_entries(UL, [&](int i, int j) { UL(i, j) = V(i, j).real(); }); });
    for_each(w.rows(), [&](int k) {
      er(k) = w(k).real();
      ei(k) = w(k).imag();
    });
    store(UR);
    if (status == 0 && is_wanted(UL)) {
      for_entries(UL, [&](int i, int j) { V(i, j) = LooseComplex<T>(UL(i, j)); });
      left_eigenvectors_from_schur(A, V, w);
    }
    store(UL);
    return status;
  }
};

}  // namespace shoal::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_PLAIN_FUNCTORS(SVD, SVD);
SHOAL_PLAIN_FUNCTORS(Eigendecomposition, Eigendecomposition);

}  // namespace shoal::kokkos_batched
