jibarm_add_test(framing SOURCES FramingTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)
jibarm_add_test(steering SOURCES SteeringTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)
jibarm_add_test(zones SOURCES ZonesTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)
