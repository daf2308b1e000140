add_executable(jibarm-render main.cpp ../cli/Commands.cpp ../cli/TakeLoading.cpp)
jibarm_configure(jibarm-render)
target_link_libraries(jibarm-render PRIVATE jibarm_editor)
set_target_properties(jibarm-render PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
