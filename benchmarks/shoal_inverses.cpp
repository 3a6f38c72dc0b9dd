// Shoal's inverses, determinant, condition estimate and indefinite factorization.
#include "shoal.hpp"

namespace bench {
namespace {

SHOAL_ENTER(inverse, Inverse, inverse, (v.A()), (v.info));
SHOAL_ENTER(inverse_spd, InverseSPD, inverse_spd, (v.A()), (v.info));
SHOAL_ENTER(determinant, Determinant, determinant, (v.A()), (first_of_each(v.x())));
SHOAL_ENTER(condition, ReciprocalConditionTriangular, reciprocal_condition_triangular,
            (v.A(), v.y()), (first_of_each(v.reals())));
SHOAL_ENTER(ldlt, LDLH, ldlh, (v.A(), v.piv()), (v.info));

SHOAL_ENTER_STATIC(inverse, Inverse, SHOAL_SERIAL_ORDERS);

}  // namespace
}  // namespace bench
