// A plain host matrix in extended precision, wide enough for every element type.
#pragma once

#include <complex>
#include <limits>
#include <type_traits>
#include <vector>

namespace reference {

using Real = long double;
using Value = std::complex<Real>;

// What the checks need to know about an element type.
struct Precision {
  bool is_single;
  bool is_complex;

  Real ulp() const;
  Real eps() const { return ulp() / 2; }
  Real safe_minimum() const;
  Value rounded(Value x) const;
};

template <class T>
inline constexpr Precision precision_of = {sizeof(T) == (std::is_arithmetic_v<T> ? 4 : 8),
                                           !std::is_arithmetic_v<T>};

template <class T>
Value to_value(const T& x) {
  if constexpr (std::is_arithmetic_v<T>) return static_cast<Real>(x);
  else return {x.real(), x.imag()};
}

template <class T>
T from_value(Value x) {
  if constexpr (std::is_arithmetic_v<T>) {
    return static_cast<T>(x.real());
  } else {
    using Part = typename T::value_type;
    return T(static_cast<Part>(x.real()), static_cast<Part>(x.imag()));
  }
}

inline constexpr Real nan = std::numeric_limits<Real>::quiet_NaN();

struct Dense {
  int rows = 0;
  int cols = 0;
  std::vector<Value> entries;  // Row by row

  Dense() = default;
  Dense(int m, int n, Value fill = 0);
  Dense(std::initializer_list<std::initializer_list<Value>> lines);

  Value& operator()(int i, int j = 0) { return entries[static_cast<std::size_t>(i) * cols + j]; }
  Value operator()(int i, int j = 0) const {
    return entries[static_cast<std::size_t>(i) * cols + j];
  }
};

enum class Triangle { lower, upper };
enum class Diagonal { stored, unit };
enum class Op { plain, transpose, adjoint };

Dense identity(int n);
Dense operator*(const Dense& A, const Dense& B);
Dense operator*(Real factor, Dense A);
Dense operator-(Dense A, const Dense& B);
Dense operator+(const Dense& A, const Dense& B);
Dense scaled(Value factor, Dense A);
Dense diagonal_matrix(const Dense& values, int rows, int cols);
Dense applied(Op op, const Dense& A);
Dense block(const Dense& A, int first_row, int first_col, int rows, int cols);
Dense rounded(Precision precision, Dense A);

// One triangle of A, with `elsewhere` in the other.
Dense triangle_of(const Dense& A, Triangle triangle, Diagonal diagonal = Diagonal::stored,
                  Value elsewhere = 0);

// The 1-norm. It is NaN if any entry is.
Real norm(const Dense& A);

// Equality, where NaN equals NaN.
bool same(Value a, Value b);
bool same(const Dense& A, const Dense& B);
bool all_nan(const Dense& A);

}  // namespace reference
