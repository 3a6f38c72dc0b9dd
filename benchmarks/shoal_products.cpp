// Shoal's products and helpers.
#include "shoal.hpp"

namespace bench {
namespace {

SHOAL_ENTER(gemm, Gemm, gemm, (1, v.A(), v.B(), 0, v.C()), ());
SHOAL_ENTER(gemm_update, Gemm, gemm, (1, v.A(), v.B(), 1, v.C()), ());
SHOAL_ENTER(gemv, Gemv, gemv, (1, v.A(), v.x(), 0, v.y()), ());
SHOAL_ENTER(update_symmetric, UpdateSymmetric, update_symmetric, (1, v.A(), 0, v.B()), ());
SHOAL_ENTER(multiply_triangular, MultiplyTriangular, multiply_triangular, (1, v.A(), v.B()), ());
SHOAL_ENTER(axpy, Axpy, axpy, (2, v.A(), v.B()), ());
SHOAL_ENTER(norm, Norm, norm, (v.A()), (first_of_each(v.reals())));

SHOAL_ENTER_STATIC(gemm, Gemm, SHOAL_SERIAL_ORDERS);

}  // namespace
}  // namespace bench
