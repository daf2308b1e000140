find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)
find_package(assimp REQUIRED)

jibarm_add_library(jibarm_test_support
    playtest/Replay.cpp support/Assets.cpp support/Check.cpp support/Files.cpp
    world/BruteForce.cpp world/Fixtures.cpp world/Scenes.cpp)
get_target_property(helpers jibarm_test_support SOURCES)
set_source_files_properties(${helpers} PROPERTIES UNITY_GROUP support)
target_include_directories(jibarm_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(jibarm_test_support
    PUBLIC JIBARM_PROGRAM="$<TARGET_FILE:jibarm>" JIBARM_IS_SANITIZED=$<BOOL:${JIBARM_SANITIZE}>
    PRIVATE JIBARM_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(jibarm_test_support PUBLIC jibarm_analysis Qt6::Test rapidcheck)

jibarm_add_library(jibarm_test_allocations support/Allocations.cpp)
target_include_directories(jibarm_test_allocations PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})

# A game that calls the C API.
jibarm_add_library(jibarm_test_game bindings/c/Game.cpp)
list(APPEND helpers bindings/c/Game.cpp)
target_link_libraries(jibarm_test_game PUBLIC jibarm_test_support jibarm::runtime)

# Objects, because the linker would leave out a library that nothing calls.
add_library(jibarm_test_environment OBJECT support/Environment.cpp)
jibarm_configure(jibarm_test_environment)
target_compile_definitions(jibarm_test_environment PRIVATE JIBARM_IMPORTER="$<TARGET_FILE:jibarm-import>")
target_link_libraries(jibarm_test_environment PRIVATE Qt6::Core)

# jibarm_add_tests(PROGRAM SOURCES pattern... LIBRARIES target... [LAUNCHER command...])
# One program holds every JIBARM_TEST in these sources, and ctest runs each in a process of its own.
# moc cannot read raw strings and would silently miss slots, so a test that has any declares its class first.
function(jibarm_add_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES;LAUNCHER")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} ${arg_SOURCES})
    list(REMOVE_ITEM sources ${helpers})
    add_executable(${program} ${sources} support/Main.cpp)
    jibarm_configure(${program})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    # Optimizing a test's own code takes longer than it saves. The libraries that it tests stay optimized.
    if(NOT MSVC)
        target_compile_options(${program} PRIVATE -O0)
    endif()
    target_link_libraries(${program} PRIVATE jibarm_test_support jibarm_test_environment ${arg_LIBRARIES})
    target_precompile_headers(${program} PRIVATE <QTest> <nlohmann/json.hpp> <filesystem> <random>)
    add_dependencies(${program} jibarm)
    foreach(source IN LISTS sources)
        file(STRINGS ${source} lines REGEX "^JIBARM_TEST\\(")
        list(TRANSFORM lines REPLACE "^JIBARM_TEST\\(([a-z_]+),.*" "\\1" OUTPUT_VARIABLE names)
        foreach(name IN LISTS names)
            add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${name})
            set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "RC_PARAMS=seed=1" LABELS ${program})
        endforeach()
    endforeach()
endfunction()

# These count allocations, which would hide mismatched new and delete from the sanitizers in the other tests.
jibarm_add_tests(test_runtime SOURCES runtime/*.cpp bindings/c/*.cpp bindings/c/*Test.h
    LIBRARIES jibarm_test_allocations jibarm_test_game)
jibarm_add_tests(test_tools SOURCES world/*.cpp project/*.cpp playtest/*.cpp analysis/*.cpp app/*.cpp fuzz/*Test.cpp
    LIBRARIES jibarm_fuzz_targets assimp::assimp)
if(TARGET jibarm_editor)
    jibarm_add_tests(test_editor SOURCES editor/*.cpp LIBRARIES jibarm_editor jibarm_test_game PkgConfig::wayland
        LAUNCHER ${CMAKE_CURRENT_SOURCE_DIR}/own-display 1920x1080)
    target_compile_definitions(test_editor PRIVATE JIBARM_EDITOR="$<TARGET_FILE:jibarm-editor>")
    add_dependencies(test_editor jibarm-editor jibarm-render)
endif()

add_subdirectory(bench)
add_subdirectory(bindings/conformance)
add_subdirectory(fuzz)
add_subdirectory(packages/install)
