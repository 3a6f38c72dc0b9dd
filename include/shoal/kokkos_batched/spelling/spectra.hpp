// The SVD and the general eigenproblem.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/eigen.hpp>
#include <shoal/routines/svd.hpp>

namespace shoal::kokkos_batched {

struct SVD_USV_Tag {};
struct SVD_S_Tag {};

}  // namespace shoal::kokkos_batched

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

struct SVD {
  template <class Level, class Matrix, class Left, class Values, class Right, class... Unused>
  SHOAL_INLINE static int call(const Level& level, kokkos_batched::SVD_USV_Tag, const Matrix& A,
                               const Left& U, const Values& s, const Right& Vt,
                               const Unused&... unused) {
    ignore(unused...);
    auto a = ref_of(A);
    return code(run<detail::SVD>(level, a, leading(ref_of(U), a.row_extent, a.row_extent),
                                 top_of(s, diagonal_length(a)),
                                 leading(ref_of(Vt), a.col_extent, a.col_extent)));
  }

  template <class Level, class Matrix, class Values, class... Unused>
  SHOAL_INLINE static int call(const Level& level, kokkos_batched::SVD_S_Tag, const Matrix& A,
                               const Values& s, const Unused&... unused) {
    ignore(unused...);
    return code(run<detail::SVD>(level, A, top_of(s, diagonal_length(ref_of(A)))));
  }

 private:
  // The tolerance and the limit of iterations guard against a stall that Shoal's iteration does not
  // have.
  SHOAL_INLINE static void ignore() {}
  template <class Work, class... Limits>
  SHOAL_INLINE static auto ignore(const Work& work, const Limits&...) {
    ignore_work_space(work);
    static_assert(sizeof...(Limits) <= 2 && !(IsArray<Limits> || ...),
                  "shoal: only a tolerance and a limit of iterations can follow the work space");
  }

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
    auto original = general(column_major(work.data + 2 * n, n, n));
    auto spare = general(column_major(original.data + n * n, n, n));
    const auto wanted = [&](const auto& U) {
      return is_wanted(U) ? U : resized(U, Size{0}, Size{0});
    };
    const int status = decompose(A, w, wanted(UL), wanted(UR), original, spare);
    poison_if_failed(Serial{}, w, status);
    poison_if_failed(Serial{}, UL, status);
    poison_if_failed(Serial{}, UR, status);
    for_each(w.rows(), [&](int k) {
      er(k) = w(k).real();
      ei(k) = w(k).imag();
    });
    return status;
  }

  template <class Matrix, class Values>
  SHOAL_INLINE static int decompose(const Matrix& A, const Values& w, const Matrix& UL,
                                    const Matrix& UR, const Matrix& original, const Matrix& spare) {
    if (!is_finite(largest_part_in(Serial{}, A))) return input_not_finite;
    const bool has_left = UL.row_extent > 0;
    const bool has_right = UR.row_extent > 0;
    const Matrix Z = has_right ? UR : UL;
    copy_entries(original, A);
    start_as_identity(Z);
    BalancedSchurForm form(A, w, Z);
    if (!form.reduce(w)) return not_converged;

    if (has_left) {
      copy_entries(spare, A);
      invert_row_scales(UL, Z);
      // In reverse order, the transpose is a Schur form too. That order conjugates each pair, as
      // left vectors need.
      const Noise noise = form.noise();
      const int n = A.rows().end;
      multiply_by_schur_vectors(transpose(upside_down(transpose(UL))), reversed(transpose(spare)),
                                Noise{{n - noise.rows.end, n - noise.rows.begin}, noise.level});
    }
    if (has_right) multiply_by_schur_vectors(UR, A, form.noise());

    const auto finish = [&](const Matrix& U, const Matrix& given, const auto& values) {
      normalize_vectors(values, U);
      if (!form.may_spoil_vectors()) return true;
      copy_entries(A, given);
      return mend_real_vectors(A, values, U, spare);
    };
    const bool has_converged =
        (!has_right || finish(UR, original, w)) &&
        (!has_left || finish(UL, transpose(original), conjugate_if<true>(w)));
    return has_converged ? 0 : not_converged;
  }

  // The rows of an orthogonal matrix have been scaled by powers of two. Left vectors take the
  // reciprocals.
  template <class Matrix>
  SHOAL_INLINE static void invert_row_scales(const Matrix& left, const Matrix& right) {
    using T = typename Matrix::Element;
    for_each(right.rows(), [&](int i) {
      const T length =
          max(column_two_norm(transpose(right), right.cols(), i), T(1) / farthest_scale<T>);
      T inverse = 1;
      while (inverse * length > T(1.5)) inverse /= 2;
      while (inverse * length < T(0.75)) inverse *= 2;
      for_each(right.cols(), [&](int j) { left(i, j) = right(i, j) * inverse * inverse; });
    });
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_PLAIN_FUNCTORS(SVD, SVD);
SHOAL_PLAIN_FUNCTORS(Eigendecomposition, Eigendecomposition);

}  // namespace shoal::kokkos_batched
