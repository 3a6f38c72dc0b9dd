// The routines for band matrices.
#pragma once

#include <shoal/algorithms/band.hpp>
#include <shoal/routines/cholesky.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The diagonals of a general band, without those that exchanges fill.
struct Bandwidths {
  Size below;
  Size above;

  template <class Matrix>
  SHOAL_INLINE constexpr bool fit(const Matrix& AB) const {
    return 0 <= below && below < AB.row_extent && 0 <= above && above < AB.row_extent - 2 * below;
  }

  template <class Matrix>
  SHOAL_INLINE constexpr auto matrix(const Matrix& AB, Size rows) const {
    return band_matrix(AB, int(below + above), rows);
  }
};

struct BandLU {
  static constexpr Form form = Form::dense;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "BandLU";
  static constexpr const char* names = "AB piv";

  Bandwidths widths;
  Size rows;

  template <class Binder, class Matrix, class Pivots, std::integral... Rows>
    requires(sizeof...(Rows) <= 1)
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& AB, Pivots& piv, Size below,
                                          Size above, Rows... rows) {
    auto ab = bind(MatrixRole<Use::update>{}, AB);
    const Size m = first_of(Size(rows)..., Size(ab.ref.col_extent));
    return make_task(
        BandLU{{below, above}, m}, ab,
        cut_to(bind(PivotsRole<Use::write>{}, piv), min<Size>(max<Size>(m, 0), ab.ref.col_extent)));
  }

  template <class Matrix, class Pivots>
  SHOAL_INLINE constexpr const char* problem(const Matrix& AB, const Pivots& piv) const {
    if (!widths.fit(AB))
      return "shoal::BandLU: AB needs 2 kl + ku + 1 rows, and neither may be negative";
    return piv.row_extent == min<Size>(rows, AB.col_extent) && rows <= INT_MAX
               ? nullptr
               : "shoal::BandLU: piv needs min(rows, columns) entries";
  }

  template <class Matrix, class Pivots>
  static Size useful_lanes(const Matrix& AB, const Pivots&) {
    return AB.row_extent / 3;
  }

  template <class Executor, class Matrix, class Pivots>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& AB,
                                         const Pivots& piv) const {
    return factor_band_lu(exec, widths.matrix(AB, rows), int(widths.below), int(widths.above), piv);
  }
};

struct SolvesInBand {
  static constexpr Form form = Form::dense;
  static constexpr const char* names = "AB B piv";

  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr bool fits(const Matrix& AB, const RightHandSides& B) {
    return AB.row_extent > 0 && fits_system(B, transpose(AB));
  }

  template <class Matrix, class RightHandSides, class... Pivots>
  static Size useful_lanes(const Matrix&, const RightHandSides& B, const Pivots&...) {
    return B.col_extent;
  }
};

template <bool Transpose, bool Conjugate>
struct SolveBandLUJob : SolvesInBand {
  static constexpr const char* routine = "SolveBandLU";

  Bandwidths widths;

  template <class Matrix, class RightHandSides, class Pivots>
  SHOAL_INLINE constexpr const char* problem(const Matrix& AB, const RightHandSides& B,
                                             const Pivots& piv) const {
    if (!widths.fit(AB))
      return "shoal::SolveBandLU: AB needs 2 kl + ku + 1 rows, and neither may be negative";
    return fits(AB, B) && agree(piv.row_extent, AB.col_extent)
               ? nullptr
               : "shoal::SolveBandLU: piv and B must match the columns of AB";
  }

  template <class Executor, class Matrix, class RightHandSides, class Pivots>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& AB,
                                        const RightHandSides& B, const Pivots& piv) const {
    auto A = conjugate_if<Conjugate>(widths.matrix(AB, AB.col_extent));
    solve_by_columns(exec, B, [&](const auto& x) {
      solve_with_band_lu<Transpose>(
          A, int(widths.below), int(widths.above), piv, x,
          "shoal::SolveBandLU: piv(k) must lie in [k, k + kl]: pivots are zero-based");
    });
    return 0;
  }
};

struct SolveBandLU {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Matrix, class Pivots, class RightHandSides>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& AB, const Pivots& piv,
                                          RightHandSides& B, Size below, Size above) {
    auto ab = bind(MatrixRole<Use::read>{}, Adapter<Matrix>::stored(AB));
    using Job = SolveBandLUJob<Adapter<Matrix>::transposes, is_conjugated<Matrix, decltype(ab)>>;
    return make_task(Job{{}, {below, above}}, ab, bind(SolutionRole{}, B),
                     cut_to(bind(PivotsRole<Use::read>{}, piv), ab.ref.col_extent));
  }
};

