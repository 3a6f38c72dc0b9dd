// The parts of KokkosBlas that go with the batched routines, for a program without Kokkos Kernels.
#pragma once

#include <shoal/kokkos_batched.hpp>
#include <stdexcept>

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

SHOAL_INLINE bool is_letter(char given, char capital) {
  return given == capital || given == capital - 'A' + 'a';
}

template <class Level, class... Arguments>
SHOAL_INLINE void gemv_by_letter(const Level& level, char op, const Arguments&... arguments) {
  if (is_letter(op, 'N')) Gemv<Trans::NoTranspose>::call(level, arguments...);
  else if (is_letter(op, 'T')) Gemv<Trans::Transpose>::call(level, arguments...);
  else if (is_letter(op, 'C')) Gemv<Trans::ConjTranspose>::call(level, arguments...);
  else detail::stop("shoal::Gemv: trans must be N, T or C");
}

// A host call on one long operand. Each task calls body(first, count) for a strip of its rows.
template <class Exec, class Body>
void in_strips(const char* label, const Exec& exec, Size rows, const Body& body) {
  constexpr Size height = is_cpu<Exec> ? 64 : 1;
  using Policy = Kokkos::RangePolicy<Exec, Kokkos::IndexType<Size>>;
  Kokkos::parallel_for(
      label, Policy(exec, 0, divide_up(rows, height)),
      KOKKOS_LAMBDA(Size strip) { body(strip * height, min(rows - strip * height, +height)); });
}

template <class Ref>
SHOAL_INLINE auto strip_of(Ref A, Size first, Size count) {
  A.data += first * A.row_stride;
  return resized(A, count, A.col_extent);
}

template <class Exec, class... Views>
constexpr void require_access() {
  static_assert((Kokkos::SpaceAccessibility<Exec, typename Views::memory_space>::accessible && ...),
                "shoal: the execution space cannot access the memory of this View");
}

template <class Number, class Matrix, class Source, class Target>
struct GemvOfStrip {
  Number alpha;
  Matrix A;
  bool conjugates;
  Source x;
  Number beta;
  Target y;

  KOKKOS_FUNCTION void operator()(Size first, Size count) const {
    const auto multiply = [&](const auto& rows) {
      run<detail::Gemv>(SerialLevel{}, alpha, rows, x, beta, strip_of(y, first, count));
    };
    if constexpr (Complex<typename Matrix::Element>) {
      if (conjugates) return multiply(adjoint(transpose(strip_of(A, first, count))));
    }
    multiply(strip_of(A, first, count));
  }
};

template <class Number, class Source, class Target>
struct ScaleStrip {
  Number alpha;
  Source X;
  Target R;

