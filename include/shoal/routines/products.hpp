// The routines of the form C = alpha X Y + beta C.
#pragma once

#include <shoal/detail/slices.hpp>
#include <shoal/execution/multiply.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/limits.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Left, class Right, class Matrix>
SHOAL_INLINE constexpr bool fits_product(const Left& X, const Right& Y, const Matrix& C) {
  check_elements(X, Y, C);
  return agree(X.row_extent, C.row_extent) && agree(X.col_extent, Y.row_extent) &&
         agree(Y.col_extent, C.col_extent);
}

// `Terms` names the operands, checks them, and gives the product's two factors from those before C.
template <class Terms, class Number>
struct ProductJob {
  static constexpr Form form = Form::streaming;
  static constexpr bool is_product = true;
  static constexpr bool needs_no_sync = !Terms::is_hermitian;
  static constexpr bool has_exact_kernels = Terms::is_common;
  static constexpr bool unrolls_by_order = Terms::is_common;
  static constexpr const char* routine = Terms::routine;
  static constexpr const char* names = Terms::names;

  Number alpha;
  Number beta;

  SHOAL_INLINE constexpr bool reads_target() const { return !is_zero(beta); }

  template <class Matrix, class... Factors>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& C, const Factors&... factors) {
    return Terms::problem(C, factors...);
  }

  // One matrix at a time is faster if SIMD registers can run along both C and one of the factors.
  template <class Matrix, class... Factors>
  static bool wants_packs(const Matrix& C, const Factors&... factors) {
    const auto X = stored(Terms::left(factors...));
    const auto Y = stored(Terms::right(factors...));
    const bool is_long = X.cols().end >= long_product_depth;
    if constexpr (decltype(C.cols())::capacity == 1 && !Complex<typename Matrix::Element>) {
      if (is_long && has_contiguous_columns(transpose(X)) && has_contiguous_columns(Y))
        return false;
    }
    const bool along_rows =
        C.col_stride == 1 && C.col_extent > packed_product_extent &&
        (has_contiguous_columns(transpose(Y)) || X.cols().end >= copied_product_depth);
    const bool along_columns =
        C.row_stride == 1 && C.row_extent > packed_product_extent && has_contiguous_columns(X);
    return !along_rows && !along_columns;
  }

  template <class Matrix, class... Factors>
  static Size useful_lanes(const Matrix& C, const Factors&...) {
    return C.col_extent == 1 ? C.row_extent
                             : divide_up(C.row_extent, tile_height) *
                                   divide_up(C.col_extent, sizeof(Number) <= 8 ? 4 : 2);
  }

  template <class Executor, class Matrix, class... Factors>
  SHOAL_INLINE constexpr int operator()(const Executor& exec, const Matrix& C,
                                        const Factors&... factors) const {
    const auto make_diagonal_real = [&] {
      if constexpr (Terms::is_hermitian)
        exec.for_all(C.rows(),
                     [&](int i) { C(i, i) = typename Matrix::Element(real_part(C(i, i))); });
    };
    if (reads_target()) make_diagonal_real();
    multiply<Terms::part>(exec, alpha, Terms::left(factors...), Terms::right(factors...), beta, C);
    make_diagonal_real();
    return 0;
  }
};

template <class Terms, class Alpha, class Beta, class Target, class... Factors>
SHOAL_INLINE constexpr auto product_task(const Alpha& alpha, const Beta& beta, const Target& C,
                                         const Factors&... factors) {
  using Job = ProductJob<Terms, NumberOf<typename Target::Element>>;
  return make_task(Job{number_for(C, alpha), number_for(C, beta)}, C, factors...);
}

template <bool ConjugateLeft, bool ConjugateRight>
struct PlainTerms {
  static constexpr Part part = Part::all;
  static constexpr bool is_hermitian = false;
  static constexpr bool is_common = false;

  template <class Left, class Right>
  SHOAL_INLINE static constexpr auto left(const Left& X, const Right&) {
    return conjugate_if<ConjugateLeft>(X);
  }
  template <class Left, class Right>
  SHOAL_INLINE static constexpr auto right(const Left&, const Right& Y) {
    return conjugate_if<ConjugateRight>(Y);
  }
};

template <bool ConjugateA, bool ConjugateB>
struct GemmTerms : PlainTerms<ConjugateA, ConjugateB> {
  static constexpr bool is_common = !ConjugateA && !ConjugateB;
  static constexpr const char* routine = "Gemm";
  static constexpr const char* names = "C A B";

  template <class Matrix, class Left, class Right>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& C, const Left& A,
                                                    const Right& B) {
    return fits_product(A, B, C) ? nullptr
                                 : "shoal::Gemm: A, B and C must be m x k, k x n and m x n";
  }
};

struct Gemm {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Left, class Right, class Beta, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Left& A,
                                          const Right& B, const Beta& beta, Matrix& C) {
    auto a = bind_adapted(bind, MatrixRole<Use::read>{}, A);
    auto b = bind_adapted(bind, MatrixRole<Use::read>{}, B);
    using Terms = GemmTerms<is_conjugated<Left, decltype(a)>, is_conjugated<Right, decltype(b)>>;
    return product_task<Terms>(alpha, beta, bind(MatrixRole<Use::target>{}, C), a, b);
  }
};

template <bool Conjugate>
struct GemvTerms : PlainTerms<Conjugate, false> {
  static constexpr bool is_common = !Conjugate;
  static constexpr const char* routine = "Gemv";
  static constexpr const char* names = "y A x";

