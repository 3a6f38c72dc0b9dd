include(${CMAKE_CURRENT_LIST_DIR}/../cmake/Dependencies.cmake)
_shoal_unpack(${NAME} unstable "CI needs it." ${PACKAGE})
