#include "structured.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reference {
namespace {

// Clears column k below row `keep` by rotations of rows, which can also be applied to the columns.
void clear_below(Dense& A, int k, int keep, bool as_similarity) {
  for (int i = keep + 1; i < A.rows && k < A.cols; ++i) {
    const Real length = std::hypot(abs(A(keep, k)), abs(A(i, k)));
    if (length == 0) continue;
    const Value c = A(keep, k) / length;
    const Value s = A(i, k) / length;
    const auto rotate = [](Value& x, Value& y, Value a, Value b) {
      y = a * y - b * std::exchange(x, conj(a) * x + conj(b) * y);
    };
    for (int j = 0; j < A.cols; ++j) rotate(A(keep, j), A(i, j), c, s);
    for (int j = 0; as_similarity && j < A.rows; ++j) rotate(A(j, keep), A(j, i), conj(c), conj(s));
  }
}

Dense within_band(Dense A, int below, int above) {
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) A(i, j) = i - j > below || j - i > above ? 0 : A(i, j);
  }
  return A;
}

// The narrower side goes first, so that the other does not fill it again.
Dense banded(const Dense& full, int below, int above) {
  const bool flips = below > above;
  Dense A = applied(flips ? Op::transpose : Op::plain, full);
  for (int k = 0; k < std::max(A.rows, A.cols); ++k) {
    clear_below(A, k, k + std::min(below, above), false);
    A = applied(Op::transpose, A);
    clear_below(A, k, k + std::max({below, above, 1}), false);
    A = applied(Op::transpose, A);
  }
  return within_band(applied(flips ? Op::transpose : Op::plain, A), below, above);
}

Dense with_mirror(Dense A, Op mirror) {
  for (int i = 0; i < A.rows; ++i) {
    if (mirror == Op::adjoint) A(i, i) = A(i, i).real();
    for (int j = 0; j < i; ++j) A(j, i) = mirror == Op::adjoint ? conj(A(i, j)) : A(i, j);
  }
  return A;
}

void clear_lines(Dense& A, int first, int end, bool rows_too) {
  for (int j = first; j < end; ++j) {
    for (int i = 0; i < A.rows; ++i) A(i, j) = 0;
    for (int i = 0; rows_too && i < A.cols; ++i) A(j, i) = 0;
  }
}

// The one-based first, last or middle step.
int zero_step(int which, int steps) {
  return steps == 0 ? 0 : which == 0 ? 1 : which == 1 ? steps : steps / 2 + 1;
}

}  // namespace

std::vector<TestMatrix> band_types(Generator& generate, int rows, int cols, int below, int above) {
  std::vector<TestMatrix> types;
  for (int type = 4; type <= Generator::general_types; ++type) {
    const bool has_zeros = 5 <= type && type <= 7;
    Dense A = banded(generate.general(has_zeros ? 4 : type, rows, cols).A, below, above);
    const int status = has_zeros ? zero_step(type - 5, std::min(rows, cols)) : 0;
    if (status > 0) clear_lines(A, status - 1, type == 7 ? cols : status, false);
    types.push_back({rounded(generate.precision(), A), status});
  }
  return types;
}

std::vector<TestMatrix> positive_band_types(Generator& generate, int n, int width) {
  std::vector<TestMatrix> types;
  for (int type = 2; type <= Generator::positive_definite_types; ++type) {
    const bool has_zeros = 3 <= type && type <= 5;
    Dense A = generate.positive_definite(has_zeros ? 2 : type, n).A;
    for (int k = 0; k < n; ++k) clear_below(A, k, k + std::max(width, 1), true);
    A = with_mirror(within_band(A, width, width), Op::adjoint);
    const int status = has_zeros ? zero_step(type - 3, n) : 0;
    if (status > 0) clear_lines(A, status - 1, status, true);
    types.push_back({rounded(generate.precision(), A), status});
  }
  return types;
}

std::vector<TestMatrix> indefinite_types(Generator& generate, int n, Op mirror) {
  std::vector<TestMatrix> types;
  const Dense Q = generate.mixed(identity(n), false);
  for (const int type : {1, 2, 3, 4, 5, 6, 7, 8, 9, 10}) {
    Dense A = generate.positive_definite(1, n).A;
    if (type >= 7) {
      const Real ulp = generate.precision().ulp();
      const Real tiny = generate.precision().safe_minimum() / ulp / 4;
      const Real condition = type == 7   ? std::sqrt(Real{0.1} / ulp)
                             : type == 8 ? Real{0.1} / ulp
                                         : 2;
      for (int i = 0; i < n; ++i)
        A(i, i) = (type == 9    ? tiny
                   : type == 10 ? 1 / tiny
                                : 1) *
                  std::pow(condition, -Real(i) / std::max(n - 1, 1));
    }
    for (int i = 0; i < n; ++i) A(i, i) *= 2 * generate.integer(0, 1) - 1;
    if (type > 1) A = with_mirror(Q * A * applied(mirror, Q), mirror);
    const int step = 3 <= type && type <= 6 ? zero_step(type - 3, n) : 0;
    if (step > 0) clear_lines(A, step - 1, type == 6 ? n : step, true);
    types.push_back({rounded(generate.precision(), A), std::min(step, 1)});
  }
  Dense hollow = with_mirror(generate.uniform(n, n), mirror);
  for (int i = 0; i < n; ++i) hollow(i, i) = 0;
  types.push_back({hollow, n == 1 ? 1 : 0});
  return types;
}

Dense to_band(const Dense& A, int below, int above, int diagonal_row, Value unused) {
  Dense AB(diagonal_row + below + 1, A.cols, unused);
  for (int j = 0; j < A.cols; ++j) {
    for (int i = std::max(j - above, 0); i < std::min(j + below + 1, A.rows); ++i)
      AB(diagonal_row + i - j, j) = A(i, j);
  }
  return AB;
}

Dense from_band(const Dense& AB, int rows, int diagonal_row) {
  Dense A(rows, AB.cols);
  for (int j = 0; j < A.cols; ++j) {
    for (int i = std::max(j - diagonal_row, 0); i < std::min(j - diagonal_row + AB.rows, rows); ++i)
      A(i, j) = AB(diagonal_row + i - j, j);
  }
  return A;
}

Dense diagonal_of(const Dense& A, int below) {
  Dense d(std::max(A.rows - std::abs(below), 0), 1);
  for (int k = 0; k < d.rows; ++k) d(k) = below > 0 ? A(k + below, k) : A(k, k - below);
  return d;
}

Dense band_lu_product(const Dense& factors, const Dense& pivots) {
  Dense A = triangle_of(factors, Triangle::upper);
  for (int k = pivots.rows - 1; k >= 0; --k) {
    const auto p = static_cast<int>(pivots(k).real());
    if (p < k || p >= A.rows) return {A.rows, A.cols, nan};
    for (int j = 0; j < A.cols; ++j) {
      for (int i = k + 1; i < A.rows; ++i) A(i, j) += factors(i, k) * A(k, j);
      std::swap(A(k, j), A(p, j));
    }
  }
  return A;
}

}  // namespace reference
