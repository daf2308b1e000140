# The native parts of the bindings' tests, which core/bindings/run starts.
if(JIBARM_SANITIZE)
    return()
endif()

add_library(conformance_level SHARED LevelCollision.cpp)
jibarm_configure(conformance_level)
target_link_libraries(conformance_level PRIVATE jibarm_world PUBLIC jibarm_shared)
set_target_properties(conformance_level PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

add_executable(conformance_replay Replay.c)
jibarm_configure(conformance_replay)
target_link_libraries(conformance_replay PRIVATE conformance_level)
set_target_properties(conformance_replay PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)

# Only WebAssembly links this file. The target tells the linter how to read it.
add_library(web_callbacks OBJECT EXCLUDE_FROM_ALL ${PROJECT_SOURCE_DIR}/core/bindings/web/Callbacks.cpp)
target_link_libraries(web_callbacks PRIVATE jibarm_shared)
