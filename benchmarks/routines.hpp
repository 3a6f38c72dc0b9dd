// What each timed routine takes, what it must move and compute, and how its answer is judged.
#pragma once

#include <functional>
#include <reference/dense.hpp>
#include <string>

namespace bench {

// General matrices need pivoting. Dominant ones are Hermitian too.
enum class Input { general, hermitian, dominant, tridiagonal, band, positive_band };

// The diagonals on each side in the band routines.
inline constexpr int bandwidth = 2;

// One matrix's operands. Each routine uses some of them.
struct Sample {
  reference::Dense A, B, C, x, y, piv, reals, values;
};

struct Routine {
  Input input;
  int more_matrices;  // Of B and C. A tridiagonal matrix has its diagonals in B, A and C
  double moved;       // The entries read and written, over n^2, or over n for narrow input
  double cubic;       // The leading terms of LAPACK's count of multiply-adds
  double quadratic;
  std::function<reference::Real(reference::Precision, const Sample&, const Sample&)> residual;

  // The shape of A, B and C.
  int rows(int n) const;
  int cols(int n) const { return input == Input::tridiagonal ? 1 : n; }

  // The entries of a copy that moves as much.
  double copied(int n) const { return moved / 2 * n * (input < Input::tridiagonal ? n : 1); }
};

// Throws if there is none of that name.
const Routine& routine_named(const std::string& name);
std::string routine_names();

}  // namespace bench
