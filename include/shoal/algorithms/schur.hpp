// The Schur form of a general matrix, by Francis's double-shift QR, for one thread. A real matrix
// keeps a 2 x 2 block for each pair of complex eigenvalues.
#pragma once

#include <shoal/algorithms/householder.hpp>
#include <shoal/algorithms/implicit_qr.hpp>
#include <shoal/algorithms/norms.hpp>

namespace shoal::detail {

// Either root will do.
template <class T>
SHOAL_INLINE constexpr T square_root(const T& x) {
  if constexpr (Complex<T>) {
    const auto larger = sqrt((modulus(x) + abs(x.real())) / 2);
    const auto smaller = x.imag() / one_if_zero(2 * larger);
    return x.real() < 0 ? T(smaller, larger) : T(larger, smaller);
  } else {
    return sqrt(x);
  }
}

// The eigenvalues of the 2 x 2 block at (k, k), less its last diagonal entry. They are `near` and
// `far`, or else a real block has the pair near +- i spread.
template <class T>
struct BlockValues {
  T near{};
  T far{};
  RealOf<T> spread{};

  template <class Matrix>
  SHOAL_INLINE constexpr BlockValues(const Matrix& H, int k) {
    const T gap = scaled(minus(H(k, k), H(k + 1, k + 1)), RealOf<T>(0.5));
    const auto size = one_if_zero(magnitude(gap) + magnitude(H(k, k + 1)) + magnitude(H(k + 1, k)));
    const T half_gap = quotient(gap, size);
    const T coupling = product(quotient(H(k, k + 1), size), quotient(H(k + 1, k), size));
    const T discriminant = plus_product(coupling, half_gap, half_gap);
    if (!Complex<T> && real_part(discriminant) < 0) {
      near = far = gap;
      spread = sqrt(-real_part(discriminant)) * size;
    } else {
      const T root = square_root(discriminant);
      const T sum =
          plus(half_gap, real_part(product(conjugate(half_gap), root)) < 0 ? negated(root) : root);
      far = scaled(sum, size);
      near = scaled(quotient(negated(coupling), one_if_zero(sum)), size);
    }
  }
};

// Scales rows against columns by powers of two, which keeps the small eigenvalues of a badly scaled
// matrix. The norms count the diagonal, so a nearly triangular matrix is left alone.
template <class Matrix>
SHOAL_INLINE constexpr void balance(const Matrix& A) {
  using Real = RealOf<typename Matrix::Element>;
  constexpr int most_passes = 20;
  bool has_changed = true;
  for (int pass = 0; has_changed && pass < most_passes; ++pass) {
    has_changed = false;
    for_each(A.rows(), [&](int i) {
      const Real down = column_two_norm(A, A.rows(), i);
      const Real across = column_two_norm(transpose(A), A.cols(), i);
      if (down == 0 || across == 0) return;
      Real factor = 1;
      while (2 * down * factor < across / factor) factor *= 2;
      while (down * factor > 2 * across / factor) factor /= 2;
      if (1 < 4 * factor && factor < 4) return;
      has_changed = true;
      for_each(A.rows(), [&](int j) {
        if (j == i) return;
        A(j, i) = scaled(A(j, i), factor);
        A(i, j) = scaled(A(i, j), 1 / factor);
      });
    });
  }
}

// Z gathers the similarity, and may have no columns. Then only the diagonal blocks are finished.
template <class Matrix, class Vectors>
class SchurForm {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;

 public:
  // NOLINTNEXTLINE(*-pass-by-value): both are references to matrices
  SHOAL_INLINE constexpr SchurForm(const Matrix& A, const Vectors& Z)
      : H_(A), Z_(Z), n_(A.rows().end) {}

