foreach(example million_systems stiff_ode)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE shoal::shoal)
  add_test(NAME example.${example} COMMAND ${example})
endforeach()

add_custom_target(demo
  COMMAND ${CMAKE_COMMAND} -E env OMP_PROC_BIND=spread OMP_PLACES=threads
          $<TARGET_FILE:million_systems>
  USES_TERMINAL)
