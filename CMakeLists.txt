cmake_minimum_required(VERSION 3.25)
project(Jibarm VERSION 0.1.0 LANGUAGES C CXX)

# A game that adds this folder to its own build wants the runtime and nothing else.
if(PROJECT_IS_TOP_LEVEL)
    set(is_embedded OFF)
else()
    set(is_embedded ON)
endif()
option(JIBARM_RUNTIME_ONLY "Build only the runtime, which needs no Qt, Assimp or Bullet" ${is_embedded})
option(JIBARM_BUILD_EDITOR "Build the editor, which needs Qt Widgets, Qt 3D and SDL" ON)
option(JIBARM_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(JIBARM_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(cmake/Targets.cmake)

add_subdirectory(core/runtime)
add_subdirectory(core/bindings/c)
if(JIBARM_RUNTIME_ONLY)
    return()
endif()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_subdirectory(core/world)
add_subdirectory(core/project)
add_subdirectory(core/analysis)
if(JIBARM_BUILD_EDITOR)
    find_package(Qt6 REQUIRED COMPONENTS Widgets)
    add_subdirectory(editor)
endif()
add_subdirectory(app)

if(JIBARM_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
