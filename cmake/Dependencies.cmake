# Finds Kokkos and the test libraries. On Debian, one that is missing is unpacked from Debian's
# packages into a private folder, with no root and no change to the system.

set(SHOAL_DEPS_DIR "${PROJECT_BINARY_DIR}/deps" CACHE PATH "Where missing packages are unpacked")

# Unpacks the packages that follow `suite`, with all they depend on, into SHOAL_DEPS_DIR/<name>.
# The suite is `unstable`, or `system` for this machine's own release.
function(_shoal_unpack name suite advice)
  cmake_host_system_information(RESULT distribution QUERY DISTRIB_ID)
  if(NOT distribution STREQUAL "debian" OR CMAKE_CROSSCOMPILING)
    message(FATAL_ERROR "${name} was not found. ${advice}")
  endif()
  set(root "${SHOAL_DEPS_DIR}/${name}")
  if(EXISTS "${root}/unpacked")
    return()
  endif()
  message(STATUS "${name} was not found: unpacking Debian's packages into ${root}")

  execute_process(
    COMMAND apt-get indextargets --no-release-info --format "$(REPO_URI) $(RELEASE) $(COMPONENT)"
    OUTPUT_VARIABLE sources COMMAND_ERROR_IS_FATAL ANY)
  cmake_host_system_information(RESULT release QUERY DISTRIB_VERSION_CODENAME)
  if(NOT sources MATCHES "([^ \n]+) (${release}|stable|oldstable|testing|unstable|sid) main")
    message(FATAL_ERROR "${name} was not found, and apt names no Debian mirror. ${advice}")
  endif()
  if(suite STREQUAL "system")
    set(suite "${CMAKE_MATCH_2}")
  endif()

  set(apt "${root}/apt")
  file(REMOVE_RECURSE "${root}")
  file(MAKE_DIRECTORY "${apt}/none" "${apt}/lists/partial" "${apt}/archives/partial")
  file(TOUCH "${apt}/status")
  file(WRITE "${apt}/sources.list"
    "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${CMAKE_MATCH_1} ${suite} main\n")
  # The system's hooks run after an update, and would change the system's caches.
  file(WRITE "${apt}/apt.conf" "
    #clear APT::Update;
    Dir::Etc::SourceList \"${apt}/sources.list\"; Dir::Etc::SourceParts \"${apt}/none\";
    Dir::State::Lists \"${apt}/lists\"; Dir::State::status \"${apt}/status\"; Dir::Cache \"${apt}\";
    Debug::NoLocking true; APT::Update::Error-Mode any; APT::Install-Recommends false;\n")
  foreach(step "update" "install;--download-only;${ARGN}")
    execute_process(COMMAND apt-get -qq -c "${apt}/apt.conf" ${step}
      RESULT_VARIABLE failed OUTPUT_VARIABLE log ERROR_VARIABLE log)
    if(failed)
      message(FATAL_ERROR "${log}\n${name} could not be downloaded. ${advice}")
    endif()
  endforeach()

  file(GLOB packages "${apt}/archives/*.deb")
  foreach(package IN LISTS packages)
    execute_process(COMMAND dpkg -x "${package}" "${root}" COMMAND_ERROR_IS_FATAL ANY)
  endforeach()
  file(REMOVE_RECURSE "${apt}")
  if(name MATCHES "^Kokkos")
    _shoal_relocate_kokkos("${root}/usr")
  endif()
  file(TOUCH "${root}/unpacked")
endfunction()

# Unstable's Kokkos needs unstable's C library, so programs that link it load the unpacked one.
# Writing that into Kokkos's own CMake files lets any project use the prefix.
function(_shoal_relocate_kokkos prefix)
  set(lib "${prefix}/lib/${CMAKE_LIBRARY_ARCHITECTURE}")
  file(GLOB loader "${lib}/ld-linux*.so.*" "${lib}/ld64.so.*")
  # The package's CMake files name two libraries that hold no code, and that it leaves out.
  foreach(library algorithms simd)
    if(NOT EXISTS "${lib}/libkokkos${library}.a")
      file(WRITE "${lib}/libkokkos${library}.a" "!<arch>\n")
    endif()
  endforeach()
  # Beside Kokkos, this would make CMake warn that it hides the compiler's own.
  file(GLOB openmp "${lib}/libgomp.so*")
  if(openmp)
    file(COPY ${openmp} DESTINATION "${lib}/openmp")
    file(REMOVE ${openmp})
  endif()
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/PassOnLoader.cmake" pass_on_loader)
  file(READ "${lib}/cmake/Kokkos/KokkosTargets.cmake" targets)
  string(REPLACE "\"/usr/include" "\"${prefix}/include" targets "${targets}")
  file(WRITE "${lib}/cmake/Kokkos/KokkosTargets.cmake" "${targets}
set_property(TARGET Kokkos::kokkoscore APPEND PROPERTY INTERFACE_LINK_OPTIONS
  \"LINKER:--allow-shlib-undefined,--dynamic-linker=${loader},--disable-new-dtags,-rpath,${lib}:${lib}/openmp\")
${pass_on_loader}")
endfunction()

# For a library that only the tests or the benchmarks use.
macro(shoal_find_or_unpack name suite package)
  find_package(${name} CONFIG QUIET)
  if(NOT ${name}_FOUND)
    _shoal_unpack(${name} ${suite} "Install it, and set ${name}_ROOT to its prefix." ${package} ${ARGN})
    find_package(${name} CONFIG REQUIRED PATHS "${SHOAL_DEPS_DIR}/${name}/usr" NO_DEFAULT_PATH)
  endif()
endmacro()

macro(shoal_find_kokkos)
  set(_shoal_advice "Install Kokkos 4.5 or later (spack install kokkos, or build it as \
https://kokkos.org/kokkos-core-wiki describes), and configure with -DKokkos_ROOT=<its prefix>.")
  if(NOT TARGET Kokkos::kokkos)
    find_package(Kokkos 4.5 QUIET GLOBAL)
  endif()
  if(NOT TARGET Kokkos::kokkos)
    # A user who asked for a certain Kokkos must not get another.
    if(SHOAL_BACKEND OR Kokkos_ROOT OR DEFINED ENV{Kokkos_ROOT})
      message(FATAL_ERROR "Kokkos was not found. ${_shoal_advice}")
    endif()
    _shoal_unpack(Kokkos unstable "${_shoal_advice}" libkokkos-dev)
    find_package(Kokkos 4.5 REQUIRED GLOBAL PATHS "${SHOAL_DEPS_DIR}/Kokkos/usr" NO_DEFAULT_PATH)
    if(PROJECT_IS_TOP_LEVEL)
      message(STATUS "Other projects can use this Kokkos: -DKokkos_ROOT=${SHOAL_DEPS_DIR}/Kokkos/usr")
    else()
      message(NOTICE "Shoal unpacked a Kokkos for trying it out: your programs will load their C \
library from ${SHOAL_DEPS_DIR}, and run only while it is there. To ship one, or to build a plugin or \
Python module, set Kokkos_ROOT.")
    endif()
  endif()
  if(SHOAL_BACKEND AND NOT Kokkos_ENABLE_${SHOAL_BACKEND})
    message(FATAL_ERROR "The Kokkos in ${Kokkos_DIR} has no ${SHOAL_BACKEND} backend. ${_shoal_advice}")
  endif()
endmacro()
