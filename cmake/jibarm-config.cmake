# jibarm::runtime is the static library and jibarm::runtime_shared the shared one. Neither needs another package.
include(${CMAKE_CURRENT_LIST_DIR}/jibarm-targets.cmake)
