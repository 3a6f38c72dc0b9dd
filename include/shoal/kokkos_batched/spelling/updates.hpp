// Updates of low rank: Ger, and those of one triangle.
#pragma once

#include <shoal/kokkos_batched/spelling/functor.hpp>
#include <shoal/routines/products.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

template <class Op>
struct Ger {
  template <class Level, class Alpha, class Left, class Right, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Left& x,
                               const Right& y, const Matrix& A) {
    return run<UpdateRankOne>(level, alpha, x, with_op<Op>(ref_of<Kind::vector>(y)), A);
  }
};

template <class Op>
inline constexpr bool conjugates = count_of<Op, Trans::NoTranspose, Trans::Transpose> == 0;

// The factor of an update, as a matrix whose rows go with those of the result.
template <class Op, class Factor>
SHOAL_INLINE auto tall_factor(const Factor& A) {
  return with_op<std::conditional_t<transposes<Op>, Op, Trans::NoTranspose>>(matrix_of(A));
}

template <class Triangle, class Op>
struct Syrk {
  template <class Level, class Alpha, class Factor, class Beta, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Factor& A,
                               const Beta& beta, const Matrix& C) {
    auto a = tall_factor<Op>(A);
    if constexpr (conjugates<Op>)
      return run<UpdateHermitian>(level, real_part(alpha), a, real_part(beta), C,
                                  option<Triangle>());
    else return run<UpdateSymmetric>(level, alpha, a, beta, C, option<Triangle>());
  }
};

template <class Gram>
struct CrossTerms : Gram {
  static constexpr const char* routine = "Syr2 or Syr2k";
  static constexpr const char* names = "C A B";

  template <class Left, class Right>
  SHOAL_INLINE static auto left(const Left& A, const Right&) {
    return Gram::left(A);
  }
  template <class Left, class Right>
  SHOAL_INLINE static auto right(const Left&, const Right& B) {
    return Gram::right(B);
  }

  template <class Matrix, class Left, class Right>
  SHOAL_INLINE static const char* problem(const Matrix& C, const Left& A, const Right& B) {
    return is_square(C) && fits_product(A, transpose(B), C)
               ? nullptr
               : "shoal::Syr2 or Syr2k: the factors must have one shape, and match the square "
                 "result";
  }
};

// A triangle of C = alpha A B^T + beta C, or of the same with B^H.
template <bool Hermitian, Part Triangle>
struct UpdateTriangle {
  template <class Binder, class Alpha, class Left, class Right, class Beta, class Matrix>
  SHOAL_INLINE static auto task(Binder bind, const Alpha& alpha, const Left& A, const Right& B,
                                const Beta& beta, Matrix& C) {
    auto a = bind_adapted(bind, MatrixRole<Use::read>{}, A);
    using Gram = GramTerms<Hermitian && Complex<typename decltype(a)::Element>,
                           is_conjugated<Left, decltype(a)>, Triangle>;
    return product_task<CrossTerms<Gram>>(alpha, beta, bind(MatrixRole<Use::target, Triangle>{}, C),
                                          a, bind_adapted(bind, MatrixRole<Use::read>{}, B));
  }
};

template <class Triangle, class Op>
struct Syr2k {
  template <class Level, class Alpha, class Left, class Right, class Beta, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Left& A,
                               const Right& B, const Beta& beta, const Matrix& C) {
    using Update =
        UpdateTriangle<conjugates<Op>, Choices<typename Triangle::Option>::template triangle<>>;
    auto a = tall_factor<Op>(A);
    auto b = tall_factor<Op>(B);
    if constexpr (conjugates<Op>) {
      run<Update>(level, alpha, a, b, real_part(beta), C);
      return run<Update>(level, conjugate(alpha), b, a, 1, C);
    } else {
      run<Update>(level, alpha, a, b, beta, C);
      return run<Update>(level, alpha, b, a, 1, C);
    }
  }
};

// Syr and Syr2. Their Op is that of the second factor.
template <template <class, class> class Update, class Triangle, class Op>
struct UpdateByVectors {
  struct Hermitian {};
  using Whole = Update<Triangle, std::conditional_t<conjugates<Op>, Hermitian, Trans::NoTranspose>>;

  template <class Level, class Alpha, class Source, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Source& x,
                               const Matrix& A) {
    return Whole::call(level, alpha, x, 1, top_square(A));
  }

  template <class Level, class Alpha, class Left, class Right, class Matrix>
  SHOAL_INLINE static int call(const Level& level, const Alpha& alpha, const Left& x,
                               const Right& y, const Matrix& A) {
    return Whole::call(level, alpha, x, y, 1, top_square(A));
  }
};

// As in BLAS, the columns of the triangle follow each other in one vector.
template <bool IsUpper, bool Hermitian, class Number>
struct SprJob {
  static constexpr Form form = Form::in_place;
  static constexpr const char* routine = "Spr";
  static constexpr const char* names = "ap x";

  Number alpha;

  template <class Packed, class Source>
  SHOAL_INLINE static const char* problem(const Packed& ap, const Source& x) {
    check_elements(ap, x);
    const Size n = x.row_extent;
    return ap.row_extent >= n * (n + 1) / 2 ? nullptr
                                            : "shoal::Spr: ap needs n (n + 1) / 2 entries";
  }

  template <class Executor, class Packed, class Source>
  SHOAL_INLINE int operator()(const Executor& exec, const Packed& ap, const Source& x) const {
    using T = typename Packed::Element;
    if (is_zero(alpha)) return 0;
    const int n = x.rows().end;
    exec.for_all(x.rows(), [&](int j) {
      const int top = int(Size{j} * (IsUpper ? j + 1 : 2 * n - j - 1) / 2);
      const T factor = product(as_element<T>(alpha), Hermitian ? conjugate(x(j)) : x(j));
      for_each(IsUpper ? Range<>{0, j + 1} : Range<>{j, n},
               [&](int i) { ap(top + i) = plus_product(ap(top + i), x(i), factor); });
      if constexpr (Hermitian) ap(top + j) = T(real_part(ap(top + j)));
    });
    return 0;
  }
};

template <class Triangle, class Op>
struct Spr {
  template <class Binder, class Alpha, class Source, class Packed>
  SHOAL_INLINE static auto task(Binder bind, const Alpha& alpha, const Source& x, Packed& ap) {
    auto target = bind(VectorRole<Use::update>{}, ap);
    auto factor = conjugates<Op> ? number_for(target, real_part(alpha)) : number_for(target, alpha);
    using Job =
        SprJob<std::same_as<typename Triangle::Option, Upper>, conjugates<Op>, decltype(factor)>;
    return make_task(Job{factor}, target, bind(VectorRole<Use::read>{}, x));
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace shoal::kokkos_batched {

SHOAL_FUNCTORS(Ger, (class Op), Ger<Op>);
SHOAL_FUNCTORS(Syr, (class Triangle, class Op),
               UpdateByVectors<detail::drop_in::Syrk, Triangle, Op>);
SHOAL_FUNCTORS(Syr2, (class Triangle, class Op),
               UpdateByVectors<detail::drop_in::Syr2k, Triangle, Op>);
SHOAL_FUNCTORS(Syrk, (class Triangle, class Op), Syrk<Triangle, Op>);
SHOAL_FUNCTORS(Syr2k, (class Triangle, class Op), Syr2k<Triangle, Op>);
SHOAL_FUNCTORS(Spr, (class Triangle, class Op), Same<detail::drop_in::Spr<Triangle, Op>>);

}  // namespace shoal::kokkos_batched
