// The singular value decomposition: reduction to a real bidiagonal matrix, then Golub and Kahan's
// implicit QR.
#pragma once

#include <shoal/algorithms/householder.hpp>
#include <shoal/algorithms/implicit_qr.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The smaller singular value of the block's last corner. Where a diagonal entry is negligible the
// shift is zero instead, which moves that entry to the end and splits it off.
template <class Diagonal, class OffDiagonal, class Index>
SHOAL_INLINE constexpr auto bidiagonal_shift(const Diagonal& d, const OffDiagonal& e,
                                             const Index& first, int last) {
  using Real = typename Diagonal::Element;
  const Real upper = abs(d(last - 1));
  const Real lower = abs(d(last));
  const Real coupling = select(first < Index(last), e(last - 1), Real(1));
  const Real twice_larger =
      hypotenuse(upper + lower, coupling) + hypotenuse(upper - lower, coupling);

  Real least = lower;
  Real most = lower;
  for_each(sweep_steps(d, first, last), [&](int k) {
    least = select(first <= Index(k), min(abs(d(k)), least), least);
    most = select(first <= Index(k), max(max(abs(d(k)), abs(e(k))), most), most);
  });
  return select(least > Real(ulp<ScalarOf<Real>>) * most,
                upper * quotient(lower + lower, twice_larger), Real(0));
}

// One QR step.
template <class Diagonal, class OffDiagonal, class OnLeft, class OnRight, class Index>
SHOAL_INLINE constexpr void bidiagonal_sweep(const Diagonal& d, const OffDiagonal& e,
                                             const OnLeft& on_left, const OnRight& on_right,
                                             const Index& first, int last) {
  using Real = typename Diagonal::Element;
  const Real shift = bidiagonal_shift(d, e, first, last);
  Real lead(0);
  Real bulge(0);
  Real rest(0);
  Real diagonal(0);
  const auto begin = [&](int k, const auto& begins) {
    // (d^2 - shift^2) / d, with no cancellation
    set_where(begins, lead,
              (abs(d(k)) - shift) * (polar_form(d(k)).phase + quotient(shift, one_if_zero(d(k)))));
    set_where(begins, diagonal, d(k));
    set_where(begins, bulge, e(k));
    set_where(begins, rest, e(k));
  };
  chase(d, first, last, begin, [&](int k, const auto& is_active) {
    const Real lower = d(k + 1);
    const Real next = e(min(k + 1, last - 1));
    const Rotation<Real> right = rotation_where(is_active, lead, bulge);
    rotate_pair(right.c, right.s, diagonal, rest);
    const Rotation<Real> left = rotation_where(is_active, diagonal, right.s * lower);
    lead = rest;
    diagonal = right.c * lower;
    rotate_pair(left.c, left.s, lead, diagonal);
    bulge = left.s * next;
    rest = left.c * next;

    if (k > 0) set_where(first < Index(k), e(k - 1), right.r);
    set_where(is_active, d(k), left.r);
    on_left(k, left);
    on_right(k, right);
  });
  set_where(first < Index(last), d(last), diagonal);
  set_where(first < Index(last), e(last - 1), lead);
}

// For an A with at least as many rows as columns, which is overwritten. U and Vt may both have no
// columns.
template <class Executor, class Matrix, class Values, class LeftVectors, class RightVectors>
SHOAL_INLINE constexpr auto decompose_tall(const Executor& exec, const Matrix& A, const Values& s,
                                           const LeftVectors& U, const RightVectors& Vt) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  constexpr bool has_vectors = has_columns<LeftVectors>;
  const Moderated<Real> input = moderate(exec, A);

  // The diagonal moves to s, which makes room for the tau of each reflector from the left.
  if constexpr (has_vectors) make_identity(exec, Vt);
  for_each(A.cols(), [&](int k) {
    auto H = make_reflector(exec, column(A, k), k, A.rows().after(k));
    exec.for_own_rows(A.rows().only(k), [&](int) {
      s(k) = real_part(A(k, k));
      A(k, k) = H.tau;
    });
    reflect(exec, adjoint_of(H), A, A.cols().after(k));
    if (k + 1 == A.cols().end) return;
    auto G = make_reflector(exec, row(A, k), k + 1, A.cols().after(k + 1));
    reflect(exec, adjoint_of(G), transpose(A), A.rows().after(k));
    if constexpr (has_vectors) reflect(exec, transpose_of(G), Vt, Vt.cols().after(0));
  });
  if constexpr (has_vectors) form_product(exec, A, diagonal(A), A.cols(), U);

  auto e = real_parts(diagonal(A, 0, 1));
  AlongRows turned_u(exec, vectors_as_rows(U, A.col_extent));
  AlongRows turned_v(exec, Vt);
  auto Ut = turned_u.rows();
  auto Vh = turned_v.rows();
  RotatedVectors left(exec, Ut, real_parts(A), 0);
  RotatedVectors right(exec, Vh, real_parts(A), 2);
  // A smaller e would be lost in the rounding of the shift.
  const auto status = diagonalize(
      exec, s, e, input, 2 * ulp<ScalarOf<T>>,
      [&](const auto& first, int last, const auto& on_left, const auto& on_right) {
        bidiagonal_sweep(s, e, on_left, on_right, first, last);
      },
      left, right);

  exec.for_all(Vh.cols(), [&](int j) {
    for_each(s.rows(),
             [&](int k) { Vh(k, j) = select(s(k) < Real(0), negated(Vh(k, j)), Vh(k, j)); });
  });
  exec.for_all(s.rows(), [&](int k) { s(k) = abs(s(k)) * input.undo; });
  sort_values<Direction::backward>(exec, s, Ut, Vh);
  turned_u.restore();
  turned_v.restore();
  poison_if_failed(exec, s, status);
  poison_if_failed(exec, U, status);
  poison_if_failed(exec, Vt, status);
  return status;
}

// A wide matrix is decomposed as its transpose, which exchanges the two sets of vectors.
template <class Executor, class Matrix, class Values, class LeftVectors, class RightVectors>
SHOAL_INLINE constexpr auto decompose_singular(const Executor& exec, const Matrix& A,
                                               const Values& s, const LeftVectors& U,
                                               const RightVectors& Vt) {
  constexpr bool has_vectors = has_columns<LeftVectors>;
  if constexpr (Unrolled<Matrix>) {
    constexpr bool is_wide = decltype(A.row_extent)::value < decltype(A.col_extent)::value;
    if constexpr (is_wide && has_vectors)
      return decompose_tall(exec, transpose(A), s, transpose(Vt), transpose(U));
    else return decompose_tall(exec, transpose<is_wide>(A), s, U, Vt);
  } else {
    const bool is_wide = A.row_extent < A.col_extent;
    const auto tall = [&](const auto& own, const auto& other) {
      return either(is_wide, transpose(with_plain_strides(other)), with_plain_strides(own));
    };
    if constexpr (has_vectors) return decompose_tall(exec, tall(A, A), s, tall(U, Vt), tall(Vt, U));
    else return decompose_tall(exec, tall(A, A), s, U, Vt);
  }
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
