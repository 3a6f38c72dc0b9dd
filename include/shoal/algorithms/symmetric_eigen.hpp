// The Hermitian eigenproblem: reduction to a real tridiagonal matrix, then implicit QR.
#pragma once

#include <shoal/algorithms/householder.hpp>
#include <shoal/algorithms/implicit_qr.hpp>

namespace shoal::detail {

// One QR step with Wilkinson's shift. The rotations also go to the rows of Vt.
template <class Executor, class Diagonal, class OffDiagonal, class Vectors, class Index>
SHOAL_INLINE constexpr void tridiagonal_sweep(const Executor& exec, const Diagonal& d, const OffDiagonal& e, const Vectors& Vt, const Index& first, int last) {
  using Real = typename Diagonal::Element;
  const Real corner = d(last);
  const Real coupling = select(first < Index(last), e(last - 1), Real(1));
  const Real half_gap = (d(last - 1) - corner) * Real(0.5);
  const Real radius = hypotenuse(half_gap, coupling);
  // The shift is the corner less this. Added after the corner is subtracted, it is not rounded away.
  const Real correction = coupling * quotient(coupling, half_gap + select(half_gap < Real(0), -radius, radius));

  Real c(1), s(1), owed(0), lead(0);
  for_each(d.rows().before(last), [&](int k) {
    const Real upper = d(k);
    const Real lower = d(k + 1);
    const Real beside = e(k);
    const auto is_active = first <= Index(k);
    if (!exec.anywhere(is_active) || !any(is_active)) return;

    const auto begins = first == Index(k);
    const Real bulge = select(begins, beside, s * beside);
    const Real rest = select(begins, beside, c * beside);
    const Real diagonal = select(begins, upper, upper - owed);
    const Rotation<Real> rotation = rotation_where(is_active, select(begins, (upper - corner) + correction, lead), bulge);
    c = rotation.c;
    s = rotation.s;
    const Real change = multiply_add(lower - diagonal, s, c * (rest + rest));
    owed = s * change;
    lead = multiply_add(c, change, -rest);

    if (k > 0) exec.assign_where(first < Index(k), e(k - 1), rotation.r);
    exec.assign_where(is_active, d(k), diagonal + owed);
    rotate_rows(exec, rotation, Vt, k, Vt.cols());
  });
  exec.assign_where(first < Index(last), d(last), corner - owed);
  exec.assign_where(first < Index(last), e(last - 1), lead);
  exec.sync();
}

// Reads the lower triangle of A, and overwrites all of it. V may have no columns.
template <class Executor, class Matrix, class Values, class Vectors>
SHOAL_INLINE constexpr auto solve_symmetric_eigen(const Executor& exec, const Matrix& A, const Values& w, const Vectors& V) {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;
  exec.for_all(A.rows(), [&](int i) {
    for_each(A.cols().before(i), [&](int j) { A(j, i) = conjugate(A(i, j)); });
    A(i, i) = T(real_part(A(i, i)));
  });
  const Moderated<Real> input = moderate(exec, A);

  // The diagonal moves to w, which makes room for each reflector's tau.
  const auto steps = A.cols().before(A.cols().end - 1);
  for_each(A.cols(), [&](int k) {
    const T tau = steps.contains(k) ? reduce_column(exec, A, k, A.rows().after(k)).tau : T{};
    exec.for_all(A.rows().only(k), [&](int) {
      w(k) = real_part(A(k, k));
      A(k, k) = tau;
    });
  });
  if constexpr (has_columns<Vectors>) form_product(exec, A, diagonal(A), steps, V, 1);

  auto e = real_parts(diagonal(A, 1, 0));
  auto Vt = vectors_as_rows(V, A.col_extent);
  const auto status = diagonalize(exec, w, e, input, ulp<ScalarOf<T>> / 2, [&](const auto& first, int last) {
    tridiagonal_sweep(exec, w, e, Vt, first, last);
  });
  sort_values<Direction::forward>(exec, w, Vt);
  scale_by_real(exec, w, input.undo);
  poison_if_failed(exec, w, status);
  poison_if_failed(exec, V, status);
  return status;
}

}  // namespace shoal::detail
