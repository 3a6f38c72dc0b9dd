// The matrix types of LAPACK's eigenvalue and singular value tests, and matrices of a given rank.
#pragma once

#include "generate.hpp"

namespace reference {

// Zero, the identity, even, geometric and clustered spectra as they are and rotated, and uniform
// entries. Some are also near underflow and overflow, and some are graded or nearly repeat a value.
std::vector<Dense> hermitian_types(Generator& generate, int n);
std::vector<Dense> singular_value_types(Generator& generate, int rows, int cols);

// Also Jordan blocks, a cycle, and unitary and ill-conditioned similarities of triangular matrices.
std::vector<Dense> nonsymmetric_types(Generator& generate, int n);

// The singular values that are not zero lie between half the scale and the scale.
struct Ranked {
  Dense A;
  Dense pseudo_inverse;
  int rank;
  Real scale;
};

// Of full rank, three quarters of that, one and zero. Each also near underflow and overflow.
std::vector<Ranked> ranked_types(Generator& generate, int rows, int cols);

}  // namespace reference