  KOKKOS_FUNCTION void operator()(Size first, Size count) const {
    // As in Kokkos Kernels, a factor of zero clears NaN too.
    if (alpha == Number(0)) {
      run<Fill>(SerialLevel{}, 0, strip_of(R, first, count));
    } else {
      run<Copy>(SerialLevel{}, strip_of(X, first, count), strip_of(R, first, count));
      run<Scale>(SerialLevel{}, alpha, strip_of(R, first, count));
    }
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in

namespace KokkosBlas {

// NOLINTBEGIN(misc-unused-using-decls)
using shoal::kokkos_batched::Algo;
using shoal::kokkos_batched::Mode;
using shoal::kokkos_batched::SerialGemv;
using shoal::kokkos_batched::SerialScale;
using shoal::kokkos_batched::SerialSet;
using shoal::kokkos_batched::TeamGemv;
using shoal::kokkos_batched::TeamScale;
using shoal::kokkos_batched::TeamSet;
using shoal::kokkos_batched::TeamVectorGemv;
using shoal::kokkos_batched::TeamVectorScale;
using shoal::kokkos_batched::TeamVectorSet;
using shoal::kokkos_batched::Trans;
// NOLINTEND(misc-unused-using-decls)

namespace shoal_impl = shoal::detail::drop_in;

namespace Impl {
template <class>
using SerialGemvInternal = shoal_impl::SerialFunctor<shoal_impl::GemvAt>;
template <class>
using TeamGemvInternal = shoal_impl::Functor<shoal_impl::GemvAt, Mode::Team>;
template <class>
using TeamVectorGemvInternal = shoal_impl::Functor<shoal_impl::GemvAt, Mode::TeamVector>;
}  // namespace Impl

inline namespace SHOAL_INSTRUCTION_SET {

/// Y += alpha X, for two vectors or two matrices.
template <class Number, class Source, class Target>
SHOAL_INLINE void serial_axpy(Number alpha, const Source& X, const Target& Y) {
  shoal::kokkos_batched::SerialAxpy::invoke(alpha, X, Y);
}

/// The two-norm of a vector.
template <class Vector>
SHOAL_INLINE auto serial_nrm2(const Vector& x) {
  using namespace shoal::detail;  // NOLINT(*-using-namespace)
  return SerialCall<Norm>::invoke(shoal_impl::ref_of<Kind::vector>(x));
}

/// Stores the two-norm of a vector in a rank-0 View, or that of each column in a rank-1 View.
template <class Matrix, class Results>
SHOAL_INLINE int serial_nrm2(const Matrix& X, const Results& norms) {
  using Job = shoal::detail::NormJob<shoal::TwoNorm>;
  return shoal_impl::run<shoal_impl::OfEachColumn<Job>>(
      shoal::detail::SerialLevel{}, shoal_impl::as_list(norms), shoal_impl::matrix_of(X));
}

/// On the host: y = alpha op(A) x + beta y, where trans is "N", "T" or "C".
template <class Exec, class Matrix, class Source, class Target>
void gemv(const Exec& exec, const char* trans, typename Matrix::const_value_type& alpha,
          const Matrix& A, const Source& x, typename Target::const_value_type& beta,
          const Target& y) {
  using namespace shoal::detail;  // NOLINT(*-using-namespace)
  shoal_impl::require_access<Exec, Matrix, Source, Target>();
  auto a = general(shoal_impl::ref_of(A));
  const bool conjugates = shoal_impl::is_letter(*trans, 'C') || shoal_impl::is_letter(*trans, 'H');
  if (conjugates || shoal_impl::is_letter(*trans, 'T')) a = transpose(a);
  else if (!shoal_impl::is_letter(*trans, 'N'))
    throw std::runtime_error("KokkosBlas::gemv: trans must be N, T or C");

  const auto source = shoal_impl::ref_of<Kind::vector>(x);
  const auto target = shoal_impl::ref_of<Kind::vector>(y);
  if (source.row_extent != a.col_extent || target.row_extent != a.row_extent)
    throw std::runtime_error("KokkosBlas::gemv: x must match the columns of op(A), and y its rows");
  using Body = shoal_impl::GemvOfStrip<typename Target::value_type, decltype(a), decltype(source),
                                       decltype(target)>;
  shoal_impl::in_strips("KokkosBlas::gemv", exec, a.row_extent,
                        Body{alpha, a, conjugates, source, beta, target});
}

template <class Matrix, class Source, class Target>
void gemv(const char* trans, typename Matrix::const_value_type& alpha, const Matrix& A,
          const Source& x, typename Target::const_value_type& beta, const Target& y) {
  gemv(typename Matrix::execution_space{}, trans, alpha, A, x, beta, y);
}

/// On the host: R = alpha X, where R may be X.
template <class Exec, class Target, class Source>
void scal(const Exec& exec, const Target& R, typename Target::const_value_type& alpha,
          const Source& X) {
  shoal_impl::require_access<Exec, Target, Source>();
  const auto source = shoal_impl::matrix_of(X);
  const auto target = shoal_impl::matrix_of(R);
  if (!shoal::detail::same_shape(source, target))
    throw std::runtime_error("KokkosBlas::scal: R and X must have the same shape");
  using Body =
      shoal_impl::ScaleStrip<typename Target::value_type, decltype(source), decltype(target)>;
  shoal_impl::in_strips("KokkosBlas::scal", exec, target.row_extent, Body{alpha, source, target});
}

template <class Target, class Source>
void scal(const Target& R, typename Target::const_value_type& alpha, const Source& X) {
  scal(typename Target::execution_space{}, R, alpha, X);
}

}  // namespace SHOAL_INSTRUCTION_SET

namespace Experimental::inline SHOAL_INSTRUCTION_SET {

/// The Gemv of a mode, with BLAS's letter in place of a tag.
template <class Who, class Algorithm>
struct Gemv {
  template <class Member, class Number, class Matrix, class Source, class Target>
  SHOAL_INLINE static void invoke(const Member& member, char trans, Number alpha, const Matrix& A,
                                  const Source& x, Number beta, const Target& y) {
    shoal_impl::gemv_by_letter(shoal_impl::level_of<Who>(member), trans, alpha, A, x, beta, y);
  }
};

template <class Algorithm = void, class Matrix, class Source, class Target, class Number>
SHOAL_INLINE void serial_gemv(char trans, Number alpha, const Matrix& A, const Source& x,
                              Number beta, const Target& y) {
  Gemv<Mode::Serial, Algorithm>::invoke(0, trans, alpha, A, x, beta, y);
}

template <class Algorithm = void, class Member, class Matrix, class Source, class Target,
          class Number>
SHOAL_INLINE void team_gemv(const Member& member, char trans, Number alpha, const Matrix& A,
                            const Source& x, Number beta, const Target& y) {
  Gemv<Mode::Team, Algorithm>::invoke(member, trans, alpha, A, x, beta, y);
}

template <class Algorithm = void, class Member, class Matrix, class Source, class Target,
          class Number>
SHOAL_INLINE void teamvector_gemv(const Member& member, char trans, Number alpha, const Matrix& A,
                                  const Source& x, Number beta, const Target& y) {
  Gemv<Mode::TeamVector, Algorithm>::invoke(member, trans, alpha, A, x, beta, y);
}

template <class... Arguments>
SHOAL_INLINE void team_vector_gemv(const Arguments&... arguments) {
  teamvector_gemv(arguments...);
}

}  // namespace Experimental::inline SHOAL_INSTRUCTION_SET
}  // namespace KokkosBlas
