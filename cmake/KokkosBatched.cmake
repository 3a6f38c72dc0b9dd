# The target shoal::kokkos_batched, and the headers that give Shoal Kokkos Kernels' file names.

set(batched_names
  AddRadial_Decl AddRadial_Impl AddRadial_Internal
  ApplyHouseholder_Decl ApplyHouseholder_Serial_Impl ApplyHouseholder_Serial_Internal
    ApplyHouseholder_TeamVector_Impl ApplyHouseholder_TeamVector_Internal
  ApplyPivot_Decl ApplyPivot_Impl ApplyPivot_Internal
  ApplyQ_Decl ApplyQ_Serial_Impl ApplyQ_Serial_Internal ApplyQ_TeamVector_Impl
    ApplyQ_TeamVector_Internal
  Axpy Axpy_Impl
  Copy_Decl Copy_Impl Copy_Internal
  Dot Dot_Internal
  Eigendecomposition_Decl Eigendecomposition_Serial_Impl Eigendecomposition_Serial_Internal
    Eigendecomposition_TeamVector_Impl Eigendecomposition_TeamVector_Internal
  Gbtrf Gbtrf_Serial_Impl Gbtrf_Serial_Internal
  Gbtrs Gbtrs_Serial_Impl Gbtrs_Serial_Internal
  Gemm_Common_Impl Gemm_Decl Gemm_Serial_Impl Gemm_Serial_Internal Gemm_TeamVector_Impl
    Gemm_TeamVector_Internal Gemm_Team_Impl Gemm_Team_Internal
  Gemv_Decl Gemv_TeamVector_Impl Gemv_TeamVector_Internal Gemv_Team_Impl Gemv_Team_Internal
  Ger Ger_Serial_Impl Ger_Serial_Internal
  Gesv Gesv_Impl
  Getrf Getrf_Serial_Impl Getrf_Serial_Internal
  Getrs Getrs_Serial_Impl Getrs_Serial_Internal
  HadamardProduct HadamardProduct_Impl
  HostLevel_Gemm HostLevel_Gemm_DblBuf_Impl HostLevel_Gemm_Handle HostLevel_Gemm_Impl
    HostLevel_Gemm_Serial_Impl
  Householder_Decl Householder_Serial_Impl Householder_Serial_Internal Householder_TeamVector_Impl
    Householder_TeamVector_Internal
  Iamax Iamax_Serial_Impl Iamax_Serial_Internal
  InverseLU_Decl InverseLU_Serial_Impl
  Kernel_Handle
  LU_Decl LU_Serial_Impl LU_Serial_Internal LU_Team_Impl LU_Team_Internal
  Lacgv Lacgv_Serial_Impl Lacgv_Serial_Internal
  Laswp Laswp_Serial_Impl Laswp_Serial_Internal
  Nrm
  Pbtrf Pbtrf_Serial_Impl Pbtrf_Serial_Internal
  Pbtrs Pbtrs_Serial_Impl Pbtrs_Serial_Internal
  Pttrf Pttrf_Serial_Impl Pttrf_Serial_Internal
  Pttrs Pttrs_Serial_Impl Pttrs_Serial_Internal
  QR_Decl QR_FormQ_Serial_Internal QR_FormQ_TeamVector_Internal QR_Serial_Impl QR_Serial_Internal
    QR_TeamVector_Impl QR_TeamVector_Internal QR_WithColumnPivoting_Decl
    QR_WithColumnPivoting_TeamVector_Impl QR_WithColumnPivoting_TeamVector_Internal
  Rot
  Rotg
  Rotm
  Rotmg
  SVD_Decl SVD_Serial_Impl SVD_Serial_Internal
  Scale_Decl
  SetIdentity_Decl SetIdentity_Impl SetIdentity_Internal
  Set_Decl
  SolveLU_Decl
  SolveUTV_Decl SolveUTV_TeamVector_Impl SolveUTV_TeamVector_Internal
  Spr
  Swap
  Symm
  Symv
  Syr Syr_Serial_Impl Syr_Serial_Internal
  Syr2
  Syr2k
  Syrk
  Tbsv Tbsv_Serial_Impl Tbsv_Serial_Internal
  Trmm_Decl Trmm_Serial_Impl Trmm_Serial_Internal
  Trmv
  Trsm_Decl Trsm_Serial_Impl Trsm_Serial_Internal Trsm_TeamVector_Impl Trsm_TeamVector_Internal
    Trsm_Team_Impl Trsm_Team_Internal
  Trsv_Decl Trsv_Serial_Impl Trsv_Serial_Internal Trsv_TeamVector_Impl Trsv_TeamVector_Internal
    Trsv_Team_Impl Trsv_Team_Internal
  Trtri_Decl Trtri_Serial_Impl Trtri_Serial_Internal
  UTV_Decl UTV_TeamVector_Impl UTV_TeamVector_Internal
  Util
  Vector Vector_SIMD Vector_SIMD_Arith Vector_SIMD_Logical Vector_SIMD_Math Vector_SIMD_Misc
    Vector_SIMD_Relation Vector_SIMD_View
  Xpay Xpay_Impl)

