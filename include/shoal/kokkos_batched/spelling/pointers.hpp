// KokkosBatched's internal entry points, which take sizes, pointers and strides.
#pragma once

#include <shoal/kokkos_batched/spelling/entrywise.hpp>
#include <shoal/kokkos_batched/spelling/lu.hpp>
#include <shoal/kokkos_batched/spelling/utv.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

struct CopyAt {
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, const T* x, int xs, T* y, int ys) {
    return run<Copy>(level, strided_vector(x, m, xs), strided_vector(y, m, ys));
  }
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, const T* A, int as0, int as1, T* B,
                               int bs0, int bs1) {
    return run<Copy>(level, strided_matrix(A, m, n, as0, as1), strided_matrix(B, m, n, bs0, bs1));
  }
};

struct SetIdentityAt {
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, T* A, int as0, int as1) {
    return run<SetIdentity>(level, strided_matrix(A, m, n, as0, as1));
  }
};

struct LUAt {
  template <class Level, class T, class Tiny>
  SHOAL_INLINE static int call(const Level& level, int m, int n, T* A, int as0, int as1,
                               const Tiny& tiny) {
    return run<LUNoPivot>(level, strided_matrix(A, m, n, as0, as1), tiny);
  }
};

struct GemmAt {
  template <class Level, class Number, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, int k, Number alpha, const T* A,
                               int as0, int as1, const T* B, int bs0, int bs1, Number beta, T* C,
                               int cs0, int cs1) {
    return run<detail::Gemm>(level, alpha, strided_matrix(A, m, k, as0, as1),
                             strided_matrix(B, k, n, bs0, bs1), beta,
                             strided_matrix(C, m, n, cs0, cs1));
  }
};

struct GemvAt {
  template <class Level, class Number, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, Number alpha, const T* A, int as0,
                               int as1, const T* x, int xs, Number beta, T* y, int ys) {
    return run<detail::Gemv>(level, alpha, strided_matrix(A, m, n, as0, as1),
                             strided_vector(x, n, xs), beta, strided_vector(y, m, ys));
  }
};

// Trsv and Trsm differ only in their arguments.
template <class Triangle>
struct SubstituteAt {
  template <class Level, class Number, class T>
  SHOAL_INLINE static int call(const Level& level, bool is_unit, int m, Number alpha, const T* A,
                               int as0, int as1, T* b, int bs) {
    return solve(level, is_unit, alpha, strided_matrix(A, m, m, as0, as1),
                 strided_vector(b, m, bs));
  }
  template <class Level, class Number, class T>
  SHOAL_INLINE static int call(const Level& level, bool is_unit, int m, int n, Number alpha,
                               const T* A, int as0, int as1, T* B, int bs0, int bs1) {
    return solve(level, is_unit, alpha, strided_matrix(A, m, m, as0, as1),
                 strided_matrix(B, m, n, bs0, bs1));
  }

 private:
  template <class Diagonal>
  using Solve = Trsm<Side::Left, Triangle, Trans::NoTranspose, Diagonal>;

  template <class Level, class... Arguments>
  SHOAL_INLINE static int solve(const Level& level, bool is_unit, const Arguments&... arguments) {
    return is_unit ? Solve<Diag::Unit>::call(level, arguments...)
                   : Solve<Diag::NonUnit>::call(level, arguments...);
  }
};

struct QRAt {
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, T* A, int as0, int as1, T* t,
                               int ts, T*) {
    return QR::call(level, strided_matrix(A, m, n, as0, as1), strided_vector(t, min(m, n), ts));
  }
};

// B is m x n, and there are k reflectors.
template <class Where, class Op>
struct ApplyQAt {
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, int k, const T* A, int as0,
                               int as1, const T* t, int ts, T* B, int bs0, int bs1, T*) {
    const int rows = std::same_as<Where, Side::Left> ? m : n;
    return ApplyQ<Where, Op>::call(level, strided_matrix(A, rows, k, as0, as1),
                                   strided_vector(t, k, ts), strided_matrix(B, m, n, bs0, bs1));
  }
};

