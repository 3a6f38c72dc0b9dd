// The routines that find eigenvalues, and eigenvectors if they are given a V.
#pragma once

#include <shoal/algorithms/general_eigen.hpp>
#include <shoal/algorithms/symmetric_eigen.hpp>
#include <shoal/routines/choices.hpp>
#include <shoal/routines/shapes.hpp>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Matrix, class Values, class... Vectors>
SHOAL_INLINE constexpr bool fits_eigenproblem(const Matrix& A, const Values& w,
                                              const Vectors&... V) {
  check_iterable(A);
  return is_square(A) && agree(w.row_extent, A.row_extent) && (same_shape(V, A) && ...);
}

// The upper triangle is given as the lower one of the conjugate, whose vectors are conjugates too.
template <bool Conjugate>
struct SymmetricEigenJob {
  static constexpr Form form = Form::dense;
  static constexpr const char* routine = "SymmetricEigen";
  static constexpr const char* names = "A w V";

  template <class Matrix, class Values, class... Vectors>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Values& w,
                                                    const Vectors&... V) {
    check_elements(A, V...);
    check_reals(w, A);
    return fits_eigenproblem(A, w, V...)
               ? nullptr
               : "shoal::SymmetricEigen: A and V must be n x n, and w of length n";
  }

  template <class Executor, class Matrix, class Values, class... Vectors>
  SHOAL_INLINE constexpr auto operator()(const Executor& exec, const Matrix& A, const Values& w,
                                         const Vectors&... V) const {
    auto vectors = first_of(V..., no_columns(A));
    const auto status = solve_symmetric_eigen(exec, A, w, vectors);
    if constexpr (Conjugate)
      exec.for_all_entries(vectors,
                           [&](int i, int j) { vectors(i, j) = conjugate(vectors(i, j)); });
    return status;
  }
};

struct SymmetricEigen {
  static constexpr Returns returns = Returns::index;

  template <class Binder, class Matrix, class Values, IsTriangle Triangle = Lower>
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Values& w, Triangle = {}) {
    return make_task(SymmetricEigenJob<false>{}, bind_as_lower<Use::consume, Triangle>(bind, A),
                     bind(VectorRole<Use::write>{}, w));
  }

  template <class Binder, class Matrix, class Values, class Vectors, class Triangle = Lower>
    requires(!IsTriangle<std::remove_const_t<Vectors>>)
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Values& w, Vectors& V,
                                          Triangle = {}) {
    auto a = bind_as_lower<Use::consume, Triangle>(bind, A);
    constexpr bool conjugates =
        std::same_as<Triangle, Upper> && Complex<typename decltype(a)::Element>;
    return make_task(SymmetricEigenJob<conjugates>{}, a, bind(VectorRole<Use::write>{}, w),
                     bind(MatrixRole<Use::write>{}, V));
  }
};

struct GeneralEigen {
  static constexpr Form form = Form::in_place;
  static constexpr Returns returns = Returns::index;
  static constexpr const char* routine = "GeneralEigen";
  static constexpr const char* names = "A w V";

  template <class Binder, class Matrix, class Values, class... Vectors>
    requires(sizeof...(Vectors) <= 1)
  SHOAL_INLINE static constexpr auto task(Binder bind, Matrix& A, Values& w, Vectors&... V) {
    return make_task(GeneralEigen{}, bind(MatrixRole<Use::consume>{}, A),
                     bind(VectorRole<Use::write>{}, w), bind(MatrixRole<Use::write>{}, V)...);
  }

  template <class Matrix, class Values, class... Vectors>
  SHOAL_INLINE static constexpr const char* problem(const Matrix& A, const Values& w,
                                                    const Vectors&... V) {
    using T = typename Matrix::Element;
    static_assert(!IsPack<T>, "shoal: GeneralEigen does not take packed batches");
    static_assert(
        Complex<typename Values::Element> &&
            std::same_as<RealOf<typename Values::Element>, RealOf<T>>,
        "shoal: w and V must be Kokkos::complex or another complex type, in the precision of A");
    check_elements(w, V...);
    return fits_eigenproblem(A, w, V...)
               ? nullptr
               : "shoal::GeneralEigen: A and V must be n x n, and w of length n";
  }

  template <class Matrix, class Values, class... Vectors>
  SHOAL_OUT_OF_LINE constexpr int operator()(const Serial&, const Matrix& A, const Values& w,
                                             const Vectors&... V) const {
    return solve_general_eigen(general(A), general(w), general(V)...);
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
