# Part of the unpacked Kokkos's CMake files. The program, not a library, chooses the C library, so a
# shared library must pass on the options that do so, even if it links Kokkos privately.

function(_shoal_pass_on_loader directory)
  get_directory_property(targets DIRECTORY "${directory}" BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type STREQUAL "SHARED_LIBRARY")
      set(options "$<TARGET_PROPERTY:${target},LINK_OPTIONS>")
      set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_OPTIONS
        "$<BUILD_INTERFACE:$<FILTER:${options},INCLUDE,shlib-undefined.--dynamic-linker>>")
    endif()
  endforeach()
  get_directory_property(subdirectories DIRECTORY "${directory}" SUBDIRECTORIES)
  foreach(subdirectory IN LISTS subdirectories)
    _shoal_pass_on_loader("${subdirectory}")
  endforeach()
endfunction()

# The project's libraries are known only at its end.
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CANCEL_CALL shoal_pass_on_loader)
cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" ID shoal_pass_on_loader
  CALL _shoal_pass_on_loader "${CMAKE_SOURCE_DIR}")
