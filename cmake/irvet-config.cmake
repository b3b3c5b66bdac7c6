include(${CMAKE_CURRENT_LIST_DIR}/irvet-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/irvet_check.cmake)
