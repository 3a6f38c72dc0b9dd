# A user's project: takes Shoal from a repository, a source folder, or else an installation.
cmake_minimum_required(VERSION 4.4)
project(consumer LANGUAGES CXX)

if(SHOAL_REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(shoal GIT_REPOSITORY ${SHOAL_REPOSITORY} GIT_TAG ${SHOAL_COMMIT})
  FetchContent_MakeAvailable(shoal)
elseif(SHOAL_SOURCE)
  add_subdirectory(${SHOAL_SOURCE} shoal)
else()
  find_package(shoal 0.1 REQUIRED)
endif()

if(TARGET shoal_tests OR TARGET shoal_benchmark OR TARGET demo)
  message(FATAL_ERROR "Shoal has added programs of its own to this project")
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE shoal::shoal)

# A program that knows nothing of Shoal or Kokkos.
add_library(solver SHARED main.cpp)
target_compile_definitions(solver PRIVATE main=solve)
target_link_libraries(solver PRIVATE shoal::shoal)
add_executable(indirect indirect.cpp)
target_link_libraries(indirect PRIVATE solver)

add_executable(ported ported.cpp)
target_link_libraries(ported PRIVATE shoal::kokkos_batched)
