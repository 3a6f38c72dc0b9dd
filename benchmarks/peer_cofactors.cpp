// The inverse of a 3 x 3 matrix as simulation codes write it: cofactors over the determinant, with
// no pivoting and no status.
#include "problem.hpp"

namespace bench {
namespace {

void invert(const Batch& p) {
  Element* all = p.matrices.data();
  Kokkos::parallel_for(p.count, [all](std::int64_t index) {
    Element* A = all + 9 * index;
    const auto [a, b, c, d, e, f, g, h, i] =
        std::to_array({A[0], A[1], A[2], A[3], A[4], A[5], A[6], A[7], A[8]});
    const Element cofactors[] = {e * i - f * h, c * h - b * i, b * f - c * e,
                                 f * g - d * i, a * i - c * g, c * d - a * f,
                                 d * h - e * g, b * g - a * h, a * e - b * d};
    const Element scale = Real(1) / (a * cofactors[0] + b * cofactors[3] + c * cofactors[6]);
    for (int k = 0; k < 9; ++k) A[k] = scale * cofactors[k];
  });
}

const bool entered = [] {
  for (const char* level : {"batch", "serial_static"})
    enter("cofactors", "inverse", level, {Layout::right}, invert, {3});
  return true;
}();

}  // namespace
}  // namespace bench
