foreach(example million_systems stiff_ode block_jacobi)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE shoal::shoal)
  add_test(NAME example.${example} COMMAND ${example})
endforeach()

set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
if(MPI_FOUND)
  add_executable(mpi_shards mpi_shards.cpp)
  target_link_libraries(mpi_shards PRIVATE shoal::shoal MPI::MPI_CXX)
  add_test(NAME example.mpi_shards
    COMMAND ${MPIEXEC_EXECUTABLE} ${MPIEXEC_NUMPROC_FLAG} 2 $<TARGET_FILE:mpi_shards>)
  # Open MPI would refuse a container's root user, and a machine of one core.
  set(settings OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    OMPI_MCA_rmaps_base_oversubscribe=1 OMP_NUM_THREADS=1 OMP_PROC_BIND=false)
  set_tests_properties(example.mpi_shards PROPERTIES ENVIRONMENT "${settings}" TIMEOUT 60)
else()
  message(STATUS "MPI was not found: the mpi_shards example is left out")
endif()

add_custom_target(demo
  COMMAND ${CMAKE_COMMAND} -E env OMP_PROC_BIND=spread OMP_PLACES=threads
          $<TARGET_FILE:million_systems>
  USES_TERMINAL)
