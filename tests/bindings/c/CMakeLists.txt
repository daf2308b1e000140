jibarm_add_test(c_api
    SOURCES CApiTest.h Calls.cpp Game.cpp LiveTuning.cpp Misuse.cpp RandomGame.cpp Spaces.cpp
    LIBRARIES jibarm_test_replay jibarm_test_allocations jibarm::runtime
    PCH_FROM character)
