#include "variant_calls.hpp"

namespace harness {
namespace {

Problems problems_of(const Variant& variant, const Batch& batch) {
  Problems problems;
  for (std::size_t b = 0; b < std::max(batch.A.size(), batch.B.size()); ++b) {
    const auto own = [&](const std::vector<Dense>& all) {
      return all.empty() ? Dense() : all[std::min(b, all.size() - 1)];
    };
    const Dense A = own(batch.A);
    problems.push_back(
        {A,
         variant.routine == Routine::lu ? unset_indices(std::min(A.rows, A.cols)) : own(batch.piv),
         own(batch.B)});
  }
  return problems;
}

Numbers numbers_of(const Batch& batch) {
  return {.alpha = {batch.tiny, 0},
          .alpha_per_matrix = batch.tiny_per_matrix,
          .shared = batch.shared_factors ? 3U : 0U};
}

Batch with_outcome(const Variant& variant, Batch batch, const Problems& outcome) {
  if (variant.routine == Routine::lu) batch.piv.resize(outcome.size());
  batch.status.clear();
  for (std::size_t b = 0; b < outcome.size(); ++b) {
    if (b < batch.A.size()) batch.A[b] = outcome[b][0];
    if (b < batch.piv.size()) batch.piv[b] = outcome[b][1];
    if (b < batch.B.size()) batch.B[b] = outcome[b][2];
    batch.status.push_back(integer(outcome[b][3]));
  }
  return batch;
}

}  // namespace

std::string name_of(const Variant& v) {
  const auto text = [](auto value) { return std::to_string(static_cast<int>(value)); };
  return "routine " + text(v.routine) + (v.vector ? " vector" : "") + " op " + text(v.op) +
         " triangle " + text(v.triangle) + " diagonal " + text(v.diagonal) +
         (v.on_right ? " right" : "") + (v.pivots ? "" : " no pivots") +
         (v.rows > 0 ? " static " + text(v.rows) + "x" + text(v.cols) : "");
}

std::vector<Variant> variants_of(Routine routine, int rows, int cols) {
  std::vector<Variant> found;
  for (const Variant& v : variants) {
    if (v.routine == routine && (v.rows == 0 || (v.rows == rows && v.cols == cols))) {
      found.push_back(v);
    }
  }
  return found;
}

Batch run(const Variant& variant, Precision precision, const Launch& launch, Batch batch,
          std::array<Placement, 3> placement) {
  const Problems outcome = run(name_of(variant), precision, launch, problems_of(variant, batch),
                               numbers_of(batch), placement);
  return with_outcome(variant, std::move(batch), outcome);
}

void at_every_level(const Variant& variant, Precision precision, const Batch& batch,
                    const std::function<void(const Batch&)>& check) {
  at_every_level(name_of(variant), precision, problems_of(variant, batch), numbers_of(batch),
                 [&](const Problems& outcome) { check(with_outcome(variant, batch, outcome)); });
}

}  // namespace harness
