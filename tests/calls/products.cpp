// The products and helpers, spelled as a user would spell them.
#include "../harness/kernel.hpp"

namespace harness {
namespace {

using namespace shoal;

// clang-format off
SHOAL_CALL(gemm, Gemm, gemm, (),
    (v.alpha<T>(), v.in<T**>(0), v.in<T**>(1), v.beta<T>(), v.out<T**>(2)), ());
SHOAL_CALL(gemm_adjoint_transposed, Gemm, gemm, (),
    (v.alpha<T>(), adjoint(v.in<T**>(0)), transposed(v.in<T**>(1)), v.beta<T>(), v.out<T**>(2)),
     ());
SHOAL_CALL(gemm_static_shared, Gemm, gemm, (),
    (v.alpha<T>(), v.shared<T[3][2]>(0), adjoint(v.in<T[5][2]>(1)), v.beta<T>(), v.out<T[3][5]>(2)),
     ());
SHOAL_CALL(gemv, Gemv, gemv, (),
    (v.alpha<T>(), v.in<T**>(0), v.in<T*>(1), v.beta<T>(), v.out<T*>(2)), ());
SHOAL_CALL(gemv_adjoint, Gemv, gemv, (),
    (v.alpha<T>(), adjoint(v.in<T**>(0)), v.in<T*>(1), v.beta<T>(), v.out<T*>(2)), ());
SHOAL_CALL(multiply_symmetric, MultiplySymmetric, multiply_symmetric, (),
    (v.alpha<T>(), v.in<T**>(0), v.in<T*>(1), v.beta<T>(), v.out<T*>(2)), ());
SHOAL_CALL(multiply_hermitian_right, MultiplyHermitian, multiply_hermitian, (),
    (v.alpha<T>(), v.in<T**>(0), v.in<T**>(1), v.beta<T>(), v.out<T**>(2)), (right));
SHOAL_CALL(update_symmetric_upper, UpdateSymmetric, update_symmetric, (),
    (v.alpha<T>(), v.in<T**>(0), v.beta<T>(), v.out<T**>(1)), (upper));
SHOAL_CALL(update_hermitian_adjoint, UpdateHermitian, update_hermitian, (),
    (v.alpha<R>(), adjoint(v.in<T**>(0)), v.beta<R>(), v.out<T**>(1)), ());
SHOAL_CALL(update_rank_one_adjoint, UpdateRankOne, update_rank_one, (),
    (v.alpha<T>(), v.in<T*>(0), adjoint(v.in<T*>(1)), v.out<T**>(2)), ());
SHOAL_CALL(multiply_triangular_unit, MultiplyTriangular, multiply_triangular, (),
    (v.alpha<T>(), v.in<T**>(0), v.out<T**>(1)), (unit_diagonal));
SHOAL_CALL(multiply_triangular_right_adjoint, MultiplyTriangular, multiply_triangular, (),
    (v.alpha<T>(), adjoint(v.in<T**>(0)), v.out<T**>(1)), (right, upper));

SHOAL_CALL(axpy, Axpy, axpy, (), (v.alpha<T>(), v.in<T**>(0), v.out<T**>(1)), ());
SHOAL_CALL(scale, Scale, scale, (), (v.alpha<T>(), v.out<T*>(0)), ());
SHOAL_CALL(fill, Fill, fill, (), (v.alpha<T>(), v.out<T**>(0)), ());
SHOAL_CALL(set_identity, SetIdentity, set_identity, (), (v.out<T**>(0)), ());
SHOAL_CALL(copy_adjoint, Copy, copy, (), (adjoint(v.in<T**>(0)), v.out<T**>(1)), ());
SHOAL_CALL(dot_adjoint, Dot, dot, (T), (adjoint(v.in<T*>(0)), v.in<T*>(1)), ());
SHOAL_CALL(two_norm, Norm, norm, (R), (v.in<T**>(0)), ());
SHOAL_CALL(infinity_norm, Norm, norm, (R), (v.in<T**>(0)), (infinity_norm));
SHOAL_CALL(max_norm, Norm, norm, (R), (v.in<T**>(0)), (max_norm));
SHOAL_CALL(index_of_largest, IndexOfLargest, index_of_largest, (int), (v.in<T*>(0)), ());
SHOAL_CALL(exchange_rows_backward, ExchangeRows, exchange_rows, (),
    (v.in<int*>(0), v.out<T**>(1)), (backward));
SHOAL_CALL(permute_rows, PermuteRows, permute_rows, (),
    (v.in<int*>(0), v.in<T**>(1), v.out<T**>(2)), ());
SHOAL_CALL(permute_rows_backward, PermuteRows, permute_rows, (),
    (v.in<int*>(0), v.in<T*>(1), v.out<T*>(2)), (backward));
SHOAL_CALL(givens, Givens, givens, (R, T, T), (v.each<T>(0), v.each<T>(1)), ());
SHOAL_CALL(rotate, Rotate, rotate, (),
    (v.each<R>(0), v.each<T>(1), v.out<T*>(2), v.out<T*>(3)), ());
// clang-format on

}  // namespace
}  // namespace harness