  // Returns false at the limit of iterations.
  SHOAL_INLINE constexpr bool reduce() {
    for (int k = 0; k + 2 < n_; ++k) {
      auto reflection = reduce_column(Serial{}, H_, k, H_.rows());
      if constexpr (has_columns<Vectors>)
        reflect(Serial{}, transpose_of(reflection), transpose(Z_), Z_.rows());
      for_each(reflection.tail, [&](int i) { H_(i, k) = T{}; });
    }

    const Real floor = frobenius_norm(H_) * ulp<Real> * ulp<Real>;
    int sweeps_left = sweeps_per_value * max(n_, 10);
    int stalled = 0;
    for (last_ = n_ - 1; last_ > 0;) {
      for (first_ = last_; first_ > 0 && !is_negligible(first_, floor);) --first_;
      if (first_ > 0) H_(first_, first_ - 1) = T{};
      if (first_ + 1 == last_) split_block();
      if (first_ + 1 >= last_) {
        last_ = first_ - 1;
        stalled = 0;
      } else {
        if (sweeps_left-- == 0) return false;
        sweep(++stalled);
      }
    }
    return true;
  }

 private:
  SHOAL_INLINE constexpr bool is_negligible(int k, Real floor) const {
    Real nearby = magnitude(H_(k - 1, k - 1)) + magnitude(H_(k, k));
    if (nearby <= floor)
      nearby =
          (k > 1 ? magnitude(H_(k - 1, k - 2)) : 0) + (k + 1 < n_ ? magnitude(H_(k + 1, k)) : 0);
    return magnitude(H_(k, k - 1)) <= ulp<Real> * nearby + floor;
  }

  // A similarity in the plane of k and k + 1, where those rows begin and those columns end as
  // given.
  SHOAL_INLINE constexpr void rotate(Rotation<T> rotation, int k, int first_col,
                                     int end_row) const {
    constexpr bool is_whole = has_columns<Vectors>;
    rotate_rows(rotation, H_, k, Range<>{first_col, is_whole ? n_ : last_ + 1});
    rotation.s = conjugate(rotation.s);
    rotate_rows(rotation, transpose(H_), k, Range<>{is_whole ? 0 : first_, end_row});
    if constexpr (is_whole) rotate_rows(rotation, transpose(Z_), k, Z_.rows());
  }

  // Turns an eigenvector of the block into its first axis.
  SHOAL_INLINE constexpr void split_block() const {
    const BlockValues<T> values(H_, first_);
    if (values.spread > 0) return;
    rotate(givens(values.far, H_(last_, first_)), first_, first_, last_ + 1);
    H_(last_, first_) = T{};
  }

  SHOAL_INLINE constexpr void sweep(int stalled) const {
    // The shifts are centre +- i spread. Some matrices cycle unless those are changed now and then.
    const BlockValues<T> values(H_, last_ - 1);
    T centre = plus(H_(last_, last_), values.near);
    Real spread = values.spread;
    if (stalled % 10 == 0) {
      const int end = stalled % 20 == 0 ? last_ : first_;
      const int k = min(end + 1, last_ - 1);
      const Real size = magnitude(H_(k, k - 1)) + magnitude(H_(k + 1, k));
      centre = plus(H_(end, end), T(Real(0.75) * size));
      spread = Real(0.66) * size;
    }

    // The first column of the product of the two shifted matrices, up to a factor.
    const T top = minus(H_(first_, first_), centre);
    const Real size = magnitude(top) + spread + magnitude(H_(first_ + 1, first_));
    const T under = quotient(H_(first_ + 1, first_), size);
    T x = plus_product(plus_product(T(spread * (spread / size)), top, quotient(top, size)), under,
                       H_(first_, first_ + 1));
    T y = product(under, plus(top, minus(H_(first_ + 1, first_ + 1), centre)));
    T z = product(under, H_(first_ + 2, first_ + 1));

    for (int k = first_; k < last_; ++k) {
      const int end_row = min(k + 3, last_) + 1;
      const bool has_third = k + 2 <= last_;
      if (k > first_) {
        x = H_(k, k - 1);
        y = H_(k + 1, k - 1);
        z = has_third ? H_(k + 2, k - 1) : T{};
      }
      const Rotation<T> lower = givens(y, z);
      const Rotation<T> upper = givens(x, lower.r);
      if (has_third) rotate(lower, k + 1, k, end_row);
      rotate(upper, k, k, end_row);
      if (k == first_) continue;
      H_(k, k - 1) = upper.r;
      for (int i = k + 1; i < min(k + 3, last_ + 1); ++i) H_(i, k - 1) = T{};
    }
  }

  Matrix H_;
  Vectors Z_;
  int n_;
  int first_ = 0;  // Of the unreduced block
  int last_ = 0;
};

}  // namespace shoal::detail
