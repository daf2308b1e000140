jibarm_add_test(command_line SOURCES CommandLineTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
set_source_files_properties(CommandLineTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_command_line jibarm)
