// LAPACK's measures of error. A ratio passes if it is below the threshold, so NaN fails.
#pragma once

#include "dense.hpp"

namespace reference {

inline constexpr Real threshold = 30;

// |P L U - A| / (n |A| eps). With no rows in `pivots`, P is the identity.
Real lu_ratio(Precision precision, const Dense& A, const Dense& factors, const Dense& pivots);

// |L L^H - A| / (n |A| eps), or the same for U^H U.
Real cholesky_ratio(Precision precision, const Dense& A, const Dense& factor, Triangle triangle);

// |b - A x| / (|A| |x| eps), for the worst column.
Real solve_ratio(Precision precision, const Dense& A, const Dense& X, const Dense& B);

// |x - exact| / (|exact| condition eps) in the maximum norm, for the worst column.
Real forward_ratio(Precision precision, const Dense& X, const Dense& exact, Real condition);

// |I - X A| / (n |A| |X| eps)
Real inverse_ratio(Precision precision, const Dense& X, const Dense& A);

// |product - A| / (max(m, n) |A| eps)
Real product_ratio(Precision precision, const Dense& A, const Dense& product);

// |I - Q^H Q| / (rows eps)
Real orthogonality_ratio(Precision precision, const Dense& Q);

// |product - A| / (n |A| eps), where the product is of LAPACK's symmetric indefinite factors.
Real ldlt_ratio(Precision precision, const Dense& A, const Dense& factors, const Dense& pivots,
                Triangle triangle, Op mirror);

// The square Q of LAPACK's QR factors.
Dense reflector_product(const Dense& factors, const Dense& tau);

// The 1-norm condition number.
Real condition_number(const Dense& A);

// Textbook LU, for making the factors that the solves are tested with.
struct Factors {
  Dense lu;
  Dense pivots;
};
Factors lu_factors(Dense A, bool pivoting = true);
Dense cholesky_factor(const Dense& A, Triangle triangle);

}  // namespace reference
