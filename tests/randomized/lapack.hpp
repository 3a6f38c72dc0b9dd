// Hands matrices to LAPACK, whose complex double routines answer for every element type.
#pragma once

#include <complex>
#define lapack_complex_float std::complex<float>
#define lapack_complex_double std::complex<double>
#include <lapacke.h>

#include "subject.hpp"

namespace harness {

inline constexpr int by_rows = LAPACK_ROW_MAJOR;

// An array for one call. The matrix has what LAPACK wrote once the statement ends.
template <class T = std::complex<double>>
class Lent {
 public:
  explicit Lent(Dense& A) : home_(A) {
    for (const Value x : A.entries) array_.push_back(from_value<T>(renumbered(x, 1)));
    array_.emplace_back();
  }
  Lent(const Lent&) = delete;
  Lent& operator=(const Lent&) = delete;
  ~Lent() {
    for (std::size_t e = 0; e + 1 < array_.size(); ++e)
      home_.entries[e] = renumbered(to_value(array_[e]), -1);
  }

  operator T*() { return array_.data(); }  // NOLINT(*-explicit-*)

 private:
  // LAPACK counts rows from one. The negative pivots of a pair are the same in both.
  static Value renumbered(Value x, Real shift) {
    return std::is_integral_v<T> && x.real() >= 0 ? x + shift : x;
  }

  Dense& home_;
  std::vector<T> array_;
};

using LentPivots = Lent<int>;
using LentReals = Lent<double>;

inline char letter(Triangle triangle) { return triangle == Triangle::lower ? 'L' : 'U'; }
inline char letter(Op op) { return op == Op::plain ? 'N' : op == Op::transpose ? 'T' : 'C'; }
inline char letter(Diagonal diagonal) { return diagonal == Diagonal::unit ? 'U' : 'N'; }

// A matrix and its leading dimension.
#define LENT(A) Lent(A), std::max((A).cols, 1)

inline int getrf(Dense& A, Dense& piv) {
  return LAPACKE_zgetrf(by_rows, A.rows, A.cols, LENT(A), LentPivots(piv));
}

// In two steps, because OpenBLAS's own does not factor A if B has no columns.
inline int gesv(Dense A, Dense& B) {
  Dense piv(A.rows, 1);
  const int info = getrf(A, piv);
  if (info != 0) return info;
  return LAPACKE_zgetrs(by_rows, 'N', A.rows, B.cols, LENT(A), LentPivots(piv), LENT(B));
}

inline int potrf(Triangle triangle, Dense& A) {
  return LAPACKE_zpotrf(by_rows, letter(triangle), A.rows, LENT(A));
}

}  // namespace harness
