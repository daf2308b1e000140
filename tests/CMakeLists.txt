find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt would define each test's own folder, which keeps tests in different folders from sharing a precompiled header.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)
find_package(rapidcheck REQUIRED)

jibarm_add_library(jibarm_test_support support/Check.cpp support/Files.cpp)
target_include_directories(jibarm_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(jibarm_test_support PRIVATE JIBARM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(jibarm_test_support PUBLIC jibarm_runtime Qt6::Test rapidcheck)

jibarm_add_library(jibarm_test_assets support/Assets.cpp)
target_link_libraries(jibarm_test_assets PUBLIC jibarm_project jibarm_test_support)

# moc cannot read raw strings and would silently miss slots, so a test that has any declares its class first.
# jibarm_add_test(NAME SOURCES file... [LIBRARIES target...] [PCH_FROM test])
# Tests that link the same libraries share the precompiled header of the first of them.
function(jibarm_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PCH_FROM" "SOURCES;LIBRARIES")
    set(target test_${name})
    add_executable(${target} ${arg_SOURCES})
    jibarm_configure(${target})
    set_target_properties(${target} PROPERTIES AUTOMOC ON)
    target_link_libraries(${target} PRIVATE jibarm_test_support ${arg_LIBRARIES})
    if(arg_PCH_FROM)
        target_precompile_headers(${target} REUSE_FROM test_${arg_PCH_FROM})
    else()
        target_precompile_headers(${target} PRIVATE <QTest> <nlohmann/json.hpp> <filesystem> <random>)
    endif()
    add_test(NAME ${name} COMMAND ${target})
    set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

add_subdirectory(runtime)
add_subdirectory(world)
add_subdirectory(editor)
add_subdirectory(project)
add_subdirectory(analysis)
add_subdirectory(app)

# Larger features keep their tests in folders of their own.
file(GLOB features CONFIGURE_DEPENDS */*/CMakeLists.txt)
list(FILTER features EXCLUDE REGEX "/tests/data/")
foreach(feature IN LISTS features)
    cmake_path(GET feature PARENT_PATH folder)
    add_subdirectory(${folder})
endforeach()
