// Householder QR, in LAPACK's format.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/qr.hpp>

namespace shoal {

/// `invoke(A, tau)` factors A = Q R in place: R on and above the diagonal, and the reflectors of Q
/// below it and in tau.
SHOAL_KERNEL_LEVELS(QR);

/// `invoke(A, tau, order)` does that with the columns reordered so that the diagonal of R does not
/// grow. Column j of Q R is column order(j) of A.
SHOAL_KERNEL_LEVELS(PivotedQR);

/// `invoke(A, tau, C[, right])` sets C = Q C, or C Q. `adjoint(A)` or `transposed(A)` applies that
/// of Q.
SHOAL_KERNEL_LEVELS(ApplyQ);

/// `invoke(A, tau, Q)` writes as many columns of Q as that operand has.
SHOAL_KERNEL_LEVELS(FormQ);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Matrices, class Taus>
void qr(const Exec& exec, Matrices&& A, Taus&& tau) {
  detail::run_batch<detail::QR>("shoal::batch::qr", exec, detail::no_results, A, tau);
}

template <class Exec, class Matrices, class Taus, class Orders>
void pivoted_qr(const Exec& exec, Matrices&& A, Taus&& tau, Orders&& order) {
  detail::run_batch<detail::PivotedQR>("shoal::batch::pivoted_qr", exec, detail::no_results, A, tau,
                                       order);
}

template <class Exec, class Matrices, class Taus, class Targets, class Side = Left>
void apply_q(const Exec& exec, Matrices&& A, Taus&& tau, Targets&& C, Side side = {}) {
  detail::run_batch<detail::ApplyQ>("shoal::batch::apply_q", exec, detail::no_results, A, tau, C,
                                    side);
}

template <class Exec, class Matrices, class Taus, class Results>
void form_q(const Exec& exec, Matrices&& A, Taus&& tau, Results&& Q) {
  detail::run_batch<detail::FormQ>("shoal::batch::form_q", exec, detail::no_results, A, tau, Q);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
