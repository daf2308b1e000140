jibarm_add_test(clip_check SOURCES ClipCheckTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)

jibarm_add_test(audit SOURCES AuditTest.cpp AuditCommandTest.cpp LIBRARIES jibarm_test_replay PCH_FROM character)
target_sources(test_audit PRIVATE AuditTest.h)
set_source_files_properties(AuditCommandTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_audit jibarm)
