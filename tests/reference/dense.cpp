#include "dense.hpp"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace reference {

Real Precision::ulp() const { return is_single ? FLT_EPSILON : DBL_EPSILON; }
Real Precision::safe_minimum() const { return is_single ? FLT_MIN : DBL_MIN; }

Value Precision::rounded(Value x) const {
  const auto round = [&](Real part) {
    return is_single ? Real{static_cast<float>(part)} : Real{static_cast<double>(part)};
  };
  return {round(x.real()), is_complex ? round(x.imag()) : 0};
}

Dense::Dense(int m, int n, Value fill)
    : rows(m), cols(n), entries(static_cast<std::size_t>(m) * n, fill) {}

Dense::Dense(std::initializer_list<std::initializer_list<Value>> lines)
    : rows(static_cast<int>(lines.size())), cols(static_cast<int>(lines.begin()->size())) {
  for (const auto& line : lines) entries.insert(entries.end(), line);
}

Dense identity(int n) {
  Dense A(n, n);
  for (int i = 0; i < n; ++i) A(i, i) = 1;
  return A;
}

Dense operator*(const Dense& A, const Dense& B) {
  Dense C(A.rows, B.cols);
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < B.cols; ++j) {
      // Spelled out, because std::complex's product is a slow library call.
      Real re = 0;
      Real im = 0;
      for (int k = 0; k < A.cols; ++k) {
        const Value a = A(i, k);
        const Value b = B(k, j);
        re += a.real() * b.real() - a.imag() * b.imag();
        im += a.real() * b.imag() + a.imag() * b.real();
      }
      C(i, j) = {re, im};
    }
  }
  return C;
}

Dense operator*(Real factor, Dense A) {
  for (Value& x : A.entries) x *= factor;
  return A;
}

Dense operator-(Dense A, const Dense& B) {
  std::ranges::transform(A.entries, B.entries, A.entries.begin(), std::minus{});
  return A;
}

Dense operator+(const Dense& A, const Dense& B) { return A - -1 * B; }

Dense scaled(Value factor, Dense A) {
  for (Value& x : A.entries) x *= factor;
  return A;
}

Dense diagonal_matrix(const Dense& values, int rows, int cols) {
  Dense A(rows, cols);
  for (int i = 0; i < values.rows; ++i) A(i, i) = values(i);
  return A;
}

Dense applied(Op op, const Dense& A) {
  if (op == Op::plain) return A;
  Dense result(A.cols, A.rows);
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) result(j, i) = op == Op::adjoint ? conj(A(i, j)) : A(i, j);
  }
  return result;
}

Dense block(const Dense& A, int first_row, int first_col, int rows, int cols) {
  Dense result(rows, cols);
  for (int i = 0; i < rows; ++i) {
    for (int j = 0; j < cols; ++j) result(i, j) = A(first_row + i, first_col + j);
  }
  return result;
}

Dense rounded(Precision precision, Dense A) {
  for (Value& x : A.entries) x = precision.rounded(x);
  return A;
}

Dense triangle_of(const Dense& A, Triangle triangle, Diagonal diagonal, Value elsewhere) {
  Dense result = A;
  for (int i = 0; i < A.rows; ++i) {
    for (int j = 0; j < A.cols; ++j) {
      if (triangle == Triangle::lower ? j > i : j < i) result(i, j) = elsewhere;
      if (i == j && diagonal == Diagonal::unit) result(i, j) = 1;
    }
  }
  return result;
}

Real norm(const Dense& A) {
  Real largest = 0;
  for (int j = 0; j < A.cols; ++j) {
    Real sum = 0;
    for (int i = 0; i < A.rows; ++i) sum += abs(A(i, j));
    if (std::isnan(sum)) return nan;
    largest = std::max(largest, sum);
  }
  return largest;
}

bool same(Value a, Value b) {
  const auto equal = [](Real x, Real y) { return x == y || (std::isnan(x) && std::isnan(y)); };
  return equal(a.real(), b.real()) && equal(a.imag(), b.imag());
}

bool same(const Dense& A, const Dense& B) {
  return A.rows == B.rows &&
         std::ranges::equal(A.entries, B.entries, [](Value a, Value b) { return same(a, b); });
}

bool all_nan(const Dense& A) {
  return std::ranges::all_of(A.entries, [](Value x) { return std::isnan(x.real()); });
}

}  // namespace reference
