jibarm_add_test(validation SOURCES ValidationTest.cpp Fixes.cpp Meaning.cpp Reports.cpp SavedFiles.cpp Schemas.cpp
    LIBRARIES jibarm_test_assets PCH_FROM assets)
set_source_files_properties(ValidationTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_validation jibarm)
