#include "generate.hpp"

#include <algorithm>
#include <cmath>

namespace reference {
namespace {

// (I - 2 v v^H) A, for a unit vector v.
Dense reflected(const Dense& v, const Dense& A) {
  return A - (2 * v) * (applied(Op::adjoint, v) * A);
}

// An upper trapezoid with the singular values of A, by Givens rotations.
Dense triangularized(Dense A) {
  for (int k = 0; k < std::min(A.rows, A.cols); ++k) {
    for (int i = k + 1; i < A.rows; ++i) {
      const Real length = std::hypot(abs(A(k, k)), abs(A(i, k)));
      if (length == 0) continue;
      const Value c = A(k, k) / length;
      const Value s = A(i, k) / length;
      for (int j = k; j < A.cols; ++j) {
        const Value top = conj(c) * A(k, j) + conj(s) * A(i, j);
        A(i, j) = c * A(i, j) - s * A(k, j);
        A(k, j) = top;
      }
    }
  }
  return triangle_of(A, Triangle::upper);
}

}  // namespace

int Generator::integer(int least, int most) {
  return std::uniform_int_distribution(least, most)(engine_);
}

Dense Generator::uniform(int rows, int cols) {
  std::uniform_real_distribution<double> draw(-1, 1);
  Dense A(rows, cols);
  for (Value& x : A.entries) x = precision_.rounded({draw(engine_), draw(engine_)});
  return A;
}

Dense Generator::diagonally_dominant(int rows, int cols) {
  Dense A = uniform(rows, cols);
  for (int i = 0; i < std::min(rows, cols); ++i) {
    A(i, i) += (integer(0, 1) == 0 ? -2 : 2) * std::max(rows, cols);
  }
  return rounded(precision_, A);
}

// Singular values fall geometrically from the norm to norm / condition.
Dense Generator::spectrum(int rows, int cols, Hardness hardness) const {
  const Real worst_condition = Real{0.1} / precision_.ulp();
  const Real tiny = precision_.safe_minimum() / precision_.ulp() / 4;
  Real condition = 2;
  Real scale = 1;
  if (hardness == Hardness::ill_conditioned) condition = std::sqrt(worst_condition);
  if (hardness == Hardness::nearly_singular) condition = worst_condition;
  if (hardness == Hardness::tiny) scale = tiny;
  if (hardness == Hardness::huge) scale = 1 / tiny;

  Dense A(rows, cols);
  const int rank = std::min(rows, cols);
  for (int i = 0; i < rank; ++i) {
    A(i, i) = scale * std::pow(condition, -static_cast<Real>(i) / std::max(rank - 1, 1));
  }
  return A;
}

Dense Generator::reflector_direction(int n) {
  const Dense v = uniform(n, 1);
  return 1 / std::sqrt((applied(Op::adjoint, v) * v)(0, 0).real()) * v;
}

Dense Generator::mixed(Dense A, bool keep_hermitian) {
  for (int pass = 0; pass < std::min(A.rows, A.cols); ++pass) {
    const Dense u = reflector_direction(A.rows);
    const Dense v = keep_hermitian ? u : reflector_direction(A.cols);
    A = applied(Op::adjoint, reflected(v, applied(Op::adjoint, reflected(u, A))));
  }
  return A;
}

TestMatrix Generator::general(int type, int rows, int cols) {
  Dense A = spectrum(rows, cols, static_cast<Hardness>(std::max(type - 7, 0)));
  if (type > 1) A = mixed(A, false);
  if (type == 2) A = triangularized(A);
  if (type == 3) A = applied(Op::adjoint, triangularized(applied(Op::adjoint, A)));

  const int steps = std::min(rows, cols);
  int status = 0;
  if (5 <= type && type <= 7 && steps > 0) {
    status = type == 5 ? 1 : (type == 6 ? steps : steps / 2 + 1);
    for (int j = status - 1; j < (type == 7 ? cols : status); ++j) {
      for (int i = 0; i < rows; ++i) A(i, j) = 0;
    }
  }
  return {rounded(precision_, A), status};
}

TestMatrix Generator::positive_definite(int type, int n) {
  Dense A = spectrum(n, n, static_cast<Hardness>(std::max(type - 5, 0)));
  if (type > 1) A = mixed(A, true);

  int status = 0;
  if (3 <= type && type <= 5 && n > 0) status = type == 3 ? 1 : (type == 4 ? n : n / 2 + 1);
  for (int i = 0; i < n; ++i) {
    A(i, i) = A(i, i).real();
    for (int j = 0; j <= i; ++j) {
      if (i + 1 == status || j + 1 == status) A(i, j) = 0;
      A(j, i) = conj(A(i, j));
    }
  }
  return {rounded(precision_, A), status};
}

Dense Generator::triangular(int type, int n, Triangle triangle, Diagonal diagonal) {
  if (type == 7) return identity(n);
  Dense A = spectrum(n, n, static_cast<Hardness>(std::max(type - 2, 0)));
  if (type > 1) A = triangularized(mixed(A, false));

  // Rotations leave a positive diagonal, which would hide a wrong conjugation.
  const Dense phases = uniform(n, 1);
  for (int i = 0; i < n; ++i) {
    const Value divisor = diagonal == Diagonal::unit ? A(i, i) : phases(i) / abs(phases(i));
    for (int j = i; j < n; ++j) A(i, j) /= divisor;
  }
  A = triangle_of(A, Triangle::upper, diagonal);
  return rounded(precision_, triangle == Triangle::upper ? A : applied(Op::transpose, A));
}

}  // namespace reference
