// Runs a variant of the LU, Cholesky and triangular routines on operands that have names.
#pragma once

#include "harness.hpp"
#include "variants.hpp"

namespace harness {

struct Batch {
  std::vector<Dense> A = {};
  std::vector<Dense> piv = {};  // Made by the harness if the routine writes it
  std::vector<Dense> B = {};
  double tiny = 0;
  bool tiny_per_matrix = false;
  bool shared_factors = false;  // A[0] and piv[0] serve every B
  std::vector<int> status = {};
};

Batch run(const Variant& variant, Precision precision, const Launch& launch, Batch batch,
          std::array<Placement, 3> placement);

void at_every_level(const Variant& variant, Precision precision, const Batch& batch,
                    const std::function<void(const Batch&)>& check);

// Those of a routine's variants that can take an A of this shape.
std::vector<Variant> variants_of(Routine routine, int rows, int cols);

}  // namespace harness
