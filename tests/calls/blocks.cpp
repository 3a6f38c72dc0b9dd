// Block tridiagonal and arrowhead systems. The blocks of an operand stand below each other.
#include "../harness/kernel.hpp"

namespace harness {
namespace {

using namespace shoal;

template <class View>
KOKKOS_FUNCTION auto split(const View& stack, int blocks, int rows) {
  if constexpr (std::is_same_v<View, int>) {
    return 0;
  } else if constexpr (View::rank() == 2) {
    const Kokkos::LayoutStride layout(Kokkos::max(blocks, 0), rows * stack.stride(0), rows,
                                      stack.stride(0), stack.extent(1), stack.stride(1));
    return Strided<typename View::value_type***>(stack.data(), layout);
  } else {
    const Kokkos::LayoutStride layout(stack.extent(0), stack.stride(0), Kokkos::max(blocks, 0),
                                      rows * stack.stride(1), rows, stack.stride(1),
                                      stack.extent(2), stack.stride(2));
    return Strided<typename View::value_type****>(stack.data(), layout);
  }
}

// The sizes are the number of blocks, their order, and that of the border.
#define DIAGONAL(way, i) split(v.way<T**>(i), v.size(0), v.size(1))
#define NEIGHBOURS(way, i) split(v.way<T**>(i), v.size(0) - 1, v.size(1))
#define BORDER_ROW(i) split(v.in<T**>(i), v.size(0), v.size(2))

// clang-format off
SHOAL_CALL(block_tridiagonal_lu, BlockTridiagonalLU, block_tridiagonal_lu, (int),
    (NEIGHBOURS(in, 0), DIAGONAL(out, 1), NEIGHBOURS(out, 2), v.out<int*>(3), v.alpha<R>()), ());
SHOAL_CALL(solve_block_tridiagonal_lu, SolveBlockTridiagonalLU, solve_block_tridiagonal_lu, (),
    (NEIGHBOURS(in, 0), DIAGONAL(in, 1), NEIGHBOURS(in, 2), v.in<int*>(3), v.out<T**>(4)), ());
SHOAL_CALL(arrowhead_lu, ArrowheadLU, arrowhead_lu, (int),
    (DIAGONAL(out, 0), DIAGONAL(in, 1), BORDER_ROW(2), v.in<T**>(3), v.out<T**>(4), v.out<int*>(5),
     v.out<T*>(6)), ());
SHOAL_CALL(solve_arrowhead_lu, SolveArrowheadLU, solve_arrowhead_lu, (int),
    (DIAGONAL(in, 0), DIAGONAL(in, 1), BORDER_ROW(2), v.in<T**>(3), v.in<T**>(4), v.in<int*>(5),
     v.out<T**>(7), v.out<T*>(6)), ());
// clang-format on

}  // namespace
}  // namespace harness