# Shoal stands in for these unless Kokkos Kernels is on the include path too.
set(supplied_names
  _ArithTraits Blas Blas1_axpby Blas1_nrm2 Blas1_scal Blas1_set Blas2_gemv Blas2_serial_gemv
  Blas2_serial_gemv_impl Blas2_serial_gemv_internal Blas2_team_gemv Blas2_team_gemv_impl
  Blas2_team_gemv_spec Kernels_default_types)

# Kokkos Kernels' other headers that lead to its KokkosBatched.
set(dependent_names
  Blas3_gemm Blas3_trmm Blas3_trsm Blas_trtri Graph_CoarsenConstruct
  Kernels_BlockHashmapAccumulator Kernels_BlockUtils Lapack_trtri ODE_BDF ODE_Newton Sparse
  Sparse_LUPrec Sparse_MatrixPrec Sparse_gauss_seidel Sparse_gmres Sparse_par_ilut Sparse_spgemm
  Sparse_spgemm_numeric Sparse_spiluk Sparse_spmv Sparse_sptrsv Sparse_sptrsv_cholmod
  Sparse_sptrsv_superlu Sparse_sptrsv_supernode Sparse_trsv)

set(names_dir ${PROJECT_BINARY_DIR}/kokkos_batched)
set(takeover "#include <shoal/kokkos_batched/spelling/takeover.hpp>")

# Kokkos Kernels' own code needs its own KokkosBatched, so inside it Shoal's headers pass the
# include on, and the macro that renames the namespace is suspended.
foreach(name IN LISTS batched_names)
  file(CONFIGURE OUTPUT ${names_dir}/KokkosBatched_${name}.hpp CONTENT
"#if defined(SHOAL_INSIDE_KOKKOS_KERNELS)
#pragma GCC system_header
#include_next <KokkosBatched_${name}.hpp>
#else
${takeover}
#endif\n")
endforeach()
foreach(name IN LISTS supplied_names dependent_names)
  set(substitute "#error This header is part of Kokkos Kernels, which is not on the include path")
  if(name IN_LIST supplied_names)
    set(substitute ${takeover})
  endif()
  file(CONFIGURE OUTPUT ${names_dir}/Kokkos${name}.hpp CONTENT
"#pragma GCC system_header
#if !__has_include(<KokkosBlas_util.hpp>)
${substitute}
#elif defined(SHOAL_INSIDE_KOKKOS_KERNELS)
#include_next <Kokkos${name}.hpp>
#else
#define SHOAL_INSIDE_KOKKOS_KERNELS
#pragma push_macro(\"KokkosBatched\")
#undef KokkosBatched
#include_next <Kokkos${name}.hpp>
#pragma pop_macro(\"KokkosBatched\")
#undef SHOAL_INSIDE_KOKKOS_KERNELS
#endif\n")
endforeach()
file(CONFIGURE OUTPUT ${names_dir}/KokkosKernels_config.h CONTENT
"#pragma GCC system_header
#if __has_include_next(<KokkosKernels_config.h>)
#include_next <KokkosKernels_config.h>
#else
${takeover}
#endif\n")
# Kokkos Kernels 4 lacks this one.
file(CONFIGURE OUTPUT ${names_dir}/KokkosKernels_ArithTraits.hpp CONTENT
"#pragma GCC system_header
#if __has_include_next(<KokkosKernels_ArithTraits.hpp>)
#include_next <KokkosKernels_ArithTraits.hpp>
#elif __has_include(<KokkosBlas_util.hpp>)
#include <Kokkos_ArithTraits.hpp>
namespace KokkosKernels { using Kokkos::ArithTraits; }
#else
${takeover}
#endif\n")

set(installed_names_dir ${CMAKE_INSTALL_INCLUDEDIR}/shoal/kokkos_batched)
install(DIRECTORY ${names_dir}/ DESTINATION ${installed_names_dir})

add_library(shoal_kokkos_batched INTERFACE)
add_library(shoal::kokkos_batched ALIAS shoal_kokkos_batched)
set_target_properties(shoal_kokkos_batched PROPERTIES EXPORT_NAME kokkos_batched)
target_include_directories(shoal_kokkos_batched INTERFACE
  $<BUILD_INTERFACE:${names_dir}> $<INSTALL_INTERFACE:${installed_names_dir}>)
target_link_libraries(shoal_kokkos_batched INTERFACE shoal)
