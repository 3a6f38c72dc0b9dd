// What the randomized test draws from: calls, each with its input and LAPACK's answer.
#pragma once

#include "../families/common.hpp"

namespace harness {

// What all matrices of a batch share.
struct Shape {
  int m, n, k;
  int below, above;  // Bandwidths
};

// What a subject's first matrix is like. All but `uniform` are well conditioned and leave no doubt
// about any pivot, so two right answers agree entry by entry.
enum class Kind {
  uniform,
  positive,  // No sum of products cancels
  graded,    // Dominant, with a diagonal that falls in size
  rows_shuffled,
  columns_shuffled,
  banded,  // Neighbouring rows are exchanged
  positive_definite,
  hermitian,
  indefinite  // Needs pivots of both sizes
};

// How a call's status follows LAPACK's info.
enum class Reports { nothing, pivots, non_finite };

struct Subject {
  // Each takes as many of the operands as it needs, as the one before left them.
  std::vector<std::string> calls;
  Kind kind;
  Reports reports;
  // From the first matrix, which is m x n, to all operands.
  std::function<Problem(const Dense&, const Shape&, Generator&)> operands;
  // Does the job in place, appends any value, and returns info.
  std::function<int(Problem&, const Shape&)> lapack;
  // What must agree.
  std::function<Problem(const Problem&)> essence;
  std::function<void(Shape&, Numbers&)> adjust = [](Shape& s, Numbers&) { s.m = s.n; };
  bool takes_any_scale = true;
};

inline auto operands_at(const std::vector<int>& indices) {
  return [=](const Problem& problem) {
    Problem chosen;
    for (const int i : indices) chosen.push_back(problem.at(i));
    return chosen;
  };
}

inline void any_shape(Shape&, Numbers&) {}

std::vector<Subject> solve_subjects();
std::vector<Subject> product_subjects();
std::vector<Subject> inverse_subjects();
std::vector<Subject> orthogonal_subjects();
std::vector<Subject> structured_subjects();

}  // namespace harness

// The parameters of a subject's `operands` and `lapack`.
#define FROM_A \
  [=](const Dense& A, [[maybe_unused]] const Shape& s, [[maybe_unused]] Generator& draw)->Problem
#define ON_P [=](Problem & p, [[maybe_unused]] const Shape& s)->int
