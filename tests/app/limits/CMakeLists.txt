jibarm_add_test(limits SOURCES LimitsTest.cpp LIBRARIES jibarm_test_assets PCH_FROM assets)
set_property(SOURCE LimitsTest.cpp PROPERTY COMPILE_DEFINITIONS
    JIBARM_PROGRAM="$<TARGET_FILE:jibarm>" JIBARM_IS_SANITIZED=$<BOOL:${JIBARM_SANITIZE}>)
add_dependencies(test_limits jibarm)
