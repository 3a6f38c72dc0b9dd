// Shoal's tridiagonal and band routines.
#include "shoal.hpp"

namespace bench {
namespace {

SHOAL_ENTER(tridiagonal, SolveTridiagonal, solve_tridiagonal,
            (v.below(), v.diagonal(), v.above(), v.x()), (v.info));
SHOAL_ENTER(band_lu, BandLU, band_lu, (v.A(), v.piv(), +bandwidth, +bandwidth), (v.info));
SHOAL_ENTER(band_cholesky, BandCholesky, band_cholesky, (v.A()), (v.info));

}  // namespace
}  // namespace bench