struct FormQAt {
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int n, int k, const T* A, int as0,
                               int as1, const T* t, int ts, T* Q, int qs0, int qs1, T*,
                               bool = false) {
    return run<FormQ>(level, strided_matrix(A, m, k, as0, as1), strided_vector(t, k, ts),
                      strided_matrix(Q, m, n, qs0, qs1));
  }
  template <class Level, class T>
  SHOAL_INLINE static int call(const Level& level, int m, int k, const T* A, int as0, int as1,
                               const T* t, int ts, T* Q, int qs0, int qs1, T* w, bool = false) {
    return call(level, m, m, k, A, as0, as1, t, ts, Q, qs0, qs1, w);
  }
};

// These are not told how many rows there are.
template <class Way>
struct ApplyPivotAt {
  template <class Level, class Integer, class T>
  SHOAL_INLINE static int call(const Level& level, int n, int steps, const Integer* p, int ps, T* A,
                               int as0, int as1) {
    return Exchanges<Way, true>::call(level, strided_vector(p, steps, ps),
                                      strided_matrix(A, INT_MAX, n, as0, as1));
  }
  template <class Level, class Integer, class T>
  SHOAL_INLINE static int call(const Level& level, int steps, const Integer* p, int ps, T* x,
                               int xs) {
    return call(level, 1, steps, p, ps, x, xs, 0);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

// `head` is empty, or the template parameter that is the algorithm.
// NOLINTBEGIN(*-macro-parentheses)
#define SHOAL_INTERNALS(head, X, ...)                                                      \
  head using Serial##X = detail::drop_in::SerialFunctor<detail::drop_in::__VA_ARGS__>;     \
  head using Team##X = detail::drop_in::Functor<detail::drop_in::__VA_ARGS__, Mode::Team>; \
  head using TeamVector##X =                                                               \
      detail::drop_in::Functor<detail::drop_in::__VA_ARGS__, Mode::TeamVector>
// NOLINTEND(*-macro-parentheses)

SHOAL_INTERNALS(, CopyInternal, CopyAt);
SHOAL_INTERNALS(, SetIdentityInternal, SetIdentityAt);
SHOAL_INTERNALS(template <class>, LU_Internal, LUAt);
SHOAL_INTERNALS(template <class>, GemmInternal, GemmAt);
SHOAL_INTERNALS(template <class>, TrsvInternalLower, SubstituteAt<Uplo::Lower>);
SHOAL_INTERNALS(template <class>, TrsvInternalUpper, SubstituteAt<Uplo::Upper>);
SHOAL_INTERNALS(template <class>, TrsmInternalLeftLower, SubstituteAt<Uplo::Lower>);
SHOAL_INTERNALS(template <class>, TrsmInternalLeftUpper, SubstituteAt<Uplo::Upper>);
SHOAL_INTERNALS(, QR_Internal, QRAt);
SHOAL_INTERNALS(, QR_FormQ_Internal, FormQAt);
SHOAL_INTERNALS(, ApplyQ_LeftForwardInternal, ApplyQAt<Side::Left, Trans::NoTranspose>);
SHOAL_INTERNALS(, ApplyQ_LeftBackwardInternal, ApplyQAt<Side::Left, Trans::Transpose>);
SHOAL_INTERNALS(, ApplyQ_RightForwardInternal, ApplyQAt<Side::Right, Trans::NoTranspose>);
SHOAL_INTERNALS(, ApplyPivotVectorForwardInternal, ApplyPivotAt<Direct::Forward>);
SHOAL_INTERNALS(, ApplyPivotMatrixForwardInternal, ApplyPivotAt<Direct::Forward>);
SHOAL_INTERNALS(, ApplyPivotVectorBackwardInternal, ApplyPivotAt<Direct::Backward>);
SHOAL_INTERNALS(, ApplyPivotMatrixBackwardInternal, ApplyPivotAt<Direct::Backward>);
#undef SHOAL_INTERNALS

// Their names in later versions.
using SerialApplyQ_LeftNoTransForwardInternal = SerialApplyQ_LeftForwardInternal;
using SerialApplyQ_RightNoTransForwardInternal = SerialApplyQ_RightForwardInternal;

namespace Impl {
using kokkos_batched::SerialApplyQ_LeftNoTransForwardInternal;
using kokkos_batched::SerialApplyQ_RightNoTransForwardInternal;
using kokkos_batched::SerialQR_Internal;
}  // namespace Impl

}  // namespace shoal::kokkos_batched
