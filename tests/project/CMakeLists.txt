jibarm_add_test(reference SOURCES ReferenceTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
