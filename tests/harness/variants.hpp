// The calls of the LU, Cholesky and triangular routines that the tests make.
#pragma once

#include <reference/dense.hpp>
#include <string>

namespace harness {

using reference::Diagonal;
using reference::Op;
using reference::Triangle;

enum class Routine {
  add_radial,
  lu,
  lu_no_pivot,
  solve_lu,
  solve,
  cholesky,
  solve_cholesky,
  solve_spd,
  solve_triangular
};

// Whether A and piv are inputs only.
constexpr bool takes_factors(Routine routine) {
  return routine == Routine::solve_lu || routine == Routine::solve_cholesky ||
         routine == Routine::solve_triangular;
}

constexpr bool is_solve(Routine routine) {
  return takes_factors(routine) || routine == Routine::solve || routine == Routine::solve_spd;
}

struct Variant {
  Routine routine;
  bool vector = false;  // B has one rank less
  Op op = Op::plain;
  Triangle triangle = Triangle::lower;
  Diagonal diagonal = Diagonal::stored;
  bool on_right = false;
  bool pivots = true;
  int rows = 0;  // A's static extents, if it has them
  int cols = rows;
};

std::string name_of(const Variant& variant);

// Compile time is too short for every combination, so these cover each pair of options that meet.
// clang-format off
inline constexpr Variant variants[] = {
    {.routine = Routine::add_radial},
    {.routine = Routine::lu},
    {.routine = Routine::lu, .rows = 5},
    {.routine = Routine::lu, .rows = 3, .cols = 6},
    {.routine = Routine::lu_no_pivot},
    {.routine = Routine::solve_lu},
    {.routine = Routine::solve_lu, .vector = true, .op = Op::transpose},
    {.routine = Routine::solve_lu, .op = Op::adjoint, .rows = 3},
    {.routine = Routine::solve_lu, .vector = true, .op = Op::adjoint, .pivots = false},
    {.routine = Routine::solve},
    {.routine = Routine::solve, .vector = true},
    {.routine = Routine::solve, .vector = true, .rows = 2},
    {.routine = Routine::cholesky},
    {.routine = Routine::cholesky, .triangle = Triangle::upper},
    {.routine = Routine::solve_cholesky, .triangle = Triangle::upper},
    {.routine = Routine::solve_cholesky, .vector = true, .rows = 5},
    {.routine = Routine::solve_spd, .vector = true},
    {.routine = Routine::solve_spd, .triangle = Triangle::upper, .rows = 3},
    {.routine = Routine::solve_triangular},
    {.routine = Routine::solve_triangular, .vector = true, .op = Op::adjoint,
     .diagonal = Diagonal::unit},
    {.routine = Routine::solve_triangular, .op = Op::adjoint, .triangle = Triangle::upper,
     .on_right = true},
    {.routine = Routine::solve_triangular, .vector = true, .op = Op::transpose,
     .diagonal = Diagonal::unit, .on_right = true, .rows = 5},
};
// clang-format on

}  // namespace harness
