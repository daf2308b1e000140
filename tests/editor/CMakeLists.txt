jibarm_add_test(renderer SOURCES RendererTest.cpp LIBRARIES jibarm_render)
jibarm_add_test(curve_editor SOURCES CurveEditorTest.cpp LIBRARIES jibarm_editor)
