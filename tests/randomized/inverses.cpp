// Inverses, determinants and indefinite systems.
#include "lapack.hpp"

namespace harness {
namespace {

// At order 0, LAPACK refuses the work space that it has asked for, here and in hetrf.
int getri(Dense& A, Dense& piv) {
  return A.rows == 0 ? 0 : LAPACKE_zgetri(by_rows, A.rows, LENT(A), LentPivots(piv));
}

int invert(Dense& A) {
  Dense piv(A.rows, 1);
  const int info = getrf(A, piv);
  return info != 0 ? info : getri(A, piv);
}

int invert_positive(Dense& A) {
  const int info = potrf(Triangle::upper, A);
  return info != 0 ? info : LAPACKE_zpotri(by_rows, 'U', A.rows, LENT(A));
}

int append_determinant(Problem& p) {
  Dense piv(p[0].rows, 1);
  getrf(p[0], piv);
  Value value = 1;
  for (int k = 0; k < piv.rows; ++k) value *= integer(piv, k) == k ? p[0](k, k) : -p[0](k, k);
  p.emplace_back(1, 1, value);
  return 0;
}

int hetrf(Dense& A, Dense& piv) {
  return A.rows == 0 ? 0 : LAPACKE_zhetrf(by_rows, 'L', A.rows, LENT(A), LentPivots(piv));
}

// A matrix, its pivots, and what else is given, after LAPACK has factored it.
Problem factored(int (*factor)(Dense&, Dense&), Problem p) {
  p.insert(p.begin() + 1, unset_indices(p[0].rows));
  factor(p[0], p[1]);
  return p;
}

}  // namespace

std::vector<Subject> inverse_subjects() {
  using enum Kind;
  const auto alone = FROM_A { return {A}; };
  const auto square = [](Shape& s, Numbers&) { s.m = s.n; };
  // clang-format off
  return {
    {{"inverse"}, rows_shuffled, Reports::pivots, alone, ON_P { return invert(p[0]); },
     operands_at({0})},
    {{"inverse_lu"}, rows_shuffled, Reports::pivots, FROM_A { return factored(getrf, {A}); },
     ON_P { return getri(p[0], p[1]); }, operands_at({0})},
    {{"inverse_spd_upper"}, positive_definite, Reports::pivots, alone,
     ON_P { return invert_positive(p[0]); },
     [](const Problem& p) { return Problem{triangle_of(p[0], Triangle::upper)}; }},
    {{"inverse_triangular_upper"}, graded, Reports::pivots, alone,
     ON_P { return LAPACKE_ztrtri(by_rows, 'U', 'N', s.n, LENT(p[0])); },
     [](const Problem& p) { return Problem{triangle_of(p[0], Triangle::upper)}; }},
    {{"determinant"}, rows_shuffled, Reports::nothing, alone, ON_P { return append_determinant(p); },
     operands_at({1}), square, false},
    {{"ldlh"}, indefinite, Reports::pivots, FROM_A { return {A, unset_indices(s.n)}; },
     ON_P { return hetrf(p[0], p[1]); }, operands_at({0, 1})},
    {{"solve_ldlh"}, indefinite, Reports::nothing,
     FROM_A { return factored(hetrf, {A, draw.uniform(s.n, s.k)}); },
     ON_P { return LAPACKE_zhetrs(by_rows, 'L', s.n, s.k, LENT(p[0]), LentPivots(p[1]), LENT(p[2])); },
     operands_at({2})}};
// clang-format on
}

}  // namespace harness
