find_package(CLI11 REQUIRED)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(jibarm ${commands})
jibarm_configure(jibarm)
target_include_directories(jibarm PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(jibarm PRIVATE jibarm_analysis CLI11::CLI11)
target_precompile_headers(jibarm PRIVATE <CLI/CLI.hpp> <glm/geometric.hpp> <nlohmann/json.hpp>)
set_target_properties(jibarm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_executable(jibarm-editor editor/main.cpp)
jibarm_configure(jibarm-editor)
target_link_libraries(jibarm-editor PRIVATE jibarm_editor)
set_target_properties(jibarm-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
