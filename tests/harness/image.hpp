// What the typed code is handed: operands laid out in memory, and the level to call.
#pragma once

#include <cstddef>
#include <reference/dense.hpp>
#include <string>
#include <vector>

namespace harness {

// In a team of lanes, each vector lane passes its own matrix.
enum class Level { serial, vector, team, team_of_lanes, team_vector, batch };

struct Launch {
  Level level;
  int team_size = 1;
  int lanes = 1;
  bool in_scratch = false;  // Copy to scratch, call and copy back, with no barrier between
};

// The arguments that are not arrays.
struct Numbers {
  double alpha[2] = {1, 0};  // Or tiny, or a tolerance
  double beta[2] = {0, 0};
  int sizes[3] = {};
  bool alpha_per_matrix = false;  // Matrix b takes (b + 1) alpha
  unsigned shared = 0;            // A bit for each operand whose first matrix serves the batch
  int overlapping[2] = {};        // Operands that start at one address
  bool may_trap = false;          // The input is not regular, although no result shows it
};

// An operand or a field of the result, in the execution space's memory.
struct Array {
  char* data;
  int bytes;  // Of an element
  int count, rows, cols;
  std::ptrdiff_t step, row_stride, col_stride;
};

struct Arrays {
  static constexpr int most = 8;

  Array operands[most];
  Array results[3];
  Array tokens;  // For each matrix, a digest of the result, and how many workers had another
  int operand_count;
  Numbers numbers;
};

enum class Type { index, single, twice, complex_single, complex_twice };

struct Parameter {
  Type type;
  bool is_input = false;
};

// Entered by the files that are compiled for each element type.
struct Call {
  std::vector<Parameter> operands;
  std::vector<Parameter> results;
  bool has_teams = true;
  void (*run)(const Launch&, const Arrays&) = nullptr;
};

Call& call_named(const std::string& name, reference::Precision precision);

}  // namespace harness
