find_package(CLI11 REQUIRED)

add_executable(jibarm
    cli/AssetCommands.cpp
    cli/Commands.cpp
    cli/PlayCommands.cpp
    cli/main.cpp
)
jibarm_configure(jibarm)
target_include_directories(jibarm PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(jibarm PRIVATE jibarm_analysis CLI11::CLI11)
set_target_properties(jibarm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_executable(jibarm-editor editor/main.cpp)
jibarm_configure(jibarm-editor)
target_link_libraries(jibarm-editor PRIVATE jibarm_editor)
set_target_properties(jibarm-editor PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
