// C = alpha X Y + beta C.
#pragma once

#include <shoal/detail/slices.hpp>
#include <shoal/detail/sums.hpp>
#include <shoal/execution/in_memory.hpp>
#include <shoal/execution/product_on_cpu.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

// A GPU thread's rows and columns are spread out, so that neighbouring lanes touch neighbouring
// entries. The tile shrinks until every thread has one.
template <int Height, int Width, class Workers, class Whole>
SHOAL_INLINE constexpr void multiply_in_spread_tiles(const Workers& workers, const Whole& product) {
  const int down = (product.C.rows().end + Height - 1) / Height;
  const int across = (product.C.cols().end + Width - 1) / Width;
  if constexpr (Height > 1 && !std::same_as<Workers, OneThread>) {
    if (2 * Size{down} * across <= workers.count)
      return multiply_in_spread_tiles<Height / 2, (Width + 1) / 2>(workers, product);
  }
  constexpr int most_turns = decltype(product.C.cols())::capacity == 1 ? 6 : 4;
  constexpr int unroll = IsTeam<Workers> ? min(12 / (Height + Width), most_turns) : 0;
  const auto along = workers.inner(across);
  workers.outer(across).share(Range<>{0, down}, [&](int top) {
    along.share(Range<>{0, across}, [&](int left) {
      product.template tile<ElementRun<typename Whole::T>, Height, Width, false, unroll>(
          top, down, left, across);
    });
  });
}

template <Part Where, class Workers, class Number, class Left, class Right, class Matrix>
SHOAL_INLINE constexpr void multiply_in_one_pass(const InMemory<Workers>& exec, const Number& alpha,
                                                 const Left& X, const Right& Y, const Number& beta,
                                                 const Matrix& C) {
  using T = typename Matrix::Element;
  constexpr int m = decltype(C.rows())::capacity;
  constexpr int n = decltype(C.cols())::capacity;
  auto product = product_of<Where>(alpha, X, Y, beta, C);
  if constexpr (requires { exec.workers.multiply(product); }) {
    exec.workers.multiply(product);
  } else if constexpr (m > 0 && n > 0 &&
                       m * n <= (compiling_for_gpu  ? 36
                                 : simd_bytes == 64 ? 25
                                                    : 16) &&
                       std::same_as<Workers, OneThread>) {
    product.template tile<ElementRun<T>, m, n>(0, 1, 0, 1);
  } else if constexpr (compiling_for_gpu) {
    // A user's team is often one warp, and a GPU holds its fill of those only with few registers.
    constexpr int width = n == 1 ? 1 : sizeof(T) <= 8 && !IsTeam<Workers> ? 4 : 2;
    constexpr int height = n != 1 && sizeof(T) <= 8 && IsTeam<Workers> ? 3 : tile_height;
    multiply_in_spread_tiles<height, width>(exec.workers, product);
  } else {
    multiply_on_cpu(exec.workers, product);
  }
  exec.sync();
}

// In single precision a longer sum would lose most of its digits.
inline constexpr int longest_float_product = 4 * longest_chain;

// A long product is added to C in pieces, which are about as many as they are long. The inner
// extent of a mirrored factor is only its order.
template <Part Where = Part::all, class Workers, class Number, class Left, class Right,
          class Matrix>
SHOAL_INLINE constexpr void multiply(const InMemory<Workers>& exec, const Number& alpha,
                                     const Left& X, const Right& Y, const Number& beta,
                                     const Matrix& C) {
  if constexpr (std::same_as<ScalarOf<typename Matrix::Element>, float> &&
                may_be_long<decltype(X.cols())> && requires { stored(X).data, stored(Y).data; }) {
    if (X.cols().size() > longest_float_product) [[unlikely]] {
      const int length = max(longest_chain, int(sqrt(float(X.cols().size()))));
      return for_each_piece(X.cols(), length, [&](Range<> piece) {
        multiply_in_one_pass<Where>(exec, alpha, columns_in(X, piece), rows_in(Y, piece),
                                    piece.begin == 0 ? beta : Number(1), C);
      });
    }
  }
  multiply_in_one_pass<Where>(exec, alpha, X, Y, beta, C);
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
