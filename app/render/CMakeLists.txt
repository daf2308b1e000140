jibarm_add_program(jibarm-render main.cpp ../cli/Commands.cpp ../cli/TakeLoading.cpp)
target_link_libraries(jibarm-render PRIVATE jibarm_editor)
