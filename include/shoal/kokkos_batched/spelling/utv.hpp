// Column-pivoted QR and UTV. In KokkosBatched's form, A P = U T V, where T is upper triangular and
// V the identity if the columns of A are independent, and otherwise T is lower triangular.
#pragma once

#include <shoal/kokkos_batched/spelling/pivots.hpp>
#include <shoal/kokkos_batched/spelling/products.hpp>
#include <shoal/kokkos_batched/spelling/qr.hpp>
#include <shoal/kokkos_batched/spelling/triangular.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// Records relative pivots. The status is 1 if A is not finite.
struct RankRevealingQR {
  static constexpr Form form = Form::in_place;
  static constexpr const char* routine = "QR_WithColumnPivoting or UTV";
  static constexpr const char* names = "A t p";

  bool stops_exchanging;  // Once the rank is known

  template <class Binder, class Matrix, class Taus, class Pivots>
  SHOAL_INLINE static auto task(Binder bind, Matrix& A, Taus& tau, Pivots& piv, bool stops) {
    auto a = bind(MatrixRole<Use::update>{}, A);
    return make_task(RankRevealingQR{stops}, a, bind_new_tau(bind, tau, a),
                     cut_to(bind(PivotsRole<Use::write>{}, piv), a.ref.col_extent));
  }

  template <class Matrix, class Taus, class Pivots>
  SHOAL_INLINE static const char* problem(const Matrix& A, const Taus& tau, const Pivots& piv) {
    check_elements(A, tau);
    return min<Size>(tau.row_extent, piv.row_extent) >= diagonal_length(A)
               ? nullptr
               : "shoal::QR_WithColumnPivoting or UTV: t, p and w need min(rows, columns) entries";
  }

  template <class Executor, class Matrix, class Taus, class Pivots>
  SHOAL_INLINE StatusAndRank<> operator()(const Executor& exec, const Matrix& A, const Taus& tau,
                                          const Pivots& piv) const {
    using Real = RealOf<typename Matrix::Element>;
    StatusAndRank<> result{0, diagonal_indices(A).end};
    Real negligible(0);
    exec.for_all(piv.rows(), [&](int k) { piv(k) = 0; });
    factor_pivoted_qr(exec, A, tau, [&](int k, int heaviest) {
      const Real length = column_two_norm(A, A.rows().from(k), heaviest);
      exec.sync();
      if (k == 0) negligible = Real(10 * ulp<ScalarOf<Real>>) * length;
      if (!is_finite(length)) result.status = 1;
      if (result.status == 0 && length <= negligible) result.rank = min(result.rank, k);
      const int p = stops_exchanging && result.rank <= k ? k : heaviest;
      exec.assign(piv(k), p - k);
      return p;
    });
    store_reciprocals(exec, A, tau);
    return result;
  }
};

struct PivotedQR {
  template <class Level, class Matrix, class Taus, class Pivots, class Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Taus& tau,
                               const Pivots& piv, const Work& work, int& rank) {
    ignore_work_space(work);
    const bool stops = rank == -1;
    const auto result = run_at_level<RankRevealingQR>(level, A, tau, piv, stops);
    rank = result.rank;
    return result.status;
  }
};

template <class Job>
struct BelowDiagonal : Job {
  template <class Executor, class Matrix>
  SHOAL_INLINE int operator()(const Executor& exec, const Matrix& A) const {
    exec.for_all_entries(A, [&](int i, int j) {
      if (i > j) A(i, j) = as_element<typename Matrix::Element>(this->number);
    });
    return 0;
  }
};

struct UTV {
  template <class Level, class Matrix, class Pivots, class Left, class Right, class Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Pivots& piv,
                               const Left& U, const Right& V, const Work& tau, int& matrix_rank) {
    auto a = with_plain_strides(ref_of(A));
    int rank = -1;
    const int status = PivotedQR::call(level, a, tau, piv, tau, rank);
    matrix_rank = rank;
    const auto form_q = [&](const auto& factors, const auto& Q) {
      if (Q.col_extent < rank) detail::stop("shoal::UTV: U or V is too small for the rank");
      run<FormQ>(level, factors, top_of(tau, Size{rank}),
                 with_plain_strides(leading(Q, factors.row_extent, Size{rank})));
    };
    form_q(a, ref_of(U));
    if (rank < a.col_extent) {
      auto R = resized(a, Size{rank}, a.col_extent);
      run<Wrapped<Fill, BelowDiagonal>>(level, 0, R);
      QR::call(level, transpose(R), tau);
      form_q(transpose(R), transpose(ref_of(V)));
    }
    return status;
  }
};

struct SolveUTV {
  template <class Level, class Left, class Matrix, class Right, class Pivots, class Target,
            class Source, class Work>
  SHOAL_INLINE static int call(const Level& level, Size rank, const Left& U, const Matrix& T,
                               const Right& V, const Pivots& piv, const Target& X, const Source& B,
                               const Work& work) {
    using Plain = Trans::NoTranspose;
    using Adjoint = Trans::ConjTranspose;
    const Size m = ref_of(T).row_extent;
    const Size n = ref_of(T).col_extent;
    auto b = matrix_of(B);
    auto x = general(leading(matrix_of(X), n, b.col_extent));
    auto w = ref_of<Kind::vector>(work);
    // X may be B.
    const bool is_direct = rank == n && x.data != b.data;
    if (rank < 0 || rank > min(m, n) || x.row_extent < n || x.col_extent < b.col_extent ||
        (!is_direct && w.row_extent < rank * x.col_extent)) {
      detail::stop(
          "shoal::SolveUTV: X needs a row for each column of T, and w the rank times the columns "
          "of B");
    }
    auto y = either(is_direct, x, general(carved(w, 0, rank, x.col_extent)));
    Gemm<Adjoint, Plain>::call(level, 1, top_of<Kind::matrix>(U, m), b, 0, y);
    int status = 0;
    if (rank < n) {
      status = Trsm<Side::Left, Uplo::Lower, Plain, Diag::NonUnit>::call(level, 1, T, y);
      Gemm<Adjoint, Plain>::call(level, 1, top_of<Kind::matrix>(V, rank), y, 0, x);
    } else {
      status = Trsm<Side::Left, Uplo::Upper, Plain, Diag::NonUnit>::call(level, 1, T, y);
      if (!is_direct) run<Copy>(level, y, x);
    }
    ApplyPivot<Side::Left, Direct::Backward>::call(level, piv, x);
    return status;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_TEAM_FUNCTORS(QR_WithColumnPivoting, (class Algorithm), PivotedQR);
SHOAL_TEAM_FUNCTORS(UTV, (class Algorithm), UTV);
SHOAL_TEAM_FUNCTORS(SolveUTV, (class Algorithm), SolveUTV);

}  // namespace shoal::kokkos_batched
