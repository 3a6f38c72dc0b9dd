// Shoal's QR, least squares and spectra.
#include "shoal.hpp"

namespace bench {
namespace {

SHOAL_ENTER(qr, QR, qr, (v.A(), v.x()), ());
SHOAL_ENTER(pivoted_qr, PivotedQR, pivoted_qr, (v.A(), v.x(), v.piv()), ());
SHOAL_ENTER(least_squares, LeastSquares, least_squares, (v.A(), v.x(), v.y()), (v.info, v.ranks));
SHOAL_ENTER(symmetric_eigen, SymmetricEigen, symmetric_eigen, (v.A(), v.reals(), v.B()), (v.info));
SHOAL_ENTER(svd, SVD, svd, (v.A(), v.B(), v.reals(), v.C()), (v.info));
SHOAL_ENTER(singular_values, SVD, svd, (v.A(), v.reals()), (v.info));

SHOAL_SPELL(general_eigen, general_eigen, (v.A(), v.values()), (v.info));
const bool entered =
    enter_levels<Spelled_general_eigen, shoal::SerialGeneralEigen>("general_eigen");

SHOAL_ENTER_STATIC(qr, QR, 3, 4, 8);
SHOAL_ENTER_STATIC(symmetric_eigen, SymmetricEigen, 3, 4);
SHOAL_ENTER_STATIC(svd, SVD, 3, 4);

}  // namespace
}  // namespace bench
