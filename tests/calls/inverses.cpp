// Inverses, determinants, condition estimates and indefinite systems.
#include "../harness/kernel.hpp"

namespace harness {
namespace {

using namespace shoal;

// clang-format off
SHOAL_CALL(inverse, Inverse, inverse, (int), (v.out<T**>(0)), ());
SHOAL_CALL(inverse_static, Inverse, inverse, (int), (v.out<T[3][3]>(0)), ());
SHOAL_CALL(inverse_lu, InverseLU, inverse_lu, (int), (v.out<T**>(0), v.in<int*>(1)), ());
SHOAL_CALL(inverse_spd_upper, InverseSPD, inverse_spd, (int), (v.out<T**>(0)), (upper));
SHOAL_CALL(inverse_cholesky, InverseCholesky, inverse_cholesky, (int), (v.out<T**>(0)), ());
SHOAL_CALL(inverse_triangular_unit, InverseTriangular, inverse_triangular, (int),
    (v.out<T**>(0)), (unit_diagonal));
SHOAL_CALL(inverse_triangular_upper, InverseTriangular, inverse_triangular, (int),
    (v.out<T**>(0)), (upper));

SHOAL_CALL(determinant, Determinant, determinant, (T), (v.out<T**>(0)), ());
SHOAL_CALL(log_determinant_lu, LogDeterminantLU, log_determinant_lu, (T, R),
    (v.in<T**>(0), v.in<int*>(1)), ());
SHOAL_CALL(determinant_cholesky, DeterminantCholesky, determinant_cholesky, (R),
    (v.in<T**>(0)), ());

SHOAL_CALL(condition_lu, ReciprocalConditionLU, reciprocal_condition_lu, (R),
    (v.in<T**>(0), v.each<R>(1), v.out<T*>(2)), ());
SHOAL_CALL(condition_cholesky_upper, ReciprocalConditionCholesky, reciprocal_condition_cholesky, (R),
    (v.in<T**>(0), v.each<R>(1), v.out<T*>(2)), (upper));
SHOAL_CALL(condition_triangular, ReciprocalConditionTriangular, reciprocal_condition_triangular, (R),
    (v.in<T**>(0), v.out<T*>(1)), ());

SHOAL_CALL(ldlh, LDLH, ldlh, (int), (v.out<T**>(0), v.out<int*>(1)), ());
SHOAL_CALL(solve_ldlh, SolveLDLH, solve_ldlh, (), (v.in<T**>(0), v.in<int*>(1), v.out<T**>(2)), ());
SHOAL_CALL(ldlt_upper, LDLT, ldlt, (int), (v.out<T**>(0), v.out<int*>(1)), (upper));
SHOAL_CALL(solve_ldlt_upper, SolveLDLT, solve_ldlt, (),
    (v.in<T**>(0), v.in<int*>(1), v.out<T*>(2)), (upper));
// clang-format on

}  // namespace
}  // namespace harness
