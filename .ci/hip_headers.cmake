include(${CMAKE_CURRENT_LIST_DIR}/../cmake/Dependencies.cmake)
_shoal_unpack(HIP unstable "CI needs its headers." libamdhip64-dev)
