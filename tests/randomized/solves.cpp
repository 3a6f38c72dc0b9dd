// Every variant of LU, Cholesky and the triangular solve. The operands are A, piv and B.
#include "../harness/variants.hpp"
#include "lapack.hpp"

namespace harness {
namespace {

int solve_triangular(const Variant& v, Dense A, Dense& B) {
  const Op side = v.on_right ? Op::transpose : Op::plain;
  A = applied(side, applied(v.op, triangle_of(A, v.triangle, v.diagonal)));
  const bool is_lower = (v.triangle == Triangle::lower) == ((v.op != Op::plain) == v.on_right);
  Dense X = applied(side, B);
  const int info =
      LAPACKE_ztrtrs(by_rows, is_lower ? 'L' : 'U', 'N', 'N', A.rows, X.cols, LENT(A), LENT(X));
  B = applied(side, X);
  return info;
}

int in_lapack(const Variant& v, Dense& A, Dense& piv, Dense& B) {
  const char half = letter(v.triangle);
  switch (v.routine) {
    case Routine::solve:
      return gesv(A, B);
    case Routine::solve_lu:
      return LAPACKE_zgetrs(by_rows, letter(v.op), A.rows, B.cols, LENT(A), LentPivots(piv),
                            LENT(B));
    case Routine::cholesky:
      return potrf(v.triangle, A);
    case Routine::solve_cholesky:
      return LAPACKE_zpotrs(by_rows, half, A.rows, B.cols, LENT(A), LENT(B));
    case Routine::solve_spd:
      return LAPACKE_zposv(by_rows, half, A.rows, B.cols, LENT(A), LENT(B));
    case Routine::solve_triangular:
      return solve_triangular(v, A, B);
    default:
      return getrf(A, piv);
  }
}

Kind kind_for(const Variant& v) {
  using enum Routine;
  if (v.routine == cholesky || v.routine == solve_cholesky || v.routine == solve_spd)
    return Kind::positive_definite;
  const bool pivots = v.pivots && v.routine != lu_no_pivot && v.routine != solve_triangular;
  return pivots ? Kind::rows_shuffled : Kind::graded;
}

Subject subject_for(const Variant& v) {
  const bool is_unit = v.diagonal == Diagonal::unit;
  const bool is_factored = v.routine == Routine::solve_lu || v.routine == Routine::solve_cholesky;
  return {{name_of(v)}, kind_for(v), is_factored || is_unit ? Reports::nothing : Reports::pivots,
          FROM_A{const int columns = v.vector ? 1 : s.k;
  Problem p = {A, unset_indices(std::min(s.m, s.n)),
               v.on_right ? draw.uniform(columns, s.n) : draw.uniform(s.n, columns)};
  if (v.routine == Routine::solve_lu) getrf(p[0], p[1]);
  if (v.routine == Routine::solve_cholesky) potrf(v.triangle, p[0]);
  return p;
}
, ON_P { return in_lapack(v, p[0], p[1], p[2]); }
,
    is_solve(v.routine)        ? operands_at({2})
    : v.routine == Routine::lu ? operands_at({0, 1})
                               : operands_at({0}),
    [=](Shape& s, Numbers& numbers) {
      if (v.routine != Routine::lu) s.m = s.n;
      if (v.rows > 0) s = {v.rows, v.cols, s.k, 0, 0};
      numbers.alpha[0] = 0;
    },
    !is_unit
};  // namespace
}  // namespace harness

}  // namespace

std::vector<Subject> solve_subjects() {
  std::vector<Subject> subjects;
  for (const Variant& variant : variants) {
    if (variant.routine != Routine::add_radial) subjects.push_back(subject_for(variant));
  }
  return subjects;
}

}  // namespace harness
