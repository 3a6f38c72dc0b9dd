shoal_find_or_unpack(GTest system libgtest-dev libgmock-dev)

set(SHOAL_TEST_TYPES "float;double;cfloat;cdouble" CACHE STRING "Element types to test")

add_executable(shoal_tests
  harness/harness.cpp harness/main.cpp harness/memory.cpp harness/systems.cpp
  harness/variant_calls.cpp
  accuracy_test.cpp batch_call_test.cpp constexpr_test.cpp fault_test.cpp kernel_call_test.cpp
  launch_test.cpp misuse_test.cpp mixed_sizes_test.cpp overlap_test.cpp packed_test.cpp
  property_test.cpp shift_test.cpp triangular_options_test.cpp
  families/band_test.cpp families/blocks_test.cpp families/constexpr_test.cpp families/helpers_test.cpp
  families/general_eigen_test.cpp families/independence_test.cpp families/inverse_test.cpp
  families/ldlt_test.cpp families/range_test.cpp families/stack_test.cpp
  families/misuse_test.cpp families/options_test.cpp families/orthogonal_test.cpp
  families/packed_test.cpp families/products_test.cpp families/spectra_test.cpp
  families/tridiagonal_test.cpp
  drop_in/blas_test.cpp drop_in/interleaved_test.cpp drop_in/orthogonal_test.cpp
  drop_in/programs_test.cpp drop_in/solves_test.cpp
  sparse/blocks_test.cpp sparse/coo_test.cpp sparse/csr_test.cpp
  types/arrays_test.cpp types/complex_test.cpp types/scalar_test.cpp)
target_link_libraries(shoal_tests PRIVATE shoal::kokkos_batched shoal_reference GTest::gtest)
# As with the reference, for the sake of debug and sanitized runs.
set_source_files_properties(harness/harness.cpp harness/memory.cpp harness/systems.cpp PROPERTIES
  COMPILE_OPTIONS -O2)
string(REPLACE ";" "/" types "${SHOAL_TEST_TYPES}")
target_compile_definitions(shoal_tests PRIVATE "SHOAL_TYPES=\"${types}\"")

find_package(PkgConfig QUIET)
if(PKG_CONFIG_FOUND)
  pkg_check_modules(LAPACKE QUIET IMPORTED_TARGET lapacke)
endif()
if(LAPACKE_FOUND)
  target_sources(shoal_tests PRIVATE randomized/randomized_test.cpp randomized/inverses.cpp
    randomized/orthogonal.cpp randomized/products.cpp randomized/solves.cpp
    randomized/structured.cpp)
  target_link_libraries(shoal_tests PRIVATE PkgConfig::LAPACKE)
else()
  message(STATUS "LAPACKE was not found: the randomized test is left out")
endif()

# Only these files instantiate the harness's routines.
function(add_calls name source type)
  add_library(${name} OBJECT calls/${source}.cpp)
  target_compile_definitions(${name} PRIVATE SHOAL_ELEMENT=${type} ${ARGN})
  target_link_libraries(${name} PRIVATE shoal::shoal shoal_reference)
  target_link_libraries(shoal_tests PRIVATE ${name})
  # The harness looks for traps, which Clang otherwise assumes that no program does.
  target_compile_options(${name} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang,IntelLLVM>:SHELL:-Xarch_host -ffp-exception-behavior=maytrap>")
endfunction()

foreach(type IN LISTS SHOAL_TEST_TYPES)
  foreach(part 0 1 2)
    add_calls(solves_${type}_${part} solves ${type} SHOAL_PART=${part} SHOAL_PARTS=3)
  endforeach()
  foreach(source products inverses orthogonal banded blocks)
    add_calls(${source}_${type} ${source} ${type})
  endforeach()
endforeach()

# A team of one would hide every missing barrier.
include(GoogleTest)
gtest_discover_tests(shoal_tests NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
  PROPERTIES ENVIRONMENT OMP_NUM_THREADS=2 ENVIRONMENT_MODIFICATION OMP_PROC_BIND=set:false)
add_test(NAME large_teams COMMAND shoal_tests --gtest_filter=*TeamSize*:*Chain*)
set_tests_properties(large_teams PROPERTIES
  ENVIRONMENT "OMP_NUM_THREADS=33;OMP_PROC_BIND=false;OMP_WAIT_POLICY=passive")
# The shared memory of a block on other GPUs.
if(Kokkos_ENABLE_CUDA)
  foreach(limit 64 99 163)
    add_test(NAME shared_memory_${limit} COMMAND shoal_tests --gtest_brief=1)
    set_tests_properties(shared_memory_${limit} PROPERTIES
      ENVIRONMENT "SHOAL_TEST_SHARED_KIB=${limit};OMP_NUM_THREADS=2;OMP_PROC_BIND=false")
  endforeach()
endif()

# One source, compiled for three instruction sets.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT Kokkos_ENABLE_CUDA AND NOT Kokkos_ENABLE_HIP)
  target_sources(shoal_tests PRIVATE mixed_flags/mixed_flags_test.cpp)
  foreach(instructions sse2 avx fma)
    add_library(with_${instructions} OBJECT mixed_flags/calls.cpp)
    target_compile_definitions(with_${instructions} PRIVATE SHOAL_CALLS=with_${instructions})
    target_compile_options(with_${instructions} PRIVATE -march=x86-64 -m${instructions})
    target_link_libraries(with_${instructions} PRIVATE shoal::shoal)
    target_link_libraries(shoal_tests PRIVATE with_${instructions})
  endforeach()
endif()

# A program of its own, because linking with the flag changes how the processor rounds.
add_executable(fast_math_test harness/main.cpp fast_math_test.cpp)
target_compile_options(fast_math_test PRIVATE -ffast-math)
target_link_options(fast_math_test PRIVATE -ffast-math)
target_link_libraries(fast_math_test PRIVATE shoal::shoal GTest::gtest)
add_test(NAME fast_math COMMAND fast_math_test)

add_subdirectory(manual)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS must_not_compile.cpp)
add_library(must_compile OBJECT must_not_compile.cpp)
target_link_libraries(must_compile PRIVATE shoal::shoal)
file(STRINGS must_not_compile.cpp cases REGEX "^#(el)?if defined")
# These take turns, so their cost makes them start beside the other tests.
foreach(line IN LISTS cases)
  string(REGEX MATCH "defined\\(([A-Z_]+)\\) +// (.*)" line "${line}")
  set(case must_not_compile_${CMAKE_MATCH_1})
  add_library(${case} OBJECT EXCLUDE_FROM_ALL must_not_compile.cpp)
  target_compile_definitions(${case} PRIVATE ${CMAKE_MATCH_1})
  target_compile_options(${case} PRIVATE -Werror=unused-result -Wfatal-errors)
  target_link_libraries(${case} PRIVATE shoal::shoal)
  add_test(NAME ${case} COMMAND ${CMAKE_COMMAND} --build ${PROJECT_BINARY_DIR} --target ${case})
  set_tests_properties(${case} PROPERTIES
    PASS_REGULAR_EXPRESSION "(error|warning)[^\n]*${CMAKE_MATCH_2}" RESOURCE_LOCK build_tree COST 100)
endforeach()
