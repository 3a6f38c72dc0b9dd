cmake_minimum_required(VERSION 4.4)

file(READ include/shoal/version.hpp shoal_header)
string(REGEX MATCH "MAJOR ([0-9]+).*MINOR ([0-9]+).*PATCH ([0-9]+)" shoal_header "${shoal_header}")
project(shoal VERSION ${CMAKE_MATCH_1}.${CMAKE_MATCH_2}.${CMAKE_MATCH_3}
  DESCRIPTION "Batched dense linear algebra on Kokkos" LANGUAGES CXX)

option(SHOAL_BUILD_EXAMPLES "Build Shoal's examples" OFF)
option(SHOAL_BUILD_BENCHMARKS "Build Shoal's benchmarks" OFF)
set(SHOAL_BACKEND "" CACHE STRING "A backend that Kokkos must have, such as CUDA or HIP")

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)
include(cmake/Dependencies.cmake)
include(cmake/SimdAdvice.cmake)
shoal_find_kokkos()
shoal_advise_on_simd()

add_library(shoal INTERFACE)
add_library(shoal::shoal ALIAS shoal)
target_include_directories(shoal INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(shoal INTERFACE cxx_std_20)
target_link_libraries(shoal INTERFACE Kokkos::kokkos)
include(cmake/KokkosBatched.cmake)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/shoal)
write_basic_package_version_file(shoalConfigVersion.cmake
  COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(DIRECTORY include/ TYPE INCLUDE)
install(TARGETS shoal shoal_kokkos_batched EXPORT shoalTargets)
install(EXPORT shoalTargets NAMESPACE shoal:: DESTINATION ${package_dir})
install(FILES cmake/shoalConfig.cmake cmake/SimdAdvice.cmake
  ${PROJECT_BINARY_DIR}/shoalConfigVersion.cmake DESTINATION ${package_dir})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/shoal)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_FILE_NAME shoal-${PROJECT_VERSION})
include(CPack)

option(BUILD_TESTING "Build Shoal's tests" ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# nvcc has no later one.
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-Wall -Wextra)

if(BUILD_TESTING OR SHOAL_BUILD_BENCHMARKS)
  add_subdirectory(tests/reference)
endif()
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
if(BUILD_TESTING OR SHOAL_BUILD_EXAMPLES)
  add_subdirectory(examples)
endif()
if(SHOAL_BUILD_BENCHMARKS)
  add_subdirectory(benchmarks)
endif()
