// What the typed code is handed: operands laid out in memory, and the level to call.
#pragma once

#include <array>
#include <cstddef>
#include <string>

#include "variants.hpp"

namespace harness {

// In a team of lanes, each vector lane passes its own matrix.
enum class Level { serial, vector, team, team_of_lanes, team_vector, batch };

struct Launch {
  Level level;
  int team_size = 1;
  int lanes = 1;
  bool in_scratch = false;  // Copy to scratch, call and copy back, with no barrier between
};

struct Image {
  std::vector<reference::Value> memory;
  std::ptrdiff_t start = 0;
  std::array<int, 3> extents{};
  std::array<std::ptrdiff_t, 3> strides{};

  reference::Value& at(int b, int i, int j) {
    return memory[start + b * strides[0] + i * strides[1] + j * strides[2]];
  }
};

struct Images {
  Image A, piv, B;
  Image info;
  bool shared_factors = false;
  bool tiny_per_matrix = false;  // Matrix b takes (b + 1) tiny
  double tiny = 0;
  Image disagreements = {.memory = {0}};  // Of threads and lanes about a status
};

using Runner = void (*)(const Launch&, Images&);

// Filled by the files that are compiled for each element type.
Runner& runner(const Variant& variant, reference::Precision precision);

}  // namespace harness
