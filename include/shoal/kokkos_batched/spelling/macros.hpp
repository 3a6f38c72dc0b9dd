// KokkosBatched's macros for pointers and strides.
#pragma once

#include <shoal/kokkos_batched.hpp>

// Kokkos Kernels' own code may have defined these.
#if defined(SHOAL_HAS_KOKKOS_KERNELS)
#pragma GCC system_header
#endif

#define SHOAL_COPY_AT(MODE, ...) \
  shoal::detail::drop_in::Functor<shoal::detail::drop_in::CopyAt, MODE>::invoke(__VA_ARGS__)

#define SHOAL_GEMV_AT(OP, MODE, MEMBER, M, N, ALPHA, A, AS0, AS1, X, XS, BETA, Y, YS) \
  KokkosBatched::Gemv<void, KokkosBatched::Trans::OP, MODE, void>::invoke(            \
      MEMBER, ALPHA, shoal::strided_matrix(A, M, N, AS0, AS1),                        \
      shoal::strided_vector(X, INT_MAX, XS), BETA, shoal::strided_vector(Y, INT_MAX, YS))

#define SHOAL_TRSV_AT(UPLO, OP, MODE, MEMBER, DIAG, M, N, ALPHA, A, AS0, AS1, B, BS)         \
  KokkosBatched::Trsv<void, KokkosBatched::Uplo::UPLO, KokkosBatched::Trans::OP, DIAG, MODE, \
                      void>::invoke(MEMBER, ALPHA, shoal::strided_matrix(A, M, N, AS0, AS1), \
                                    shoal::strided_vector(B, INT_MAX, BS))

// clang-format off
#define KOKKOSBATCHED_COPY_VECTOR_NO_TRANSPOSE_INTERNAL_INVOKE(MODE, ...) \
  SHOAL_COPY_AT(MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_COPY_VECTOR_INTERNAL_INVOKE(...) \
  SHOAL_COPY_AT(KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_COPY_MATRIX_NO_TRANSPOSE_INTERNAL_INVOKE(...) \
  SHOAL_COPY_AT(KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_COPY_VECTOR_NO_TRANSPOSE_INTERNAL_INVOKE(...) \
  SHOAL_COPY_AT(KokkosBatched::Mode::Team, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_COPY_MATRIX_NO_TRANSPOSE_INTERNAL_INVOKE(...) \
  SHOAL_COPY_AT(KokkosBatched::Mode::Team, __VA_ARGS__)

#define KOKKOSBATCHED_GEMV_NO_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_GEMV_AT(NoTranspose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_GEMV_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_GEMV_AT(NoTranspose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_GEMV_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_GEMV_AT(NoTranspose, KokkosBatched::Mode::Team, __VA_ARGS__)

#define KOKKOSBATCHED_TRSV_LOWER_NO_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_TRSV_AT(Lower, NoTranspose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_TRSV_LOWER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, NoTranspose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_TRSV_LOWER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, NoTranspose, KokkosBatched::Mode::Team, __VA_ARGS__)
#define KOKKOSBATCHED_TEAMVECTOR_TRSV_LOWER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, NoTranspose, KokkosBatched::Mode::TeamVector, __VA_ARGS__)

#define KOKKOSBATCHED_TRSV_UPPER_NO_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_TRSV_AT(Upper, NoTranspose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_TRSV_UPPER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, NoTranspose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_TRSV_UPPER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, NoTranspose, KokkosBatched::Mode::Team, __VA_ARGS__)
#define KOKKOSBATCHED_TEAMVECTOR_TRSV_UPPER_NO_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, NoTranspose, KokkosBatched::Mode::TeamVector, __VA_ARGS__)

#define KOKKOSBATCHED_GEMV_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_GEMV_AT(Transpose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_GEMV_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_GEMV_AT(Transpose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_GEMV_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_GEMV_AT(Transpose, KokkosBatched::Mode::Team, __VA_ARGS__)

#define KOKKOSBATCHED_TRSV_LOWER_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_TRSV_AT(Lower, Transpose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_TRSV_LOWER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, Transpose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_TRSV_LOWER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, Transpose, KokkosBatched::Mode::Team, __VA_ARGS__)
#define KOKKOSBATCHED_TEAMVECTOR_TRSV_LOWER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, Transpose, KokkosBatched::Mode::TeamVector, __VA_ARGS__)

#define KOKKOSBATCHED_TRSV_UPPER_TRANSPOSE_INTERNAL_INVOKE(MODE, ALGO, ...) \
  SHOAL_TRSV_AT(Upper, Transpose, MODE, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_TRSV_UPPER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, Transpose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_TEAM_TRSV_UPPER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, Transpose, KokkosBatched::Mode::Team, __VA_ARGS__)
#define KOKKOSBATCHED_TEAMVECTOR_TRSV_UPPER_TRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, Transpose, KokkosBatched::Mode::TeamVector, __VA_ARGS__)

#define KOKKOSBATCHED_SERIAL_TRSV_LOWER_CONJTRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Lower, ConjTranspose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
#define KOKKOSBATCHED_SERIAL_TRSV_UPPER_CONJTRANSPOSE_INTERNAL_INVOKE(ALGO, ...) \
  SHOAL_TRSV_AT(Upper, ConjTranspose, KokkosBatched::Mode::Serial, 0, __VA_ARGS__)
// clang-format on
