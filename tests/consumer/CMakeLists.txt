# A user's project: takes Shoal from an installation, or from the source in SHOAL_SOURCE.
cmake_minimum_required(VERSION 3.25)
project(consumer LANGUAGES CXX)

if(SHOAL_SOURCE)
  include(FetchContent)
  FetchContent_Declare(shoal SOURCE_DIR ${SHOAL_SOURCE})
  FetchContent_MakeAvailable(shoal)
else()
  find_package(shoal 0.1 REQUIRED)
endif()

add_executable(consumer ../../examples/stiff_ode.cpp)
target_link_libraries(consumer PRIVATE shoal::shoal)

add_executable(ported ported.cpp)
target_link_libraries(ported PRIVATE shoal::kokkos_batched)
