// Tridiagonal and band systems.
#include "../harness/kernel.hpp"

namespace harness {
namespace {

using namespace shoal;

// clang-format off
SHOAL_CALL(solve_tridiagonal, SolveTridiagonal, solve_tridiagonal, (int),
    (v.out<T*>(0), v.out<T*>(1), v.out<T*>(2), v.out<T**>(3)), ());
SHOAL_CALL(tridiagonal_lu, TridiagonalLU, tridiagonal_lu, (int),
    (v.out<T*>(0), v.out<T*>(1), v.out<T*>(2), v.out<T*>(3), v.out<int*>(4)), ());
SHOAL_CALL(solve_tridiagonal_lu, SolveTridiagonalLU, solve_tridiagonal_lu, (),
    (v.in<T*>(0), v.in<T*>(1), v.in<T*>(2), v.in<T*>(3), v.in<int*>(4), v.out<T*>(5)), ());
SHOAL_CALL(solve_tridiagonal_lu_adjoint, SolveTridiagonalLU, solve_tridiagonal_lu, (),
    (v.in<T*>(0), adjoint(v.in<T*>(1)), v.in<T*>(2), v.in<T*>(3), v.in<int*>(4), v.out<T**>(5)),
     ());
SHOAL_CALL(solve_tridiagonal_spd, SolveTridiagonalSPD, solve_tridiagonal_spd, (int),
    (v.out<R*>(0), v.out<T*>(1), v.out<T*>(2)), ());
SHOAL_CALL(tridiagonal_ldl, TridiagonalLDL, tridiagonal_ldl, (int),
    (v.out<R*>(0), v.out<T*>(1)), ());
SHOAL_CALL(solve_tridiagonal_ldl, SolveTridiagonalLDL, solve_tridiagonal_ldl, (),
    (v.in<R*>(0), v.in<T*>(1), v.out<T**>(2)), ());

SHOAL_CALL(band_lu, BandLU, band_lu, (int),
    (v.out<T**>(0), v.out<int*>(1), v.size(0), v.size(1)), (v.size(2)));
SHOAL_CALL(solve_band_lu, SolveBandLU, solve_band_lu, (),
    (v.in<T**>(0), v.in<int*>(1), v.out<T**>(2), v.size(0), v.size(1)), ());
SHOAL_CALL(solve_band_lu_adjoint, SolveBandLU, solve_band_lu, (),
    (adjoint(v.in<T**>(0)), v.in<int*>(1), v.out<T*>(2), v.size(0), v.size(1)), ());
SHOAL_CALL(band_cholesky, BandCholesky, band_cholesky, (int), (v.out<T**>(0)), ());
SHOAL_CALL(band_cholesky_upper, BandCholesky, band_cholesky, (int), (v.out<T**>(0)), (upper));
SHOAL_CALL(solve_band_cholesky_upper, SolveBandCholesky, solve_band_cholesky, (),
    (v.in<T**>(0), v.out<T**>(1)), (upper));
SHOAL_CALL(solve_band_triangular_adjoint, SolveBandTriangular, solve_band_triangular, (int),
    (adjoint(v.in<T**>(0)), v.out<T**>(1)), (upper));
SHOAL_CALL(solve_band_triangular_unit, SolveBandTriangular, solve_band_triangular, (int),
    (v.in<T**>(0), v.out<T*>(1)), (unit_diagonal));
// clang-format on

}  // namespace
}  // namespace harness
