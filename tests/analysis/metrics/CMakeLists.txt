jibarm_add_test(metrics SOURCES MetricsTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)

find_package(assimp REQUIRED)
jibarm_add_test(camera_gltf SOURCES CameraGltfTest.cpp ../../world/Fixtures.cpp
    LIBRARIES jibarm_test_replay assimp::assimp PCH_FROM character)
