jibarm_add_library(jibarm_fuzz_targets AssetMutator.cpp Assets.cpp Conditions.cpp CurveTables.cpp)
target_include_directories(jibarm_fuzz_targets PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(jibarm_fuzz_targets PUBLIC jibarm_analysis Qt6::Core)

jibarm_add_test(fuzz_inputs SOURCES ReplayTest.cpp LIBRARIES jibarm_fuzz_targets jibarm_test_assets PCH_FROM character)

if(JIBARM_SANITIZE)
    add_executable(fuzzer EXCLUDE_FROM_ALL Fuzzer.cpp)
    jibarm_configure(fuzzer)
    target_link_libraries(fuzzer PRIVATE jibarm_fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
else()
    # Keeps the file compiling, and known to the linter.
    add_library(fuzzer OBJECT Fuzzer.cpp)
    jibarm_configure(fuzzer)
    target_link_libraries(fuzzer PRIVATE jibarm_fuzz_targets)
endif()
