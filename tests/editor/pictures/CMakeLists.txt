jibarm_add_test(render_command SOURCES RenderCommandTest.cpp LIBRARIES jibarm_render PCH_FROM renderer)
set_source_files_properties(RenderCommandTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_render_command jibarm jibarm-render)
