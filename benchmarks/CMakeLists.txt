shoal_find_or_unpack(benchmark system libbenchmark-dev)

set(SHOAL_BENCHMARK_TYPES "double" CACHE STRING
  "Element types to compile the benchmark for: any of float, double, cfloat, cdouble")

add_executable(shoal_benchmark main.cpp report.cpp)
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

add_contenders(shoal_batch)
add_contenders(shoal_in_kernel)

if(Kokkos_ENABLE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  add_contenders(peer_nvidia CUDA::cublas CUDA::cusolver)
elseif(NOT Kokkos_ENABLE_HIP)
  shoal_find_or_unpack(Eigen3 unstable libeigen3-dev)
  add_contenders(peer_eigen Eigen3::Eigen)
  # GCC 12 reports its own AVX-512 header when Eigen calls it.
  set_source_files_properties(peer_eigen.cpp PROPERTIES
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endif()

find_package(KokkosKernels 4.7 QUIET)
if(KokkosKernels_FOUND)
  add_contenders(peer_kokkos_kernels Kokkos::kokkoskernels)
else()
  message(STATUS "Kokkos Kernels 4.7 was not found: set KokkosKernels_ROOT to compare with it")
endif()

add_custom_target(bench
  COMMAND ${CMAKE_COMMAND} -E env OMP_NUM_THREADS=1 OMP_PROC_BIND=spread OMP_PLACES=threads
          $<TARGET_FILE:shoal_benchmark>
  USES_TERMINAL)
