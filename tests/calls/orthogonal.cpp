// QR, least squares and the spectra.
#include "../harness/kernel.hpp"

namespace harness {
namespace {

using namespace shoal;

// clang-format off
SHOAL_CALL(qr, QR, qr, (), (v.out<T**>(0), v.out<T*>(1)), ());
SHOAL_CALL(qr_static, QR, qr, (), (v.out<T[5][3]>(0), v.out<T[3]>(1)), ());
SHOAL_CALL(pivoted_qr, PivotedQR, pivoted_qr, (),
    (v.out<T**>(0), v.out<T*>(1), v.out<int*>(2)), ());
SHOAL_CALL(apply_q_adjoint, ApplyQ, apply_q, (),
    (adjoint(v.in<T**>(0)), v.in<T*>(1), v.out<T**>(2)), ());
SHOAL_CALL(apply_q_right, ApplyQ, apply_q, (), (v.in<T**>(0), v.in<T*>(1), v.out<T**>(2)), (right));
SHOAL_CALL(form_q, FormQ, form_q, (), (v.in<T**>(0), v.in<T*>(1), v.out<T**>(2)), ());
SHOAL_CALL(least_squares, LeastSquares, least_squares, (int, int),
    (v.out<T**>(0), v.out<T**>(1), v.out<T*>(2)), ());
SHOAL_CALL(utv, UTV, utv, (int, int),
    (v.out<T**>(0), v.out<T**>(1), v.out<T**>(2), v.out<T*>(3)), (v.alpha<R>()));

SHOAL_CALL(symmetric_eigen, SymmetricEigen, symmetric_eigen, (int),
    (v.out<T**>(0), v.out<R*>(1), v.out<T**>(2)), ());
SHOAL_CALL(symmetric_eigen_static_upper, SymmetricEigen, symmetric_eigen, (int),
    (v.out<T[3][3]>(0), v.out<R[3]>(1), v.out<T[3][3]>(2)), (upper));
SHOAL_CALL(symmetric_eigenvalues, SymmetricEigen, symmetric_eigen, (int),
    (v.out<T**>(0), v.out<R*>(1)), ());
SHOAL_CALL(svd, SVD, svd, (int), (v.out<T**>(0), v.out<T**>(1), v.out<R*>(2), v.out<T**>(3)), ());
SHOAL_CALL(singular_values, SVD, svd, (int), (v.out<T**>(0), v.out<R*>(1)), ());
SHOAL_CALL(pseudo_inverse, PseudoInverse, pseudo_inverse, (int, int),
    (v.out<T**>(0), v.out<T**>(1), v.out<T*>(2)), ());
SHOAL_SPELL(general_eigen, false, SerialGeneralEigen, general_eigen, (int),
    (v.out<T**>(0), v.out<C*>(1), v.out<C**>(2)), ());
SHOAL_SPELL(general_eigenvalues, false, SerialGeneralEigen, general_eigen, (int),
    (v.out<T**>(0), v.out<C*>(1)), ());
// clang-format on

}  // namespace
}  // namespace harness
