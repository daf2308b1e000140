jibarm_add_test(take_checks SOURCES TakeChecksTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)
set_source_files_properties(TakeChecksTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_take_checks jibarm)
