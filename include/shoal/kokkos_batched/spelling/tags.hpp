// KokkosBatched's tags, and Shoal's options for them.
#pragma once

#include <shoal/options.hpp>

// A program that also uses Kokkos Kernels passes these three to KokkosBlas.
#if __has_include(<KokkosBlas_util.hpp>)
#include <KokkosKernels_config.h>

#include <KokkosBlas_util.hpp>
#define SHOAL_HAS_KOKKOS_KERNELS
#endif

namespace shoal::kokkos_batched {

#if defined(SHOAL_HAS_KOKKOS_KERNELS)
using KokkosBlas::Algo;
using KokkosBlas::Mode;
using KokkosBlas::Trans;
#else
struct Trans {
  struct NoTranspose {};
  struct Transpose {};
  struct ConjTranspose {};
  struct ConjNoTranspose {};
};

#define SHOAL_NAMED_TAG(Tag)                   \
  struct Tag {                                 \
    static const char* name() { return #Tag; } \
  }

struct Mode {
  SHOAL_NAMED_TAG(Serial);
  SHOAL_NAMED_TAG(Team);
  SHOAL_NAMED_TAG(TeamVector);
};

/// Accepted everywhere and never looked at: Shoal chooses.
struct Algo {
  template <int>
  struct Level {
    SHOAL_NAMED_TAG(Unblocked);
    SHOAL_NAMED_TAG(Blocked);
    SHOAL_NAMED_TAG(MKL);
    SHOAL_NAMED_TAG(CompactMKL);
    using Default = Unblocked;
  };
  using Level2 = Level<2>;
  using Level3 = Level<3>;

  using ApplyQ = Level2;
  using Gemv = Level2;
  using Pbtrf = Level2;
  using Pbtrs = Level2;
  using Tbsv = Level2;
  using Trsv = Level2;

  using Gbtrf = Level3;
  using Gbtrs = Level3;
  using Gemm = Level3;
  using Getrf = Level3;
  using Getrs = Level3;
  using InverseLU = Level3;
  using LU = Level3;
  using Pttrf = Level3;
  using Pttrs = Level3;
  using QR = Level3;
  using SolveLU = Level3;
  using Trmm = Level3;
  using Trsm = Level3;
  using Trtri = Level3;
  using UTV = Level3;
};

#undef SHOAL_NAMED_TAG
#endif

struct Side {
  struct Left {
    using Option = shoal::Left;
  };
  struct Right {
    using Option = shoal::Right;
  };
};

struct Uplo {
  struct Lower {
    using Option = shoal::Lower;
  };
  struct Upper {
    using Option = shoal::Upper;
  };
};

struct Diag {
  struct Unit {
    using Option = UnitDiagonal;
    static constexpr bool use_unit_diag = true;
  };
  struct NonUnit {
    using Option = NonUnitDiagonal;
    static constexpr bool use_unit_diag = false;
  };
};

struct Direct {
  struct Forward {
    using Option = shoal::Forward;
  };
  struct Backward {
    using Option = shoal::Backward;
  };
};

}  // namespace shoal::kokkos_batched

namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in {

using kokkos_batched::Diag;
using kokkos_batched::Direct;
using kokkos_batched::Mode;
using kokkos_batched::Side;
using kokkos_batched::Trans;
using kokkos_batched::Uplo;

template <class Tag>
SHOAL_INLINE constexpr auto option() {
  static_assert(
      requires { typename Tag::Option; },
      "shoal: this tag must be a Side, an Uplo, a Diag or a Direct of shoal::kokkos_batched");
  return typename Tag::Option{};
}

template <class Op>
inline constexpr bool transposes = count_of<Op, Trans::Transpose, Trans::ConjTranspose> == 1;

template <class Op, class Ref>
SHOAL_INLINE auto with_op(const Ref& A) {
  static_assert(transposes<Op> || std::same_as<Op, Trans::NoTranspose>,
                "shoal: this tag must be Trans::NoTranspose, Transpose or ConjTranspose");
  if constexpr (transposes<Op>) return Transposed<Ref, std::same_as<Op, Trans::ConjTranspose>>{A};
  else return A;
}

}  // namespace shoal::inline SHOAL_INSTRUCTION_SET::detail::drop_in
