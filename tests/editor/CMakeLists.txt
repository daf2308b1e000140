jibarm_add_test(renderer SOURCES RendererTest.cpp LIBRARIES jibarm_render)
jibarm_add_test(curve_editor SOURCES CurveEditorTest.cpp LIBRARIES jibarm_editor)
# Windows on one display take the keyboard from each other.
set_tests_properties(curve_editor PROPERTIES RESOURCE_LOCK keyboard)
jibarm_add_test(graph_panels SOURCES GraphPanelsTest.cpp LIBRARIES jibarm_editor PCH_FROM curve_editor)
set_tests_properties(graph_panels PROPERTIES RESOURCE_LOCK keyboard)
