jibarm_add_test(exchange SOURCES ExchangeTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
set_source_files_properties(ExchangeTest.cpp PROPERTIES COMPILE_DEFINITIONS JIBARM_PROGRAM="$<TARGET_FILE:jibarm>")
add_dependencies(test_exchange jibarm)
