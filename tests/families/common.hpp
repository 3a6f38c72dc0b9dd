// What the tests of several families share.
#pragma once

#include "../harness/harness.hpp"

namespace harness {

using namespace reference;

// LAPACK's, then one that takes more than a warp.
inline const std::vector<int> some_orders = {0, 1, 2, 3, 5, 10, 17, 50};

inline Dense adjoint(const Dense& A) { return applied(Op::adjoint, A); }
inline Dense transposed(const Dense& A) { return applied(Op::transpose, A); }

// The triangle, with NaN where a routine must neither read nor write.
inline Dense only(Triangle triangle, const Dense& A, Diagonal diagonal = Diagonal::stored) {
  Dense result = triangle_of(A, triangle, Diagonal::stored, reference::nan);
  for (int i = 0; diagonal == Diagonal::unit && i < A.rows; ++i) result(i, i) = reference::nan;
  return result;
}

inline Dense whole(Triangle triangle, const Dense& A, Op mirror) {
  const Dense strict = triangle_of(A, triangle, Diagonal::unit) - identity(A.rows);
  return triangle_of(A, triangle) + applied(mirror, strict);
}

// Right-hand sides for a solution with entries in (-1, 1).
inline Dense image_under(Generator& generate, const Dense& A, int columns) {
  return rounded(generate.precision(), A * generate.uniform(A.cols, columns));
}

}  // namespace harness
