// Makes the input of any solve from its system matrices, and judges the output.
#pragma once

#include "variant_calls.hpp"

namespace harness {

// The entries that a variant may not read are NaN in even matrices, and `guard` in odd ones.
Dense with_unread_entries(const Variant& variant, Precision precision, const Dense& A,
                          std::size_t position);

class Systems {
 public:
  // With one matrix and a count above 1, that matrix serves `count` right-hand sides.
  Systems(const Variant& variant, Precision precision, reference::Generator& generate,
          std::vector<reference::TestMatrix> matrices, int columns, std::size_t count = 0);

  const Batch& input() const { return input_; }
  void check(const Batch& result) const;

 private:
  Variant variant_;
  Precision precision_;
  std::vector<reference::TestMatrix> matrices_;  // As they act on a column
  std::vector<reference::Real> conditions_;
  std::vector<Dense> exact_;
  std::vector<Dense> right_hand_sides_;
  Batch input_;
};

// LAPACK's matrix types for a variant. Those that fail are left out if it has no status.
std::vector<reference::TestMatrix> lapack_types(const Variant& variant,
                                                reference::Generator& generate, int rows, int cols);

void check_factors(const Variant& variant, Precision precision, const Batch& input,
                   const std::vector<reference::TestMatrix>& matrices, const Batch& result);

// Runs a factorization or a solve at every level, and checks ratios and statuses.
void check_every_level(const Variant& variant, Precision precision, reference::Generator& generate,
                       const std::vector<reference::TestMatrix>& matrices, int columns = 1);

Batch factor_input(const Variant& variant, Precision precision,
                   const std::vector<reference::TestMatrix>& matrices);

}  // namespace harness
