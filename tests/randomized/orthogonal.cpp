// QR, least squares and the spectra.
#include <shoal/least_squares.hpp>

#include "lapack.hpp"

namespace harness {
namespace {

int least(const Shape& s) { return std::min(s.m, s.n); }

int geqrf(Dense& A, Dense& tau) {
  return LAPACKE_zgeqrf(by_rows, A.rows, A.cols, LENT(A), Lent(tau));
}

int geqp3(Dense& A, Dense& tau, Dense& order) {
  std::vector<int> columns(A.cols + 1);
  const int info = LAPACKE_zgeqp3(by_rows, A.rows, A.cols, LENT(A), columns.data(), Lent(tau));
  for (int j = 0; j < A.cols; ++j) order(j) = A.rows > 0 ? columns[j] - 1 : j;
  return info;
}

Problem factored(const Dense& A, const Dense& C) {
  Problem p = {A, unset(std::min(A.rows, A.cols)), C};
  geqrf(p[0], p[1]);
  return p;
}

int unmqr(char side, char op, Dense& A, Dense& tau, Dense& C) {
  return LAPACKE_zunmqr(by_rows, side, op, C.rows, C.cols, tau.rows, LENT(A), Lent(tau), LENT(C));
}

int gelsy(Dense& A, Dense& B) {
  std::vector<int> columns(A.cols + 1);
  int rank = 0;
  // With nothing to factor, LAPACK leaves B as it is.
  if (A.rows == 0) B = Dense(B.rows, B.cols);
  return LAPACKE_zgelsy(by_rows, A.rows, A.cols, B.cols, LENT(A), LENT(B), columns.data(), 1e-9,
                        &rank);
}

int gesvd(Dense& A, Dense& U, Dense& values, Dense& Vt) {
  Dense unused(values.rows, 1);
  return LAPACKE_zgesvd(by_rows, 'S', 'S', A.rows, A.cols, LENT(A), LentReals(values), LENT(U),
                        LENT(Vt), LentReals(unused));
}

// Where a column is zero but for rounding, a reflector may be left out, and a row of R change sign.
auto product_and_moduli(bool has_order) {
  return [=](const Problem& p) {
    Dense R = triangle_of(p[0], Triangle::upper);
    const Dense product = reflector_product(p[0], p[1]) * R;
    for (Value& x : R.entries) x = abs(x);
    return Problem{product, R, has_order ? p[2] : Dense()};
  };
}

// Vectors are free to differ in phase, so these compare what they make with the values.
Problem values_and_product(const Dense& left, const Dense& values, const Dense& right) {
  return {values, left * diagonal_matrix(values, values.rows, values.rows) * right};
}

Problem sorted_eigenvalues(const Problem& p) {
  Dense w = p[1];
  std::ranges::sort(w.entries, {}, [](Value x) { return x.real(); });
  return {w};
}

}  // namespace

std::vector<Subject> orthogonal_subjects() {
  using enum Kind;
  constexpr auto nothing = Reports::nothing;
  constexpr auto non_finite = Reports::non_finite;
  // clang-format off
  return {
    {{"qr"}, graded, nothing, FROM_A { return {A, unset(least(s))}; },
     ON_P { return geqrf(p[0], p[1]); }, product_and_moduli(false), any_shape},
    {{"pivoted_qr"}, columns_shuffled, nothing,
     FROM_A { return {A, unset(least(s)), unset_indices(s.n)}; },
     ON_P { return geqp3(p[0], p[1], p[2]); }, product_and_moduli(true), any_shape},
    {{"apply_q_adjoint"}, uniform, nothing, FROM_A { return factored(A, draw.uniform(s.m, s.k)); },
     ON_P { return unmqr('L', 'C', p[0], p[1], p[2]); }, operands_at({2}), any_shape},
    {{"apply_q_right"}, uniform, nothing, FROM_A { return factored(A, draw.uniform(s.k, s.m)); },
     ON_P { return unmqr('R', 'N', p[0], p[1], p[2]); }, operands_at({2}), any_shape},
    {{"form_q"}, uniform, nothing, FROM_A { return factored(A, unset(s.m, s.m)); },
     ON_P { return unmqr('L', 'N', p[0], p[1], p[2] = identity(s.m)); }, operands_at({2}), any_shape},
    {{"least_squares"}, rows_shuffled, non_finite,
     FROM_A {
       // The solution would be small beside the residual of a random right-hand side.
       Dense B(std::max(s.m, s.n), s.k);
       std::ranges::copy((A * (draw.uniform(s.n, s.k) + Dense(s.n, s.k, 2))).entries, B.entries.begin());
       return {A, B, unset(int(shoal::least_squares_work_size(s.m, s.n)))};
     },
     ON_P { return gelsy(p[0], p[1]); },
     [](const Problem& p) { return Problem{block(p[1], 0, 0, p[0].cols, p[1].cols)}; }, any_shape},
    {{"symmetric_eigen"}, hermitian, non_finite, FROM_A { return {A, unset(s.n), unset(s.n, s.n)}; },
     ON_P {
       p[2] = p[0];
       return LAPACKE_zheev(by_rows, 'V', 'L', s.n, LENT(p[2]), LentReals(p[1]));
     },
     [](const Problem& p) { return values_and_product(p[2], p[1], adjoint(p[2])); }},
    {{"svd"}, uniform, non_finite,
     FROM_A { return {A, unset(s.m, least(s)), unset(least(s)), unset(least(s), s.n)}; },
     ON_P { return gesvd(p[0], p[1], p[2], p[3]); },
     [](const Problem& p) { return values_and_product(p[1], p[2], p[3]); }, any_shape},
    {{"general_eigenvalues"}, graded, non_finite, FROM_A { return {A, unset(s.n)}; },
     ON_P { return LAPACKE_zgeev(by_rows, 'N', 'N', s.n, LENT(p[0]), Lent(p[1]), nullptr, 1, nullptr, 1); },
     sorted_eigenvalues}};
// clang-format on
}

}  // namespace harness
