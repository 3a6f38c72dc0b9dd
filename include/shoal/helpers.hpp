// Operations on whole vectors and matrices, reductions, permutations and rotations.
#pragma once

#include <shoal/batch/level.hpp>
#include <shoal/routines/entrywise.hpp>
#include <shoal/routines/levels.hpp>
#include <shoal/routines/permutations.hpp>
#include <shoal/routines/reductions.hpp>

namespace shoal {

/// `invoke(alpha, x, y)` adds alpha x to y, for vectors or matrices.
SHOAL_KERNEL_LEVELS(Axpy);

/// `invoke(alpha, x)` multiplies each entry by alpha.
SHOAL_KERNEL_LEVELS(Scale);

/// `invoke(value, x)` sets each entry.
SHOAL_KERNEL_LEVELS(Fill);

/// `invoke(A)` sets the diagonal to one and the rest to zero.
SHOAL_KERNEL_LEVELS(SetIdentity);

/// `invoke(A, B)` sets B = A. A may be `transposed` or `adjoint`.
SHOAL_KERNEL_LEVELS(Copy);

/// `invoke(x, y)` returns the sum of x(i) y(i). `adjoint(x)` conjugates x.
SHOAL_KERNEL_LEVELS(Dot);

/// `invoke(A[, which])` returns a norm of a vector or a matrix, by default `two_norm`. It overflows
/// only if the result does.
SHOAL_KERNEL_LEVELS(Norm);

/// `invoke(x)` returns the first index with the largest |re| + |im|, or -1 if x is empty. NaN
/// counts as infinite.
SHOAL_KERNEL_LEVELS(IndexOfLargest);

/// `invoke(piv, B[, backward])` exchanges rows k and piv(k) for each k in turn, as LU does.
SHOAL_KERNEL_LEVELS(ExchangeRows);

/// `invoke(order, A, B[, backward])` sets row i of B to row order(i) of A, or row order(i) to row
/// i.
SHOAL_KERNEL_LEVELS(PermuteRows);

/// `invoke(f, g)` returns the Rotation that takes the numbers (f, g) to (r, 0).
SHOAL_KERNEL_LEVELS(Givens);

/// `invoke(c, s, x, y)` sets (x, y) = (c x + s y, c y - conj(s) x).
SHOAL_KERNEL_LEVELS(Rotate);

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::batch {

template <class Exec, class Alpha, class Sources, class Targets>
void axpy(const Exec& exec, const Alpha& alpha, Sources&& x, Targets&& y) {
  detail::run_batch<detail::Axpy>("shoal::batch::axpy", exec, detail::no_results, alpha, x, y);
}

template <class Exec, class Alpha, class Targets>
void scale(const Exec& exec, const Alpha& alpha, Targets&& x) {
  detail::run_batch<detail::Scale>("shoal::batch::scale", exec, detail::no_results, alpha, x);
}

template <class Exec, class Value, class Targets>
void fill(const Exec& exec, const Value& value, Targets&& x) {
  detail::run_batch<detail::Fill>("shoal::batch::fill", exec, detail::no_results, value, x);
}

template <class Exec, class Matrices>
void set_identity(const Exec& exec, Matrices&& A) {
  detail::run_batch<detail::SetIdentity>("shoal::batch::set_identity", exec, detail::no_results, A);
}

template <class Exec, class Sources, class Targets>
void copy(const Exec& exec, Sources&& A, Targets&& B) {
  detail::run_batch<detail::Copy>("shoal::batch::copy", exec, detail::no_results, A, B);
}

template <class Exec, class Lefts, class Rights, class Results>
void dot(const Exec& exec, Lefts&& x, Rights&& y, Results&& result) {
  detail::run_batch<detail::Dot>("shoal::batch::dot", exec, detail::values_into(result), x, y);
}

template <class Exec, class Arrays, class Results, class Which = TwoNorm>
void norm(const Exec& exec, Arrays&& A, Results&& result, Which which = {}) {
  detail::run_batch<detail::Norm>("shoal::batch::norm", exec, detail::values_into(result), A,
                                  which);
}

template <class Exec, class Vectors, class Indices>
void index_of_largest(const Exec& exec, Vectors&& x, Indices&& index) {
  detail::run_batch<detail::IndexOfLargest>("shoal::batch::index_of_largest", exec, index, x);
}

template <class Exec, class Pivots, class Targets, class Way = Forward>
void exchange_rows(const Exec& exec, Pivots&& piv, Targets&& B, Way way = {}) {
  detail::run_batch<detail::ExchangeRows>("shoal::batch::exchange_rows", exec, detail::no_results,
                                          piv, B, way);
}

template <class Exec, class Orders, class Sources, class Targets, class Way = Forward>
void permute_rows(const Exec& exec, Orders&& order, Sources&& A, Targets&& B, Way way = {}) {
  detail::run_batch<detail::PermuteRows>("shoal::batch::permute_rows", exec, detail::no_results,
                                         order, A, B, way);
}

template <class Exec, class Firsts, class Seconds, class Cosines, class Sines, class Lengths>
void givens(const Exec& exec, Firsts&& f, Seconds&& g, Cosines&& c, Sines&& s, Lengths&& r) {
  detail::run_batch<detail::Givens>("shoal::batch::givens", exec, detail::values_into(c, s, r), f,
                                    g);
}

template <class Exec, class Cosines, class Sines, class Firsts, class Seconds>
void rotate(const Exec& exec, Cosines&& c, Sines&& s, Firsts&& x, Seconds&& y) {
  detail::run_batch<detail::Rotate>("shoal::batch::rotate", exec, detail::no_results, c, s, x, y);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::batch
