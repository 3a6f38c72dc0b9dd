shoal_find_or_unpack(benchmark system libbenchmark-dev)

set(SHOAL_BENCHMARK_TYPES "double" CACHE STRING
  "Element types to compile the benchmark for: any of float, double, cfloat, cdouble")

add_executable(shoal_benchmark main.cpp report.cpp routines.cpp)
target_link_libraries(shoal_benchmark PRIVATE shoal::shoal shoal_reference benchmark::benchmark)

# Compiles a source once for each element type.
function(add_contenders source)
  foreach(type IN LISTS SHOAL_BENCHMARK_TYPES)
    add_library(${source}_${type} OBJECT ${source}.cpp)
    target_compile_definitions(${source}_${type} PRIVATE SHOAL_ELEMENT=${type})
    target_link_libraries(${source}_${type} PRIVATE shoal::shoal shoal_reference ${ARGN})
    target_link_libraries(shoal_benchmark PRIVATE ${source}_${type})
  endforeach()
endfunction()

# Makes a target for an optional library that is under <name>_ROOT or installed.
function(find_peer name header)
  find_library(${name}_LIBRARY NAMES ${ARGN} HINTS ${${name}_ROOT}/lib)
  if(NOT ${name}_LIBRARY)
    message(STATUS "${name} was not found: set ${name}_ROOT to compare with it")
    return()
  endif()
  add_library(${name} INTERFACE)
  target_compile_definitions(${name} INTERFACE "SHOAL_LIBRARY_PATH=\"${${name}_LIBRARY}\"")
  if(header)
    find_path(${name}_INCLUDE ${header} HINTS ${${name}_ROOT}/include PATH_SUFFIXES mkl REQUIRED)
    target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE})
  endif()
endfunction()

add_contenders(floor)
foreach(family solves products inverses orthogonal banded prepared raw)
  add_contenders(shoal_${family})
endforeach()

# One source, against the library that follows its name.
function(add_drop_in contender library)
  add_library(drop_in_${contender} OBJECT drop_in.cpp)
  list(GET SHOAL_BENCHMARK_TYPES 0 type)
  target_compile_definitions(drop_in_${contender} PRIVATE
    SHOAL_ELEMENT=${type} "SHOAL_CONTENDER=\"${contender}\"")
  target_link_libraries(drop_in_${contender} PRIVATE ${library} shoal::shoal shoal_reference)
  target_link_libraries(shoal_benchmark PRIVATE drop_in_${contender})
endfunction()
add_drop_in(shoal shoal::kokkos_batched)

if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_contenders(peer_nvidia CUDA::cublas CUDA::cusolver CUDA::cusparse)
  find_peer(MATHDX libcusolverdx.h mathdx libmathdx.so.0)
  if(TARGET MATHDX)
    find_library(NVJITLINK_LIBRARY nvJitLink HINTS ${CUDAToolkit_LIBRARY_DIR} REQUIRED)
    add_contenders(peer_cusolverdx MATHDX ${MATHDX_LIBRARY} CUDA::nvrtc ${NVJITLINK_LIBRARY})
  endif()
elseif(NOT Kokkos_ENABLE_HIP)
  shoal_find_or_unpack(Eigen3 unstable libeigen3-dev)
  add_contenders(peer_eigen Eigen3::Eigen)
  add_contenders(peer_eigen_families Eigen3::Eigen)
  add_contenders(peer_cofactors)
  # GCC 12 reports its own AVX-512 header when Eigen calls it.
  set(eigen_warnings $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized$<SEMICOLON>-Wno-uninitialized>)
  set_source_files_properties(peer_eigen.cpp peer_eigen_families.cpp PROPERTIES
    COMPILE_OPTIONS "${eigen_warnings}")
  find_peer(MKL mkl_types.h mkl_rt)
  if(TARGET MKL)
    add_contenders(peer_mkl MKL ${CMAKE_DL_LIBS})
  endif()
  find_peer(LIBXSMM libxsmm.h xsmm)
  if(TARGET LIBXSMM)
    find_library(LIBXSMM_NO_BLAS xsmmnoblas HINTS ${LIBXSMM_ROOT}/lib REQUIRED)
    add_contenders(peer_libxsmm LIBXSMM ${LIBXSMM_LIBRARY} ${LIBXSMM_NO_BLAS} ${CMAKE_DL_LIBS})
  endif()
  find_peer(OPENBLAS "" openblas libopenblas.so.0)
  if(TARGET OPENBLAS)
    add_contenders(peer_openblas OPENBLAS ${CMAKE_DL_LIBS})
  endif()
endif()

find_package(KokkosKernels 4.7 QUIET)
if(KokkosKernels_FOUND)
  add_contenders(peer_kokkos_kernels Kokkos::kokkoskernels)
  add_drop_in(KK Kokkos::kokkoskernels)
else()
  message(STATUS "Kokkos Kernels 4.7 was not found: set KokkosKernels_ROOT to compare with it")
endif()

add_subdirectory(structured)

add_custom_target(bench
  COMMAND ${CMAKE_COMMAND} -E env OMP_NUM_THREADS=1 OMP_PROC_BIND=spread OMP_PLACES=threads
          $<TARGET_FILE:shoal_benchmark>
  USES_TERMINAL)
