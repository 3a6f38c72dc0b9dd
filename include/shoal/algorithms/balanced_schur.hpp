// From any finite matrix to its eigenvalues and its Schur form, for one thread.
#pragma once

#include <shoal/algorithms/balance.hpp>
#include <shoal/algorithms/schur.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// The size of the rounding errors that the iteration leaves in some rows and columns.
template <class Real>
struct Noise {
  Range<> rows;
  Real level;
};

template <class Real>
Noise(Range<>, Real) -> Noise<Real>;

// For a moderate block. Errors in a graded one are graded too, and its small entries mean
// something.
template <class Matrix>
SHOAL_INLINE constexpr auto noise_level(const Matrix& B) {
  using Real = RealOf<typename Matrix::Element>;
  Real level = ulp<Real> * frobenius_norm(B);
  for_each(B.cols(),
           [&](int j) { level = min(level, 64 * ulp<Real> * column_two_norm(B, B.rows(), j)); });
  return level;
}

// Vectors that are scaled no further than this can still be multiplied by moderate ones.
template <class Real>
inline constexpr Real farthest_scale = power_of_two<Real, max_exponent<Real> / 16 * 13>;

// Z gathers the similarity, which is not unitary, and may have no rows. The block that is iterated
// on has a scale of its own, so that its values do not depend on the rest, nor on Z.
template <class Matrix, class Vectors>
class BalancedSchurForm {
  using T = typename Matrix::Element;
  using Real = RealOf<T>;

 public:
  // Balances A. The eigenvalues that this isolates go to w, if it has entries.
  template <class Values>
  SHOAL_OUT_OF_LINE constexpr BalancedSchurForm(const Matrix& A, const Values& w, const Vectors& Z)
      : A_(A), Z_(Z), block_(isolate_eigenvalues(A, Z)) {
    for_each(w.rows(), [&](int k) { w(k) = as_element<typename Values::Element>(A(k, k)); });
    if (has_vectors()) moderate_the_rest();

    constexpr int headroom = 20;
    if (largest_part_in(Serial{}, block()) > two_to_the<Real, max_exponent<Real> - headroom>()) {
      scale_by_real(Serial{}, block(), two_to_the<Real, -headroom>());
      block_unit_ = two_to_the<Real, headroom>();
    }
    balance(block(), [&](int i, Real factor) {
      if (has_vectors()) scale_the_rest(block_.begin + i, factor);
    });
  }

  // Returns false at the limit of iterations. With vectors, A becomes the Schur form over unit().
  template <class Values>
  SHOAL_OUT_OF_LINE constexpr bool reduce(const Values& w) {
    const Real undo = moderate(Serial{}, block()).undo;
    if (has_vectors()) noise_ = noise_level(block());
    if (!SchurForm(A_, block_, Z_).reduce()) return false;
    for_each(block_.before(min(block_.end, w.rows().end)), [&](int k) {
      w(k) = scaled(scaled(schur_value<typename Values::Element>(A_, k), undo), block_unit_);
    });
    if (has_vectors()) join_scales(undo * block_unit_);
    return true;
  }

  SHOAL_INLINE constexpr Noise<Real> noise() const { return {block_, noise_}; }
  SHOAL_INLINE constexpr Real unit() const { return unit_; }

  // Undoing a scaling can magnify the error in a vector until no digit of it is right.
  SHOAL_INLINE constexpr bool may_spoil_vectors() const { return has_scaled_; }
  SHOAL_INLINE constexpr bool has_left_the_range() const { return has_left_the_range_; }

 private:
  SHOAL_INLINE constexpr bool has_vectors() const { return Z_.rows().size() > 0; }
  SHOAL_INLINE constexpr Matrix block() const {
    return square_in(A_, block_.size() > 0 ? block_ : Range<>{0, 0});
  }

  template <class Visit>
  SHOAL_INLINE constexpr void for_the_rest(const Visit& visit) const {
    for_each(A_.rows(), [&](int i) {
      for_each(A_.cols().from(i), [&](int j) {
        if (!block_.contains(i) || !block_.contains(j)) visit(A_(i, j));
      });
    });
  }

  SHOAL_INLINE constexpr void moderate_the_rest() {
    Real size = 0;
    for_the_rest([&](const T& x) { size = max(size, largest_part(x)); });
    if (size == 0) return;
    const Real factor = moderating_power(size).factor;
    for_the_rest([&](T& x) { x = scaled(x, factor); });
    unit_ = 1 / factor;
  }

  SHOAL_INLINE constexpr void scale_the_rest(int k, Real factor) {
    has_scaled_ = true;
    const auto scale = [&](T& x, Real by) {
      if (by > 1 && largest_part(x) > farthest_scale<Real> / by) has_left_the_range_ = true;
      else x = scaled(x, by);
    };
    for_each(Z_.rows(), [&](int i) { scale(Z_(i, k), factor); });
    for_each(A_.rows().before(block_.begin), [&](int i) { scale(A_(i, k), factor); });
    for_each(A_.cols().from(block_.end), [&](int j) { scale(A_(k, j), 1 / factor); });
  }

  SHOAL_INLINE constexpr void join_scales(Real block_unit) {
    if (block_.size() == 0) return;
    const Real unit = max(unit_, block_unit);
    for_the_rest([&](T& x) { x = scaled(x, unit_ / unit); });
    scale_by_real(Serial{}, block(), block_unit / unit);
    const Real undo = moderate(Serial{}, A_).undo;
    has_scaled_ = has_scaled_ || block_unit < unit;
    noise_ = noise_ * (block_unit / unit) / undo;
    unit_ = min(unit, largest_ordinary<Real> / max(undo, Real(1))) * undo;
  }

  Matrix A_;
  Vectors Z_;
  Range<> block_;
  Real block_unit_ = 1;
  Real unit_ = 0;  // Until the end, of the entries outside the block
  Real noise_ = 0;
  bool has_scaled_ = false;
  bool has_left_the_range_ = false;
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