// A triangle's band fills AB: its diagonal is the first row, or for the upper triangle the last.
template <bool IsUpper, class Matrix>
SHOAL_INLINE constexpr auto triangular_band(const Matrix& AB) {
  return band_matrix(AB, IsUpper ? AB.rows().end - 1 : 0, AB.col_extent);
}

template <bool IsUpper>
struct BandCholeskyJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* names = "AB";

  template <class Matrix>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& AB) {
    return AB.row_extent > 0 ? nullptr : "shoal::BandCholesky: AB needs a row for the diagonal";
  }

  template <class Matrix>
  static Size useful_lanes(const Matrix& AB) {
    return AB.row_extent - 1;
  }

  template <class Executor, class Matrix>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& AB) const {
    return factor_cholesky(InBand<Executor>{exec, AB.rows().end - 1},
                           transpose<IsUpper>(triangular_band<IsUpper>(AB)));
  }
};

struct BandCholesky {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, IsTriangle Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& AB, Triangle = {}) {
    return make_task(BandCholeskyJob<std::same_as<Triangle, Upper>>{},
                     bind(MatrixRole<Use::update>{}, AB));
  }
};

template <bool IsUpper>
struct SolveBandCholeskyJob : SolvesInBand {
  static constexpr const char* routine = "SolveBandCholesky";

  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& AB, const RightHandSides& B) {
    return fits(AB, B) ? nullptr
                       : "shoal::SolveBandCholesky: B must match the columns of AB, which needs a "
                         "row for the diagonal";
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& AB,
                                        const RightHandSides& B) const {
    auto L = transpose<IsUpper>(triangular_band<IsUpper>(AB));
    const InBand<Serial> in_band{{}, AB.rows().end - 1};
    solve_by_columns(exec, B, [&](const auto& x) { SolveCholeskyJob<IsUpper>{}(in_band, L, x); });
    return 0;
  }
};

struct SolveBandCholesky {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Matrix, class RightHandSides, IsTriangle Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& AB, RightHandSides& B,
                                          Triangle = {}) {
    return make_task(SolveBandCholeskyJob<std::same_as<Triangle, Upper>>{},
                     bind(MatrixRole<Use::read>{}, AB), bind(SolutionRole{}, B));
  }
};

template <Part Stored, bool Transpose, bool Conjugate>
struct SolveBandTriangularJob : SolvesInBand {
  static constexpr const char* routine = "SolveBandTriangular";
  static constexpr Part part = Transpose ? transposed_part(Stored) : Stored;

  template <class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& AB, const RightHandSides& B) {
    return fits(AB, B) ? nullptr
                       : "shoal::SolveBandTriangular: B must match the columns of AB, which needs "
                         "a row for the diagonal";
  }

  template <class Matrix>
  SHOAL_INLINE static constexpr auto triangle_in(const Matrix& AB) {
    return conjugate_if<Conjugate>(transpose<Transpose>(triangular_band<!is_lower(Stored)>(AB)));
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE static constexpr auto solve(const Executor& exec, const Matrix& AB,
                                           const RightHandSides& B) {
    auto A = triangle_in(AB);
    const auto status = diagonal_status<part>(A);
    if (may_substitute(status))
      solve_by_columns(exec, B,
                       [&](const auto& x) { substitute_in_band<part>(A, AB.rows().end - 1, x); });
    return status;
  }

  template <class Executor, class Matrix, class RightHandSides>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& AB,
                                         const RightHandSides& B) const {
    const auto status = solve(exec, AB, B);
    poison_if_failed(exec, B, status);
    return status;
  }
};

struct SolveBandTriangular {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class RightHandSides, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Matrix& AB, RightHandSides& B,
                                          Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::diagonals>();
    auto ab = bind(MatrixRole<Use::read>{}, Adapter<Matrix>::stored(AB));
    using Job = SolveBandTriangularJob<Chosen::template triangle<>, Adapter<Matrix>::transposes,
                                       is_conjugated<Matrix, decltype(ab)>>;
    return make_task(Job{}, ab, bind(SolutionRole{}, B));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
