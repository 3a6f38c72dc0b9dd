#include "systems.hpp"

#include <algorithm>

namespace harness {

using namespace reference;

namespace {

bool is_positive_definite(Routine routine) {
  return routine == Routine::cholesky || routine == Routine::solve_cholesky ||
         routine == Routine::solve_spd;
}

bool reads_one_triangle(Routine routine) {
  return is_positive_definite(routine) || routine == Routine::solve_triangular;
}

void expect_other_triangle_unchanged(const Variant& variant, const Dense& before,
                                     const Dense& after) {
  if (!reads_one_triangle(variant.routine)) return;
  const Triangle other = variant.triangle == Triangle::lower ? Triangle::upper : Triangle::lower;
  EXPECT_TRUE(
      same(triangle_of(before, other, Diagonal::unit), triangle_of(after, other, Diagonal::unit)));
}

}  // namespace

Dense with_unread_entries(const Variant& variant, Precision precision, const Dense& A,
                          std::size_t position) {
  if (!reads_one_triangle(variant.routine)) return A;
  const Real unread = position % 2 == 0 ? reference::nan : guard;
  Dense stored = triangle_of(A, variant.triangle, Diagonal::stored, unread);
  for (int i = 0; i < A.rows && variant.diagonal == Diagonal::unit; ++i) stored(i, i) = unread;
  return rounded(precision, stored);
}

Systems::Systems(const Variant& variant, Precision precision, Generator& generate,
                 std::vector<TestMatrix> matrices, int columns, std::size_t count)
    : variant_(variant), precision_(precision), matrices_(std::move(matrices)) {
  const Op side = variant.on_right ? Op::transpose : Op::plain;
  for (auto& [A, status] : matrices_) {
    Dense stored = A;
    if (variant.routine == Routine::solve_cholesky) stored = cholesky_factor(A, variant.triangle);
    if (variant.routine == Routine::solve_lu) {
      const Factors factors = lu_factors(A, variant.pivots);
      stored = rounded(precision, factors.lu);
      input_.piv.push_back(factors.pivots);
    }
    input_.A.push_back(with_unread_entries(variant, precision, stored, input_.A.size()));
    A = applied(side, applied(variant.op, A));
    conditions_.push_back(status == 0 ? condition_number(A) : 0);
  }

  input_.shared_factors = count > matrices_.size();
  for (std::size_t b = 0; b < std::max(count, matrices_.size()); ++b) {
    const Dense& A = matrices_[b % matrices_.size()].A;
    exact_.push_back(generate.uniform(A.rows, variant.vector ? 1 : columns));
    // A matrix that holds NaN must not pass it to the solution through B.
    const bool fails = matrices_[b % matrices_.size()].status != 0;
    right_hand_sides_.push_back(fails ? exact_[b] : rounded(precision, A * exact_[b]));
    input_.B.push_back(applied(side, right_hand_sides_[b]));
  }
}

void Systems::check(const Batch& result) const {
  for (std::size_t b = 0; b < exact_.size(); ++b) {
    const std::size_t m = b % matrices_.size();
    const Dense X = applied(variant_.on_right ? Op::transpose : Op::plain, result.B[b]);
    EXPECT_EQ(result.status[b], matrices_[m].status) << "matrix " << b;
    expect_other_triangle_unchanged(variant_, input_.A[m], result.A[m]);
    if (matrices_[m].status != 0) {
      EXPECT_TRUE(all_nan(X)) << "matrix " << b;
    } else {
      EXPECT_LT(solve_ratio(precision_, matrices_[m].A, X, right_hand_sides_[b]), threshold) << b;
      EXPECT_LT(forward_ratio(precision_, X, exact_[b], conditions_[m]), threshold) << b;
    }
  }
}

std::vector<TestMatrix> lapack_types(const Variant& variant, Generator& generate, int rows,
                                     int cols) {
  std::vector<TestMatrix> matrices;
  if (variant.routine == Routine::solve_triangular) {
    for (int type = 1; type <= Generator::triangular_types; ++type) {
      matrices.push_back({generate.triangular(type, rows, variant.triangle, variant.diagonal)});
    }
  } else if (is_positive_definite(variant.routine)) {
    for (int type = 1; type <= Generator::positive_definite_types; ++type) {
      matrices.push_back(generate.positive_definite(type, rows));
    }
  } else if (variant.routine == Routine::lu_no_pivot || !variant.pivots) {
    // LAPACK's general types assume pivoting.
    for (const Real scale : {1.0L, 0x1p-100L, 0x1p100L}) {
      matrices.push_back({scale * generate.diagonally_dominant(rows, cols)});
    }
  } else {
    for (int type = 1; type <= Generator::general_types; ++type) {
      matrices.push_back(generate.general(type, rows, cols));
    }
  }
  if (variant.routine == Routine::solve_lu || variant.routine == Routine::solve_cholesky) {
    std::erase_if(matrices, [](const TestMatrix& matrix) { return matrix.status != 0; });
  }
  return matrices;
}

Batch factor_input(const Variant& variant, Precision precision,
                   const std::vector<TestMatrix>& matrices) {
  Batch input;
  for (const TestMatrix& matrix : matrices) {
    input.A.push_back(with_unread_entries(variant, precision, matrix.A, input.A.size()));
  }
  return input;
}

void check_factors(const Variant& variant, Precision precision, const Batch& input,
                   const std::vector<TestMatrix>& matrices, const Batch& result) {
  for (std::size_t b = 0; b < matrices.size(); ++b) {
    const auto& [A, status] = matrices[b];
    EXPECT_EQ(result.status[b], status) << "matrix " << b;
    expect_other_triangle_unchanged(variant, input.A[b], result.A[b]);
    if (variant.routine == Routine::cholesky) {
      if (status != 0) continue;
      EXPECT_LT(cholesky_ratio(precision, A, result.A[b], variant.triangle), threshold) << b;
    } else if (std::isfinite(norm(A))) {
      const Dense pivots = variant.routine == Routine::lu ? result.piv[b] : Dense{};
      EXPECT_LT(lu_ratio(precision, A, result.A[b], pivots), threshold) << "matrix " << b;
    }
  }
}

void check_every_level(const Variant& variant, Precision precision, Generator& generate,
                       const std::vector<TestMatrix>& matrices, int columns) {
  if (is_solve(variant.routine)) {
    const Systems systems(variant, precision, generate, matrices, columns);
    at_every_level(variant, precision, systems.input(),
                   [&](const Batch& result) { systems.check(result); });
  } else {
    const Batch input = factor_input(variant, precision, matrices);
    at_every_level(variant, precision, input, [&](const Batch& result) {
      check_factors(variant, precision, input, matrices, result);
    });
  }
}

}  // namespace harness
