#include "ratios.hpp"

#include <algorithm>
#include <cmath>

namespace reference {
namespace {

Real relative(Real error, Real size, Precision precision) {
  return error == 0 ? 0 : error / size / precision.eps();
}

template <class Ratio>
Real worst_column(int cols, const Ratio& ratio) {
  Real worst = 0;
  for (int j = 0; j < cols; ++j) {
    const Real value = ratio(j);
    if (std::isnan(value)) return nan;
    worst = std::max(worst, value);
  }
  return worst;
}

Dense column(const Dense& A, int j) { return block(A, 0, j, A.rows, 1); }

void swap_rows(Dense& A, int i, int k) {
  for (int j = 0; j < A.cols; ++j) std::swap(A(i, j), A(k, j));
}

}  // namespace

Real lu_ratio(Precision precision, const Dense& A, const Dense& factors, const Dense& pivots) {
  const int steps = std::min(A.rows, A.cols);
  const Dense L = triangle_of(block(factors, 0, 0, A.rows, steps), Triangle::lower, Diagonal::unit);
  Dense product = L * triangle_of(block(factors, 0, 0, steps, A.cols), Triangle::upper);
  for (int k = std::min(steps, pivots.rows) - 1; k >= 0; --k) {
    const Real p = pivots(k).real();
    if (p < k || p >= A.rows) return nan;
    swap_rows(product, k, static_cast<int>(p));
  }
  return relative(norm(product - A), A.cols * norm(A), precision);
}

Real cholesky_ratio(Precision precision, const Dense& A, const Dense& factor, Triangle triangle) {
  const Dense stored = triangle_of(factor, triangle);
  const Dense L = triangle == Triangle::lower ? stored : applied(Op::adjoint, stored);
  return relative(norm(L * applied(Op::adjoint, L) - A), A.cols * norm(A), precision);
}

Real solve_ratio(Precision precision, const Dense& A, const Dense& X, const Dense& B) {
  const Dense residual = B - A * X;
  const Real norm_A = norm(A);
  return worst_column(B.cols, [&](int j) {
    return relative(norm(column(residual, j)), norm_A * norm(column(X, j)), precision);
  });
}

Real forward_ratio(Precision precision, const Dense& X, const Dense& exact, Real condition) {
  const Dense error = X - exact;
  const auto largest = [](const Dense& A, int j) {
    return norm(applied(Op::transpose, column(A, j)));
  };
  return worst_column(X.cols, [&](int j) {
    return relative(largest(error, j), largest(exact, j) * condition, precision);
  });
}

Real inverse_ratio(Precision precision, const Dense& X, const Dense& A) {
  return relative(norm(identity(A.rows) - X * A), A.rows * norm(A) * norm(X), precision);
}

Real product_ratio(Precision precision, const Dense& A, const Dense& product) {
  return relative(norm(product - A), std::max(A.rows, A.cols) * norm(A), precision);
}

Real orthogonality_ratio(Precision precision, const Dense& Q) {
  return relative(norm(identity(Q.cols) - applied(Op::adjoint, Q) * Q), Q.rows, precision);
}

// L = P(1) L(1) P(2) L(2) ..., and U likewise from the last column.
Real ldlt_ratio(Precision precision, const Dense& A, const Dense& factors, const Dense& pivots,
                Triangle triangle, Op mirror) {
  const int n = A.rows;
  const auto at = [&](int k) { return triangle == Triangle::lower ? k : n - 1 - k; };
  Dense Lt = identity(n);
  Dense D(n, n);
  for (int k = 0; k < n;) {
    const auto stored = static_cast<int>(pivots(at(k)).real());
    const int end = k + (stored < 0 ? 2 : 1);
    const int p = stored < 0 ? -1 - stored : stored;
    if (end > n || p >= n || at(p) < end - 1 || pivots(at(end - 1)) != pivots(at(k))) return nan;
    swap_rows(Lt, at(end - 1), p);
    for (int j = k; j < end; ++j) {
      for (int i = j; i < n; ++i) {
        const Value entry = factors(at(i), at(j));
        if (i < end) D(at(j), at(i)) = mirror == Op::adjoint ? conj(entry) : entry;
        if (i < end) D(at(i), at(j)) = entry;
        for (int c = 0; i >= end && c < n; ++c) Lt(at(j), c) += entry * Lt(at(i), c);
      }
    }
    k = end;
  }
  const Dense L = applied(Op::transpose, Lt);
  return product_ratio(precision, A, L * D * applied(mirror, L));
}

Dense reflector_product(const Dense& factors, const Dense& tau) {
  const Dense V = triangle_of(factors, Triangle::lower, Diagonal::unit);
  Dense Q = identity(factors.rows);
  for (int k = 0; k < tau.rows; ++k) {
    const Dense v = column(V, k);
    Q = Q - scaled(tau(k), Q * v) * applied(Op::adjoint, v);
  }
  return Q;
}

Factors lu_factors(Dense A, bool pivoting) {
  Dense pivots(std::min(A.rows, A.cols), 1);
  const auto weight = [](Value x) { return std::abs(x.real()) + std::abs(x.imag()); };
  for (int k = 0; k < pivots.rows; ++k) {
    int p = k;
    for (int i = k; pivoting && i < A.rows; ++i) p = weight(A(i, k)) > weight(A(p, k)) ? i : p;
    pivots(k) = p;
    swap_rows(A, k, p);
    if (A(k, k) == Value(0)) continue;
    for (int i = k + 1; i < A.rows; ++i) {
      A(i, k) /= A(k, k);
      for (int j = k + 1; j < A.cols; ++j) A(i, j) -= A(i, k) * A(k, j);
    }
  }
  return {A, pivots};
}

Dense cholesky_factor(const Dense& A, Triangle triangle) {
  Dense U = triangle_of(lu_factors(A, false).lu, Triangle::upper);
  for (int i = 0; i < U.rows; ++i) {
    const Real root = std::sqrt(U(i, i).real());
    for (int j = i + 1; j < U.cols; ++j) U(i, j) /= root;
    U(i, i) = root;
  }
  return triangle == Triangle::upper ? U : applied(Op::adjoint, U);
}

Real condition_number(const Dense& A) {
  const auto [lu, pivots] = lu_factors(A);
  const int n = A.rows;
  Dense inverse = identity(n);
  for (int k = 0; k < n; ++k) swap_rows(inverse, k, static_cast<int>(pivots(k).real()));
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      for (int k = 0; k < i; ++k) inverse(i, j) -= lu(i, k) * inverse(k, j);
    }
    for (int i = n - 1; i >= 0; --i) {
      for (int k = i + 1; k < n; ++k) inverse(i, j) -= lu(i, k) * inverse(k, j);
      inverse(i, j) /= lu(i, i);
    }
  }
  return norm(A) * norm(inverse);
}

}  // namespace reference
