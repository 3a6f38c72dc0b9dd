// QR. KokkosBatched stores the reciprocal of LAPACK's tau, so none of its reflectors can be the
// identity.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/qr.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

// The identity gives way to the reflector that negates its row.
template <class Executor, class Matrix, class Taus>
SHOAL_INLINE void store_reciprocals(const Executor& exec, const Matrix& A, const Taus& tau) {
  using T = typename Matrix::Element;
  exec.sync();
  exec.for_all(tau.rows(), [&](int k) {
    const auto is_identity = is_zero(tau(k));
    if (any(is_identity)) [[unlikely]] {
      for_each(A.cols().from(k),
               [&](int j) { A(k, j) = select(is_identity, negated(A(k, j)), A(k, j)); });
    }
    tau(k) = reciprocal(select(is_identity, as_element<T>(2), tau(k)));
  });
}

template <class Job>
struct StoringReciprocals : Job {
  template <class Executor, class Matrix, class Taus>
  SHOAL_INLINE int operator()(const Executor& exec, const Matrix& A, const Taus& tau) const {
    Job::operator()(exec, A, tau);
    store_reciprocals(exec, A, tau);
    return 0;
  }
};

template <class Taus>
struct Reciprocals {
  Taus stored;

  SHOAL_INLINE auto rows() const { return stored.rows(); }
  SHOAL_INLINE auto operator()(int k) const { return reciprocal(stored(k)); }
};

template <class Job>
struct ReadingReciprocals : Job {
  template <class Executor, class Matrix, class Taus, class Target>
  SHOAL_INLINE int operator()(const Executor& exec, const Matrix& A, const Taus& tau,
                              const Target& C) const {
    return Job::operator()(exec, A, Reciprocals<Taus>{tau}, C);
  }
};

using FormQ = Wrapped<detail::FormQ, ReadingReciprocals>;

struct QR {
  template <class Level, class Matrix, class Taus, class... Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Taus& tau,
                               const Work&... work) {
    ignore_work_space(work...);
    return run<Wrapped<detail::QR, StoringReciprocals>>(level, A, tau);
  }
};

// For complex elements too, Trans::Transpose gives the inverse of Q.
template <class Where, class Op>
struct ApplyQ {
  template <class Level, class Matrix, class Taus, class Target, class... Work>
  SHOAL_INLINE static int call(const Level& level, const Matrix& A, const Taus& tau,
                               const Target& B, const Work&... work) {
    ignore_work_space(work...);
    auto b = bind_operand<SolutionRole, 0>(B);
    auto a =
        top_of<Kind::matrix>(A, as_if_on_left<std::same_as<Where, Side::Right>>(b).ref.row_extent);
    using Applied = std::conditional_t<transposes<Op>, Trans::ConjTranspose, Op>;
    return run<Wrapped<detail::ApplyQ, ReadingReciprocals>>(level, with_op<Applied>(a), tau, B,
                                                            option<Where>());
  }
};

template <class Taus>
SHOAL_INLINE auto one_tau(const Taus& tau) {
  if (tau.size() == 0) detail::stop("shoal::Householder: tau needs an entry");
  return strided_vector(tau.data(), 1);
}

template <class Where>
struct Householder {
  template <class Level, class Vector, class Taus>
  SHOAL_INLINE static int call(const Level& level, const Vector& a, const Taus& tau) {
    auto column = matrix_of(ref_of<Kind::vector>(a));
    static_assert(std::same_as<Where, Side::Left> || !Complex<typename decltype(column)::Element>,
                  "shoal: Householder takes a complex vector only with Side::Left");
    return QR::call(level, column, one_tau(tau));
  }
};

// Without an Op, on the left it does to A what Householder did to its vector.
template <class Where>
using ReflectorOp =
    std::conditional_t<std::same_as<Where, Side::Left>, Trans::ConjTranspose, Trans::NoTranspose>;

template <class Where, class Op>
struct ApplyHouseholder {
  template <class Level, class Tail, class Taus, class Target, class Work>
  SHOAL_INLINE static int call(const Level& level, const Tail& tail, const Taus& tau,
                               const Target& A, const Work& work) {
    auto u = ref_of<Kind::vector>(tail);
    // The entry before the tail is never read.
    auto whole = strided_matrix(u.data - u.row_stride, u.row_extent + 1, 1, u.row_stride, 0);
    return ApplyQ<Where, Op>::call(level, whole, one_tau(tau), A, work);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(QR, (class Algorithm), QR);
SHOAL_FUNCTORS(ApplyQ, (class Where, class Op, class Algorithm), ApplyQ<Where, Op>);
SHOAL_FUNCTORS(Householder, (class Where), Householder<Where>);
SHOAL_FUNCTORS(ApplyHouseholder, (class Where, class Op = detail::drop_in::ReflectorOp<Where>),
               ApplyHouseholder<Where, Op>);

template <class Member, class Who, class Algorithm>
using QR = detail::drop_in::Functor<detail::drop_in::QR, Who>;

template <class Member, class Where, class Op, class Who, class Algorithm>
using ApplyQ = detail::drop_in::Functor<detail::drop_in::ApplyQ<Where, Op>, Who>;

}  // namespace shoal::kokkos_batched
