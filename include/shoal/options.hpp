// The tags and adapters that select a variant of a routine.
#pragma once

#include <concepts>
#include <shoal/detail/compiler.hpp>

namespace shoal {

struct Lower {};
struct Upper {};
struct Left {};
struct Right {};
struct UnitDiagonal {};
struct NonUnitDiagonal {};
struct Forward {};
struct Backward {};
struct OneNorm {};
struct TwoNorm {};
struct InfinityNorm {};
struct MaxNorm {};

/// The triangle of A that is stored. The default is `lower`.
SHOAL_CONSTANT Lower lower{};
SHOAL_CONSTANT Upper upper{};

/// The side of X on which A stands. The default is `left`.
SHOAL_CONSTANT Left left{};
SHOAL_CONSTANT Right right{};

/// With `unit_diagonal`, the diagonal is taken as ones and is not read.
SHOAL_CONSTANT UnitDiagonal unit_diagonal{};
SHOAL_CONSTANT NonUnitDiagonal non_unit_diagonal{};

/// `backward` undoes a permutation.
SHOAL_CONSTANT Backward backward{};

/// The largest column sum, the root of the sum of all squares, the largest row sum, and the largest
/// entry. A vector is one column.
SHOAL_CONSTANT OneNorm one_norm{};
SHOAL_CONSTANT TwoNorm two_norm{};
SHOAL_CONSTANT InfinityNorm infinity_norm{};
SHOAL_CONSTANT MaxNorm max_norm{};

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Argument>
concept OwnsEntries = std::is_array_v<Argument> || requires { typename Argument::const_pointer; };

// An adapter copies a View, and refers to an array or a container.
template <class Argument>
using Held = std::conditional_t<OwnsEntries<Argument>, Argument&, Argument>;

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail

namespace shoal {

template <class Matrix, bool Conjugate>
struct Transposed {
  std::conditional_t<std::is_reference_v<detail::Held<Matrix>>, const Matrix&, Matrix> matrix;
};

/// Asks a routine to take the transpose of A, or of each matrix in a batch.
template <class Matrix>
SHOAL_INLINE constexpr Transposed<Matrix, false> transposed(const Matrix& A) {
  return {A};
}

/// The same with the conjugate transpose.
template <class Matrix>
SHOAL_INLINE constexpr Transposed<Matrix, true> adjoint(const Matrix& A) {
  return {A};
}

template <class Pivots>
struct OneBased {
  Pivots pivots;
};

/// Asks a routine to read or write pivots as LAPACK, cuBLAS and MAGMA number them.
template <class Pivots, class Plain = std::remove_reference_t<Pivots>>
SHOAL_INLINE constexpr auto one_based(Pivots&& piv) {
  if constexpr (requires { piv.entries; }) return OneBased<Plain&>{piv};
  else return OneBased<detail::Held<Plain>>{piv};
}

}  // namespace shoal

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail {

template <class Tag, class... Options>
inline constexpr int count_of = (0 + ... + int{std::same_as<Tag, Options>});

template <class Tag>
concept IsTriangle = count_of<Tag, Lower, Upper> == 1;

template <class Matrix>
struct Adapter {
  static constexpr bool transposes = false;
  static constexpr bool conjugates = false;
  SHOAL_INLINE static constexpr const Matrix& stored(const Matrix& A) { return A; }
};

template <class Matrix, bool Conjugate>
struct Adapter<Transposed<Matrix, Conjugate>> {
  static constexpr bool transposes = true;
  static constexpr bool conjugates = Conjugate;
  SHOAL_INLINE static constexpr const Matrix& stored(const Transposed<Matrix, Conjugate>& A) {
    return A.matrix;
  }
};

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail
