// The norms, and the products, which are compared with the same in extended precision.
#include "lapack.hpp"

namespace harness {
namespace {

constexpr double alpha = 0.75;
constexpr double beta = 2;

int gemm(const Dense& A, const Dense& B, Dense& C, double kept = beta) {
  C = alpha * (A * B) + kept * C;
  return 0;
}

int update_triangle(Triangle triangle, const Dense& A, const Dense& B, Dense& C) {
  const Dense before = C;
  gemm(A, B, C);
  C = triangle_of(C, triangle) + (before - triangle_of(before, triangle));
  return 0;
}

Dense positive(Generator& draw, int rows, int cols) {
  return draw.uniform(rows, cols) + Dense(rows, cols, 3);
}

Subject product(const std::string& call, int result, const decltype(Subject::operands)& operands,
                const decltype(Subject::lapack)& exact, bool is_square = false) {
  return {{call},
          Kind::positive,
          Reports::nothing,
          operands,
          exact,
          operands_at({result}),
          [=](Shape& s, Numbers& numbers) {
            if (is_square) s.m = s.n;
            numbers = {.alpha = {alpha, 0}, .beta = {beta, 0}};
          },
          false};
}

Subject norm_subject(const std::string& call, char which) {
  return {{call}, Kind::uniform, Reports::nothing, FROM_A{return {A};
}
, ON_P {
  const double value = LAPACKE_zlange(by_rows, which, s.m, s.n, LENT(p[0]));
  p.emplace_back(1, 1, value);
  return 0;
}
, operands_at({1}), any_shape
};  // namespace
}  // namespace harness

}  // namespace

std::vector<Subject> product_subjects() {
  constexpr auto lower = Triangle::lower;
  constexpr auto upper = Triangle::upper;
  // clang-format off
  return {
    product("gemm", 2, FROM_A { return {A, positive(draw, s.n, s.k), positive(draw, s.m, s.k)}; },
            ON_P { return gemm(p[0], p[1], p[2]); }),
    product("gemm_adjoint_transposed", 2,
            FROM_A { return {A, positive(draw, s.k, s.m), positive(draw, s.n, s.k)}; },
            ON_P { return gemm(adjoint(p[0]), transposed(p[1]), p[2]); }),
    product("gemv", 2, FROM_A { return {A, positive(draw, s.n, 1), positive(draw, s.m, 1)}; },
            ON_P { return gemm(p[0], p[1], p[2]); }),
    product("gemv_adjoint", 2, FROM_A { return {A, positive(draw, s.m, 1), positive(draw, s.n, 1)}; },
            ON_P { return gemm(adjoint(p[0]), p[1], p[2]); }),
    product("multiply_symmetric", 2,
            FROM_A { return {A, positive(draw, s.n, 1), positive(draw, s.n, 1)}; },
            ON_P { return gemm(whole(lower, p[0], Op::transpose), p[1], p[2]); }, true),
    product("update_symmetric_upper", 1, FROM_A { return {A, positive(draw, s.m, s.m)}; },
            ON_P { return update_triangle(upper, p[0], transposed(p[0]), p[1]); }),
    product("update_hermitian_adjoint", 1, FROM_A { return {A, Dense(s.n, s.n, 1)}; },
            ON_P { return update_triangle(lower, adjoint(p[0]), p[0], p[1]); }),
    product("multiply_triangular_unit", 1, FROM_A { return {A, positive(draw, s.n, s.k)}; },
            ON_P { return gemm(triangle_of(p[0], lower, Diagonal::unit), p[1], p[1], 0); }, true),
    product("multiply_triangular_right_adjoint", 1, FROM_A { return {A, positive(draw, s.k, s.n)}; },
            ON_P { return gemm(p[1], adjoint(triangle_of(p[0], upper)), p[1], 0); }, true),
    norm_subject("two_norm", 'F'),
    norm_subject("infinity_norm", 'I'),
    norm_subject("max_norm", 'M')};
  // clang-format on
}

}  // namespace harness
