#include "spectra.hpp"

#include <algorithm>
#include <cmath>

namespace reference {
namespace {

enum class Spread { even, geometric, clustered, close };

// From 1 down to ulp, or for `close` a few ulps apart.
Dense spectrum(Generator& generate, Spread spread, int rows, int cols, bool has_signs) {
  const Real ulp = generate.precision().ulp();
  const int count = std::min(rows, cols);
  Dense A(rows, cols);
  for (int i = 0; i < count; ++i) {
    const Real t = Real(i) / std::max(count - 1, 1);
    const Real values[] = {1 - t * (1 - ulp), std::pow(ulp, t), i == 0 ? 1 : ulp, 1 + 3 * i * ulp};
    A(i, i) = values[static_cast<int>(spread)] * (has_signs ? 2 * generate.integer(0, 1) - 1 : 1);
  }
  return A;
}

// The scales of LAPACK's reductions, and the wider ones of its drivers.
void add_scaled(std::vector<Dense>& types, Precision precision, const Dense& A) {
  const Real n = std::max({A.rows, A.cols, 1});
  const Real small = std::sqrt(precision.safe_minimum()) * n / precision.ulp();
  const Real tiny = precision.safe_minimum() / precision.ulp();
  for (const Real scale : {Real{1}, small, 1 / small, tiny, 1 / tiny}) types.push_back(scale * A);
}

// Each step along the diagonal shrinks, or grows, the entries by the same factor.
Dense graded(Generator& generate, int rows, int cols, int below, bool grows) {
  Dense A = generate.uniform(rows, cols);
  const Real count = std::max({rows, cols, 1});
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < cols; ++j) {
      const Real depth = (i + j) / count;
      A(i, j) *= i - j > below || j - i > 1
                     ? 0
                     : std::pow(generate.precision().ulp(), grows ? 2 - depth : depth);
    }
  }
  return A;
}

std::vector<Dense> common_types(Generator& generate, int rows, int cols, bool is_similarity) {
  std::vector<Dense> types = {Dense(rows, cols),
                              diagonal_matrix(Dense(std::min(rows, cols), 1, 1), rows, cols)};
  for (const Spread spread : {Spread::even, Spread::geometric, Spread::clustered, Spread::close}) {
    types.push_back(spectrum(generate, spread, rows, cols, true));
    for (const bool has_signs : {true, false})
      types.push_back(
          generate.mixed(spectrum(generate, spread, rows, cols, has_signs), is_similarity));
  }
  add_scaled(types, generate.precision(),
             generate.mixed(spectrum(generate, Spread::even, rows, cols, true), is_similarity));
  add_scaled(types, generate.precision(), generate.uniform(rows, cols));
  types.emplace_back(rows, cols, 1);
  for (const bool grows : {false, true})
    types.push_back(graded(generate, rows, cols, is_similarity ? 1 : 0, grows));
  return types;
}

std::vector<Dense> all_rounded(Precision precision, std::vector<Dense> types) {
  for (Dense& A : types) A = rounded(precision, A);
  return types;
}

}  // namespace

std::vector<Dense> hermitian_types(Generator& generate, int n) {
  std::vector<Dense> types = common_types(generate, n, n, true);
  for (Dense& A : types) A = 0.5 * (A + applied(Op::adjoint, A));
  return all_rounded(generate.precision(), types);
}

std::vector<Dense> singular_value_types(Generator& generate, int rows, int cols) {
  std::vector<Dense> types = common_types(generate, rows, cols, false);
  // A bidiagonal matrix with zeros on its diagonal, which a shifted sweep cannot pass.
  Dense A(rows, cols);
  for (int k = 0; k < std::min(rows, cols); ++k) {
    A(k, k) = generate.integer(0, 1);
    if (k + 1 < cols) A(k, k + 1) = 1;
  }
  types.push_back(A);
  return all_rounded(generate.precision(), types);
}

std::vector<Dense> nonsymmetric_types(Generator& generate, int n) {
  std::vector<Dense> types = common_types(generate, n, n, true);
  Dense shift(n, n);
  for (int i = 1; i < n; ++i) shift(i, i - 1) = 1;
  types.insert(types.end(), {shift, applied(Op::transpose, shift), shift + identity(n),
                             shift - applied(Op::transpose, shift)});
  if (n > 0) shift(0, n - 1) = 1;
  types.push_back(shift);

  for (const Spread spread : {Spread::even, Spread::geometric, Spread::clustered}) {
    Dense S = triangle_of(generate.uniform(n, n), Triangle::upper, Diagonal::unit) - identity(n) +
              spectrum(generate, spread, n, n, true);
    for (int i = 1; spread == Spread::even && i < n; i += 3) S(i, i - 1) = -S(i - 1, i);
    types.push_back(generate.mixed(S, true));
    S = generate.mixed(S, true);
    for (int i = 0; i < n; ++i) {
      for (int j = 0; j < n; ++j)
        S(i, j) *= std::pow(generate.precision().ulp(), Real(i - j) / (2 * std::max(n - 1, 1)));
    }
    S = generate.mixed(S, true);
    types.push_back(1 / std::max(norm(S), Real{1}) * S);
  }
  return all_rounded(generate.precision(), types);
}

std::vector<Ranked> ranked_types(Generator& generate, int rows, int cols) {
  const Precision precision = generate.precision();
  const Real tiny = precision.safe_minimum() / precision.ulp();
  const Dense U = generate.mixed(identity(rows), false);
  const Dense V = generate.mixed(identity(cols), false);
  const int most = std::min(rows, cols);
  std::vector<Ranked> types;
  for (const int rank : {most, 3 * most / 4, std::min(most, 1), 0}) {
    Dense S(rows, cols);
    Dense inverse(cols, rows);
    for (int i = 0; i < rank; ++i) {
      S(i, i) = 1 - Real(i) / (2 * rank);
      inverse(i, i) = Real{1} / S(i, i);
    }
    S = U * S * applied(Op::adjoint, V);
    inverse = V * inverse * applied(Op::adjoint, U);
    for (const Real scale : {Real{1}, tiny, 1 / tiny})
      types.push_back({rounded(precision, scale * S), 1 / scale * inverse, rank, scale});
  }
  return types;
}

}  // namespace reference
