# Test matrices and residuals in extended precision, with no use of Shoal or Kokkos.
add_library(shoal_reference STATIC dense.cpp generate.cpp ratios.cpp spectra.cpp structured.cpp)
target_include_directories(shoal_reference PUBLIC ..)
# Unoptimized or instrumented, this would be most of the time of a debug or sanitized run.
target_compile_options(shoal_reference PRIVATE -O2)
if(NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP)
  target_compile_options(shoal_reference PRIVATE -fno-sanitize=all)
endif()
