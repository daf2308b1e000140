jibarm_add_test(renderer SOURCES RendererTest.cpp LIBRARIES jibarm_render)
