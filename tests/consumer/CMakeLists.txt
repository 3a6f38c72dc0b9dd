# A user's project: takes Shoal from a repository, a source folder, or else an installation.
cmake_minimum_required(VERSION 3.25)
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

add_executable(ported ported.cpp)
target_link_libraries(ported PRIVATE shoal::kokkos_batched)
