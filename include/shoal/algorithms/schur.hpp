// The Schur form of a general matrix, by Francis's double-shift QR, for one thread. A real matrix
// keeps a 2 x 2 block for each pair of complex eigenvalues.
#pragma once

#include <shoal/algorithms/householder.hpp>
#include <shoal/algorithms/implicit_qr.hpp>
#include <shoal/algorithms/norms.hpp>
#include <shoal/algorithms/probe.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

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

template <class Matrix>
SHOAL_INLINE constexpr bool begins_pair(const Matrix& H, int k) {
  return !Complex<typename Matrix::Element> && k >= 0 && k + 1 < H.rows().end &&
         !is_zero(H(k + 1, k));
}

// The first of a pair has the positive imaginary part.
template <class C, class Matrix>
SHOAL_INLINE constexpr C schur_value(const Matrix& H, int k) {
  const int first = begins_pair(H, k - 1) ? k - 1 : k;
  if (!begins_pair(H, first)) return as_element<C>(H(k, k));
  const BlockValues<typename Matrix::Element> values(H, first);
  return C(real_part(plus(H(first + 1, first + 1), values.near)),
           k == first ? values.spread : -values.spread);
}

// For an A that is triangular outside a moderate block. Z gathers the similarity, and may have no
// rows. Then only the diagonal blocks are finished, with the same arithmetic.
template <class Matrix, class Vectors>
class SchurForm {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;

  // After each so many sweeps that deflate nothing, deflation gets easier.
  static constexpr int patience = 10;

 public:
  // NOLINTNEXTLINE(*-pass-by-value): both are references to matrices
  SHOAL_INLINE constexpr SchurForm(const Matrix& A, Range<> block, const Vectors& Z)
      : H_(A), Z_(Z), block_(block), n_(A.rows().end), is_whole_(Z.rows().size() > 0) {}

  // Returns false at the limit of iterations.
  SHOAL_OUT_OF_LINE constexpr bool reduce() {
    size_ = frobenius_norm(square_in(H_, block_));
    for (int k = block_.begin; k + 2 < block_.end; ++k) clear_column(k);

    int sweeps_left = sweeps_per_value * max(block_.size(), 10);
    for (last_ = block_.end - 1; last_ > block_.begin;) {
      for (first_ = last_; first_ > block_.begin && !is_negligible(first_);) --first_;
      if (first_ > block_.begin) H_(first_, first_ - 1) = T{};
      if (first_ + 1 == last_) split_block();
      if (first_ + 1 >= last_) {
        last_ = first_ - 1;
        stalled_ = 0;
      } else {
        if (sweeps_left-- == 0) return false;
        ++stalled_;
        sweep();
      }
    }
    return true;
  }

 private:
  // One step toward Hessenberg form.
  SHOAL_INLINE constexpr void clear_column(int k) const {
    auto H = make_reflector(Serial{}, column(H_, k), k + 1, block_.after(k + 1));
    const auto reflect_both = [&](Range<> cols, Range<> rows) {
      reflect(Serial{}, adjoint_of(H), H_, cols);
      reflect(Serial{}, transpose_of(H), transpose(H_), rows);
    };
    for (int outside = 0; outside <= int{is_whole_}; ++outside) {
      reflect_both(outside != 0 ? Range<>{block_.end, n_} : block_.after(k),
                   outside != 0 ? Range<>{0, block_.begin} : block_);
    }
    reflect(Serial{}, transpose_of(H), transpose(Z_), Z_.rows());
    for_each(H.tail, [&](int i) { H_(i, k) = T{}; });
  }

