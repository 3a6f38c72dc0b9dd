#include "routines.hpp"

#include <map>
#include <reference/ratios.hpp>
#include <reference/structured.hpp>

namespace bench {
namespace {

using namespace reference;
using In = const Sample&;

Dense adjoint(const Dense& A) { return applied(Op::adjoint, A); }
Dense lower(const Dense& A) { return triangle_of(A, Triangle::lower); }

Dense upper(const Dense& A) { return triangle_of(A, Triangle::upper); }
Dense hermitian_from(const Dense& A) {
  return lower(A) + adjoint(triangle_of(A, Triangle::lower, Diagonal::unit)) - identity(A.rows);
}

Real solved(Precision p, In in, In out) { return solve_ratio(p, in.A, out.x, in.x); }

// Libraries store Q in different ways, so this checks R alone.
Real qr(Precision p, const Dense& A, In out) {
  const Dense R = upper(out.A);
  return product_ratio(p, adjoint(A) * A, adjoint(R) * R);
}

Real pivoted_qr(Precision p, In in, In out) {
  Dense P(in.A.cols, in.A.cols);
  for (int j = 0; j < P.cols; ++j) P.entries.at(int(out.piv(j).real()) * P.cols + j) = 1;
  return qr(p, in.A * P, out);
}

Real frobenius(const Dense& A) {
  Real sum = 0;
  for (const Value x : A.entries) sum += std::norm(x);
  return std::sqrt(sum);
}

Real relative(Precision p, Value got, Value exact, Real size) {
  return abs(got - exact) / size / p.eps();
}

Real determinant(Precision p, In in, In out) {
  const auto [lu, pivots] = lu_factors(in.A);
  Value exact = 1;
  for (int k = 0; k < lu.rows; ++k) exact *= pivots(k) == Value(k) ? lu(k, k) : -lu(k, k);
  return relative(p, out.x(0), exact, abs(exact) * condition_number(in.A));
}

// The squares of the eigenvalues add up to the trace of the square.
Real general_eigen(Precision p, In in, In out) {
  const Dense square = in.A * in.A;
  Value difference = 0;
  for (int k = 0; k < square.rows; ++k) difference += square(k, k) - out.values(k) * out.values(k);
  return relative(p, difference, 0, square.rows * std::pow(frobenius(in.A), 2));
}

Real tridiagonal(Precision p, In in, In out) {
  Dense A = diagonal_matrix(in.A, in.A.rows, in.A.rows);
  for (int k = 1; k < A.rows; ++k) {
    A(k, k - 1) = in.B(k);
    A(k - 1, k) = in.C(k - 1);
  }
  return solve_ratio(p, A, out.x, in.x);
}

Real band_lu(Precision p, In in, In out) {
  const int n = in.A.cols;
  return product_ratio(p, from_band(block(in.A, bandwidth, 0, 2 * bandwidth + 1, n), n, bandwidth),
                       band_lu_product(from_band(out.A, n, 2 * bandwidth), out.piv));
}

Real band_cholesky(Precision p, In in, In out) {
  const Dense L = from_band(out.A, in.A.cols, 0);
  return product_ratio(p, from_band(in.A, in.A.cols, 0), lower(L * adjoint(L)));
}

Dense with_values(In out) { return out.B * diagonal_matrix(out.reals, out.B.rows, out.B.rows); }

#define JUDGED(ratio) []([[maybe_unused]] Precision p, In in, In out) { return ratio; }

const std::map<std::string, Routine>& routines() {
  using enum Input;
  constexpr double third = 1.0 / 3;
  // clang-format off
  static const std::map<std::string, Routine> all = {
    {"lu", {general, 0, 2, third, 0, JUDGED(lu_ratio(p, in.A, out.A, out.piv))}},
    {"lu_no_pivot", {dominant, 0, 2, third, 0, JUDGED(lu_ratio(p, in.A, out.A, {}))}},
    {"cholesky", {dominant, 0, 2, third / 2, 0,
                  JUDGED(cholesky_ratio(p, in.A, out.A, Triangle::lower))}},
    {"solve", {general, 0, 2, third, 1, solved}},
    {"solve_spd", {dominant, 0, 2, third / 2, 1, solved}},
    {"solve_lu", {general, 0, 2, 0, 1, solved}},
    {"solve_cholesky", {dominant, 0, 2, 0, 1, solved}},
    {"trsm_left", {general, 1, 2.5, 0.5, 0,
                   JUDGED(solve_ratio(p, triangle_of(in.A, Triangle::lower, Diagonal::unit), out.B,
                                      in.B))}},
    {"trsm_right", {dominant, 1, 2.5, 0.5, 0, JUDGED(product_ratio(p, in.B, out.B * upper(in.A)))}},
    {"trsv", {dominant, 0, 0.5, 0, 0.5, JUDGED(solve_ratio(p, upper(in.A), out.x, in.x))}},
    {"gemm", {general, 2, 3, 1, 0, JUDGED(product_ratio(p, in.A * in.B, out.C))}},
    {"gemm_update", {general, 2, 4, 1, 0, JUDGED(product_ratio(p, in.C + in.A * in.B, out.C))}},
    {"gemv", {general, 0, 1, 0, 1, JUDGED(product_ratio(p, in.A * in.x, out.y))}},
    {"update_symmetric", {general, 1, 1.5, 0.5, 0,
                          JUDGED(product_ratio(p, lower(in.A * applied(Op::transpose, in.A)),
                                               lower(out.B)))}},
    {"multiply_triangular", {general, 1, 2.5, 0.5, 0,
                             JUDGED(product_ratio(p, lower(in.A) * in.B, out.B))}},
    {"axpy", {general, 1, 3, 0, 1, JUDGED(product_ratio(p, 2 * in.A + in.B, out.B))}},
    {"copy", {general, 1, 2, 0, 0, JUDGED(product_ratio(p, in.A, out.B))}},
    {"set_identity", {general, 0, 1, 0, 0, JUDGED(product_ratio(p, identity(in.A.rows), out.A))}},
    {"norm", {general, 0, 1, 0, 1,
              JUDGED(relative(p, out.reals(0), frobenius(in.A), in.A.rows * frobenius(in.A)))}},
    {"inverse", {general, 0, 2, 1, 0,
                 JUDGED(std::fmin(inverse_ratio(p, out.A, in.A), inverse_ratio(p, in.A, out.A)))}},
    {"inverse_spd", {dominant, 0, 2, 0.5, 0, JUDGED(inverse_ratio(p, hermitian_from(out.A), in.A))}},
    {"determinant", {general, 0, 1, third, 0, determinant}},
    {"condition", {dominant, 0, 1, 0, 2.5,
                   JUDGED(out.reals(0).real() * condition_number(lower(in.A)))}},
    {"ldlt", {hermitian, 0, 2, third / 2, 0,
              JUDGED(ldlt_ratio(p, in.A, out.A, out.piv, Triangle::lower, Op::adjoint))}},
    {"qr", {general, 0, 2, 2 * third, 0, JUDGED(qr(p, in.A, out))}},
    {"qr_solve", {general, 0, 2, 2 * third, 1.5, solved}},
    {"pivoted_qr", {general, 0, 2, 2 * third, 0, pivoted_qr}},
    {"least_squares", {general, 0, 1, 2 * third, 1.5, solved}},
    {"symmetric_eigen", {hermitian, 1, 2, 4.5, 0,
                         JUDGED(product_ratio(p, in.A, with_values(out) * adjoint(out.B)) / 2)}},
    {"svd", {general, 2, 3, 10.5, 0, JUDGED(product_ratio(p, in.A, with_values(out) * out.C) / 2)}},
    {"singular_values", {general, 0, 1, 4 * third, 0,
                         JUDGED(relative(p, frobenius(out.reals), frobenius(in.A),
                                         2 * in.A.rows * frobenius(in.A)))}},
    {"general_eigen", {general, 0, 1, 5, 0, general_eigen}},
    {"tridiagonal", {Input::tridiagonal, 2, 5, 0, 0, bench::tridiagonal}},
    {"band_lu", {band, 0, 5 * bandwidth + 2, 0, 0, band_lu}},
    {"band_cholesky", {positive_band, 0, 2 * bandwidth + 2, 0, 0, band_cholesky}}};
  // clang-format on
  return all;
}

}  // namespace

int Routine::rows(int n) const {
  return input == Input::band            ? 3 * bandwidth + 1
         : input == Input::positive_band ? bandwidth + 1
                                         : n;
}

const Routine& routine_named(const std::string& name) {
  if (!routines().contains(name)) throw std::invalid_argument("unknown routine " + name);
  return routines().at(name);
}

std::string routine_names() {
  std::string names;
  for (const auto& [name, routine] : routines()) names += (names.empty() ? "" : ",") + name;
  return names;
}

}  // namespace bench