  template <class Target, class Matrix, class Vector>
  SHOAL_INLINE static constexpr const char* problem(const Target& y, const Matrix& A,
                                                    const Vector& x) {
    return fits_product(A, x, y) ? nullptr
                                 : "shoal::Gemv: x must match the columns of A, and y its rows";
  }
};

struct Gemv {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Matrix, class Vector, class Beta, class Target>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Matrix& A,
                                          const Vector& x, const Beta& beta, Target& y) {
    auto a = bind_adapted(bind, MatrixRole<Use::read>{}, A);
    return product_task<GemvTerms<is_conjugated<Matrix, decltype(a)>>>(
        alpha, beta, bind(VectorRole<Use::target>{}, y), a, bind(VectorRole<Use::read>{}, x));
  }
};

template <bool Conjugate>
struct RankOneTerms : PlainTerms<false, Conjugate> {
  static constexpr const char* routine = "UpdateRankOne";
  static constexpr const char* names = "A x y";

  template <class Left, class Right>
  SHOAL_INLINE static constexpr auto right(const Left&, const Right& y) {
    return conjugate_if<Conjugate>(transpose(y));
  }

  template <class Matrix, class Left, class Right>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Left& x,
                                                    const Right& y) {
    return fits_product(x, transpose(y), A)
               ? nullptr
               : "shoal::UpdateRankOne: x must match the rows of A, and y its columns";
  }
};

struct UpdateRankOne {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Left, class Right, class Matrix>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Left& x,
                                          const Right& y, Matrix& A) {
    auto row = bind(VectorRole<Use::read>{}, Adapter<Right>::stored(y));
    return product_task<RankOneTerms<is_conjugated<Right, decltype(row)>>>(
        alpha, 1, bind(MatrixRole<Use::target>{}, A), bind(VectorRole<Use::read>{}, x), row);
  }
};

template <bool Hermitian, bool Conjugate>
struct MirroredTerms : PlainTerms<false, false> {
  static constexpr const char* routine = Hermitian ? "MultiplyHermitian" : "MultiplySymmetric";
  static constexpr const char* names = "C A B";

  template <class Left, class Right>
  SHOAL_INLINE static constexpr auto left(const Left& A, const Right&) {
    return mirrored<Hermitian>(conjugate_if<Conjugate>(A));
  }

  template <class Matrix, class Left, class Right>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& C, const Left& A,
                                                    const Right& B) {
    if (is_square(A) && fits_product(A, B, C)) return nullptr;
    return Hermitian ? "shoal::MultiplyHermitian: A must be square, and B and C must match it and "
                       "each other"
                     : "shoal::MultiplySymmetric: A must be square, and B and C must match it and "
                       "each other";
  }
};

template <bool Hermitian>
struct MultiplyMirrored {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Matrix, class Factor, class Beta, class Target,
            class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Matrix& A,
                                          const Factor& B, const Beta& beta, Target& C,
                                          Options...) {
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles + Chosen::sides>();
    constexpr bool is_upper = Chosen::template has<Upper>;
    constexpr bool on_right = Chosen::template has<Right>;
    auto a = bind_as_lower<Use::read, std::conditional_t<is_upper, Upper, Lower>>(bind, A);
    return product_task<MirroredTerms<Hermitian, Hermitian && is_upper != on_right>>(
        alpha, beta, as_if_on_left<on_right>(bind(ArrayRole<Use::target>{}, C)), a,
        as_if_on_left<on_right>(bind(ArrayRole<Use::read>{}, B)));
  }
};

using MultiplySymmetric = MultiplyMirrored<false>;
using MultiplyHermitian = MultiplyMirrored<true>;

template <bool Hermitian, bool Conjugate, Part Triangle>
struct GramTerms {
  static constexpr const char* routine = "UpdateSymmetric or UpdateHermitian";
  static constexpr const char* names = "C A";
  static constexpr Part part = Triangle;
  static constexpr bool is_hermitian = Hermitian;
  static constexpr bool is_common = false;

  template <class Factor>
  SHOAL_INLINE static constexpr auto left(const Factor& A) {
    return conjugate_if<Conjugate>(A);
  }
  template <class Factor>
  SHOAL_INLINE static constexpr auto right(const Factor& A) {
    return conjugate_if<Conjugate != Hermitian>(transpose(A));
  }

  template <class Matrix, class Factor>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& C, const Factor& A) {
    return fits_product(A, transpose(A), C)
               ? nullptr
               : "shoal::UpdateSymmetric or UpdateHermitian: C must be square, with the rows of A";
  }
};

template <bool Hermitian>
struct UpdateMirrored {
  static constexpr Returns returns = Returns::nothing;

  template <class Binder, class Alpha, class Factor, class Beta, class Matrix, class... Options>
  SHOAL_INLINE static constexpr auto task(Binder bind, const Alpha& alpha, const Factor& A,
                                          const Beta& beta, Matrix& C, Options...) {
    static_assert(!Hermitian || (!Complex<typename Working<Alpha>::Type> &&
                                 !Complex<typename Working<Beta>::Type>),
                  "shoal: a Hermitian update takes a real alpha and beta");
    using Chosen = Choices<Options...>;
    Chosen::template check<Chosen::triangles>();
    constexpr Part part = Chosen::template triangle<>;
    auto a = bind_adapted(bind, MatrixRole<Use::read>{}, A);
    using Terms = GramTerms<Hermitian && Complex<typename decltype(a)::Element>,
                            is_conjugated<Factor, decltype(a)>, part>;
    return product_task<Terms>(alpha, beta, bind(MatrixRole<Use::target, part>{}, C), a);
  }
};

using UpdateSymmetric = UpdateMirrored<false>;
using UpdateHermitian = UpdateMirrored<true>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