  // By Ahues and Tisseur's test, which keeps the small values of a graded matrix. But a diagonal
  // may be nothing but rounding errors, as in an oscillator, and then the subdiagonal gives the
  // scale.
  SHOAL_INLINE constexpr bool is_negligible(int k) const {
    constexpr Real tiny = smallest_normal<Real> / ulp<Real>;
    const Real below = magnitude(H_(k, k - 1));
    if (below > ulp<Real> * size_) return false;
    if (below <= tiny || stalled_ >= 3 * patience) return true;

    const Real diagonal = magnitude(H_(k - 1, k - 1)) + magnitude(H_(k, k));
    const Real earlier = k - 1 > block_.begin ? magnitude(H_(k - 1, k - 2)) : 0;
    const Real later = k < last_ ? magnitude(H_(k + 1, k)) : 0;
    if (stalled_ >= patience) return below <= ulp<Real> * (diagonal + earlier + later);

    const Real above = magnitude(H_(k - 1, k));
    const auto is_small_beside = [&](Real gap, Real value) {
      const Real size = max(above, below) + max(gap, value);
      return min(above, below) * (max(above, below) / size) <=
             max(tiny, ulp<Real> * (min(gap, value) * (max(gap, value) / size)));
    };
    const Real pair = min(earlier, later);
    if (below <= ulp<Real> * pair && is_small_beside(pair, pair)) return true;
    return below <= ulp<Real> * (diagonal > 0 ? diagonal : earlier + later) &&
           is_small_beside(magnitude(minus(H_(k - 1, k - 1), H_(k, k))), magnitude(H_(k, k)));
  }

  // A slow iteration repeats nearly the same rotation, and its departures from unit length would
  // add up.
  SHOAL_INLINE static constexpr Rotation<T> renormalized(Rotation<T> rotation) {
    const bool is_steep = rotation.c < magnitude(rotation.s);
    const Real excess = is_steep ? plus_square(plus_square(Real(-1), rotation.s), rotation.c)
                                 : plus_square(plus_square(Real(-1), rotation.c), rotation.s);
    rotation.c = minus_product(rotation.c, rotation.c, excess / 2);
    rotation.s = minus_product(rotation.s, rotation.s, T(excess / 2));
    return rotation;
  }

  // A similarity in the plane of k and k + 1, where those rows begin and those columns end as
  // given.
  SHOAL_INLINE constexpr void rotate(Rotation<T> rotation, int k, int first_col,
                                     int end_row) const {
    rotate_rows(rotation, H_, k, Range<>{first_col, is_whole_ ? n_ : last_ + 1});
    rotation.s = conjugate(rotation.s);
    rotate_rows(rotation, transpose(H_), k, Range<>{is_whole_ ? 0 : first_, end_row});
    rotate_rows(rotation, transpose(Z_), k, Z_.rows());
  }

  // Turns an eigenvector of the block into its first axis. The formulas keep a small value that the
  // rotation would round away.
  SHOAL_INLINE constexpr void split_block() const {
    const BlockValues<T> values(H_, first_);
    if (values.spread > 0) return;
    const T corner = H_(last_, last_);
    const T top = H_(first_, first_);
    rotate(givens(values.far, H_(last_, first_)), first_, first_, last_ + 1);
    H_(first_, first_) = minus(top, values.near);
    H_(last_, last_) = plus(corner, values.near);
    H_(last_, first_) = T{};
  }

  SHOAL_INLINE constexpr void sweep() const {
    // The shifts are centre +- i spread. They can stick halfway between two values, which are then
    // as far apart as the last block is from splitting off. So now and then they move by that much.
    const BlockValues<T> values(H_, last_ - 1);
    T centre = plus(H_(last_, last_), values.near);
    Real spread = values.spread;
    if (stalled_ % (patience / 2 + 1) == 0) {
      const Real coupling = min(magnitude(H_(last_ - 1, last_ - 2)),
                                spread > 0 ? size_ : magnitude(H_(last_, last_ - 1)));
      centre = plus(centre, T(probe<Real>(stalled_) * coupling / 2));
      spread = abs(multiply_add(probe<Real>(stalled_, 1), coupling, spread));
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
      const Rotation<T> lower = renormalized(givens(y, z));
      const Rotation<T> upper = renormalized(givens(x, lower.r));
      if (has_third) rotate(lower, k + 1, k, end_row);
      rotate(upper, k, k, end_row);
      if (k == first_) continue;
      H_(k, k - 1) = upper.r;
      for (int i = k + 1; i < min(k + 3, last_ + 1); ++i) H_(i, k - 1) = T{};
    }
  }

  Matrix H_;
  Vectors Z_;
  Range<> block_;
  int n_;
  bool is_whole_;
  Real size_ = 0;
  int stalled_ = 0;
  int first_ = 0;  // Of the unreduced block
  int last_ = 0;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
