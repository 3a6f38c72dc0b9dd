// The Hermitian eigenproblem: reduction to a real tridiagonal matrix, then implicit QR.
#pragma once

#include <shoal/algorithms/householder.hpp>
#include <shoal/algorithms/implicit_qr.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// One QR step with Wilkinson's shift.
template <class Diagonal, class OffDiagonal, class OnRotation, class Index>
SHOAL_INLINE constexpr void tridiagonal_sweep(const Diagonal& d, const OffDiagonal& e,
                                              const OnRotation& on_rotation, const Index& first,
                                              int last) {
  using Real = typename Diagonal::Element;
  const Real corner = d(last);
  const Real coupling = select(first < Index(last), e(last - 1), Real(1));
  const Real half_gap = (d(last - 1) - corner) * Real(0.5);
  const Real radius = hypotenuse(half_gap, coupling);
  // The shift is the corner less this. Added after the corner is subtracted, it is not rounded
  // away.
  const Real correction =
      coupling * quotient(coupling, half_gap + select(half_gap < Real(0), -radius, radius));

  // Entries are read a step early, so that no load waits in the chain of rotations.
  Real lead(0);
  Real bulge(0);
  Real rest(0);
  Real diagonal(0);
  const auto begin = [&](int k, const auto& begins) {
    set_where(begins, diagonal, d(k));
    set_where(begins, lead, (d(k) - corner) + correction);
    set_where(begins, bulge, e(k));
    set_where(begins, rest, e(k));
  };
  chase(d, first, last, begin, [&](int k, const auto& is_active) {
    const Real lower = d(k + 1);
    const Real next = e(min(k + 1, last - 1));
    const Rotation<Real> rotation = rotation_where(is_active, lead, bulge);
    const auto& [c, s, r] = rotation;
    const Real change = multiply_add(lower - diagonal, s, c * (rest + rest));
    if (k > 0) set_where(first < Index(k), e(k - 1), r);
    set_where(is_active, d(k), multiply_add(s, change, diagonal));
    lead = multiply_add(c, change, -rest);
    diagonal = multiply_add(-s, change, lower);
    bulge = s * next;
    rest = c * next;
    on_rotation(k, rotation);
  });
  set_where(first < Index(last), d(last), diagonal);
  set_where(first < Index(last), e(last - 1), lead);
}

// One step toward tridiagonal form: A = H^H A H. Returns the tau of H.
template <class Executor, class Matrix>
SHOAL_INLINE constexpr auto reduce_column(const Executor& exec, const Matrix& A, int k) {
  auto H = make_reflector(exec, column(A, k), k + 1, A.rows().after(k + 1));
  reflect(exec, adjoint_of(H), A, A.cols().after(k));
  reflect(exec, transpose_of(H), transpose(A), A.rows().after(k));
  return H.tau;
}

// Reads the lower triangle of A, and overwrites all of it. V may have no columns.
template <class Executor, class Matrix, class Values, class Vectors>
SHOAL_INLINE constexpr auto solve_symmetric_eigen(const Executor& exec, const Matrix& A,
                                                  const Values& w, const Vectors& V) {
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
    const T tau = steps.contains(k) ? reduce_column(exec, A, k) : T{};
    exec.for_all(A.rows().only(k), [&](int) {
      w(k) = real_part(A(k, k));
      A(k, k) = tau;
    });
  });
  if constexpr (has_columns<Vectors>) form_product(exec, A, diagonal(A), steps, V, 1);

  auto e = real_parts(diagonal(A, 1, 0));
  AlongRows turned(exec, vectors_as_rows(V, A.col_extent));
  auto Vt = turned.rows();
  RotatedVectors vectors(exec, Vt, real_parts(transpose(A)), 0);
  const auto status = diagonalize(
      exec, w, e, input, ulp<ScalarOf<T>> / 2,
      [&](const auto& first, int last, const auto& on_rotation) {
        tridiagonal_sweep(w, e, on_rotation, first, last);
      },
      vectors);
  sort_values<Direction::forward>(exec, w, Vt);
  turned.restore();
  scale_by_real(exec, w, input.undo);
  poison_if_failed(exec, w, status);
  poison_if_failed(exec, V, status);
  return status;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
