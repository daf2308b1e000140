jibarm_add_test(renderer SOURCES RendererTest.cpp LIBRARIES jibarm_render)
jibarm_add_test(curve_editor SOURCES CurveEditorTest.cpp LIBRARIES jibarm_editor)
# Windows on one display take the keyboard from each other.
set_tests_properties(curve_editor PROPERTIES RESOURCE_LOCK keyboard)
jibarm_add_test(graph_panels SOURCES GraphPanelsTest.cpp LIBRARIES jibarm_editor PCH_FROM curve_editor)
set_tests_properties(graph_panels PROPERTIES RESOURCE_LOCK keyboard)

jibarm_add_test(shell SOURCES DocumentTest.cpp SafekeepingTest.cpp ShellTest.cpp WalkthroughTest.cpp
    LIBRARIES jibarm_editor PCH_FROM curve_editor)
set_property(SOURCE SafekeepingTest.cpp ShellTest.cpp
    PROPERTY COMPILE_DEFINITIONS JIBARM_EDITOR="$<TARGET_FILE:jibarm-editor>")
add_dependencies(test_shell jibarm-editor)
set_tests_properties(shell PROPERTIES RESOURCE_LOCK keyboard)
jibarm_add_test(inspector SOURCES InspectorTest.cpp LIBRARIES jibarm_editor PCH_FROM curve_editor)
set_tests_properties(inspector PROPERTIES RESOURCE_LOCK keyboard)


jibarm_add_test(viewport SOURCES ViewportTest.cpp LIBRARIES jibarm_editor PCH_FROM curve_editor)
set_tests_properties(viewport PROPERTIES RESOURCE_LOCK keyboard)
