# Tells a CPU user when this processor has wider SIMD registers than their flags allow.

function(_shoal_simd_bits result)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} ${ARGN} -dM -E -x c++ /dev/null
    OUTPUT_VARIABLE macros ERROR_QUIET)
  if(macros MATCHES "__AVX512F__")
    set(${result} 512 PARENT_SCOPE)
  elseif(macros MATCHES "__AVX__")
    set(${result} 256 PARENT_SCOPE)
  else()
    set(${result} 128 PARENT_SCOPE)
  endif()
endfunction()

function(shoal_advise_on_simd)
  if(Kokkos_ENABLE_CUDA OR Kokkos_ENABLE_HIP OR CMAKE_CROSSCOMPILING OR shoal_FIND_QUIETLY)
    return()
  endif()
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  get_directory_property(own COMPILE_OPTIONS)
  get_target_property(inherited Kokkos::kokkoscore INTERFACE_COMPILE_OPTIONS)
  string(REGEX MATCHALL "-m(arch=|no-avx|avx)[-a-z0-9_]*" flags
    "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${type}} ${own} ${inherited}")
  _shoal_simd_bits(used ${flags})
  _shoal_simd_bits(present -march=native)
  if(used LESS present)
    message(STATUS "Shoal: your flags use ${used} of this processor's ${present} SIMD bits. "
      "Unless your targets set it, add -march=native to CMAKE_CXX_FLAGS for faster batch calls.")
  endif()
endfunction()
