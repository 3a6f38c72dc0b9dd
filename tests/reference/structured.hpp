// LAPACK's band and indefinite matrix types, and its band storage.
#pragma once

#include "generate.hpp"

namespace reference {

// The general types 4 to 11, with their singular values, in a band.
std::vector<TestMatrix> band_types(Generator& generate, int rows, int cols, int below, int above);

// The positive definite types 2 to 9 likewise.
std::vector<TestMatrix> positive_band_types(Generator& generate, int n, int width);

// Diagonal, full, four with zero rows and columns, two ill-conditioned, tiny and huge. Then one
// with a zero diagonal. A status of 1 stands for any that is not 0.
std::vector<TestMatrix> indefinite_types(Generator& generate, int n, Op mirror);

// A(i, j) is at (diagonal_row + i - j, j). Entries outside the band or the matrix are `unused`.
Dense to_band(const Dense& A, int below, int above, int diagonal_row, Value unused);
Dense from_band(const Dense& AB, int rows, int diagonal_row);

// The diagonal that lies this far below the main one, or above it if that is negative.
Dense diagonal_of(const Dense& A, int below);

// The product of LAPACK's band LU factors, in which an exchange leaves the earlier columns alone.
Dense band_lu_product(const Dense& factors, const Dense& pivots);

}  // namespace reference
