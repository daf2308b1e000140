jibarm_add_test(assets SOURCES AssetsTest.cpp LIBRARIES jibarm_test_assets)
jibarm_add_test(camera SOURCES CameraTest.cpp LIBRARIES jibarm_test_assets jibarm_test_allocations PCH_FROM assets)
jibarm_add_test(curve SOURCES CurveTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
jibarm_add_test(vectors SOURCES VectorsTest.cpp VectorsDirector.cpp VectorsModes.cpp
    LIBRARIES jibarm_test_assets PCH_FROM assets)
jibarm_add_test(rotation SOURCES RotationTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
