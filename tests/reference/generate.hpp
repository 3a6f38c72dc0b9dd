// The matrix types of LAPACK's linear-equation tests, from a seeded generator.
#pragma once

#include <random>

#include "dense.hpp"

namespace reference {

struct TestMatrix {
  Dense A;
  int status = 0;  // The one-based index of the first column that was set to zero
};

class Generator {
 public:
  static constexpr int general_types = 11;
  static constexpr int positive_definite_types = 9;
  static constexpr int triangular_types = 7;

  Generator(Precision precision, unsigned seed) : precision_(precision), engine_(seed) {}

  int integer(int least, int most);

  // Entries in (-1, 1).
  Dense uniform(int rows, int cols);
  Dense diagonally_dominant(int rows, int cols);

  // 1 diagonal, 2 upper, 3 lower, 4 full, 5 to 7 with zero columns, 8 and 9 ill-conditioned,
  // 10 and 11 near underflow and overflow.
  TestMatrix general(int type, int rows, int cols);

  // 1 diagonal, 2 full, 3 to 5 with a zero row and column, 6 and 7 ill-conditioned, 8 and 9 near
  // underflow and overflow.
  TestMatrix positive_definite(int type, int n);

  // 1 diagonal, 2 full, 3 and 4 ill-conditioned, 5 and 6 near underflow and overflow, 7 identity.
  // A unit diagonal comes from scaling the rows of those.
  Dense triangular(int type, int n, Triangle triangle, Diagonal diagonal);

  // A between random unitary matrices, or a unitary similarity.
  Dense mixed(Dense A, bool keep_hermitian);

  Precision precision() const { return precision_; }

 private:
  enum class Hardness { plain, ill_conditioned, nearly_singular, tiny, huge };

  Dense spectrum(int rows, int cols, Hardness hardness) const;
  Dense reflector_direction(int n);

  Precision precision_;
  std::mt19937 engine_;
};

}  // namespace reference
