# A game in plain C that gets Jibarm by ROUTE: package, subdirectory or fetch.
cmake_minimum_required(VERSION 3.25)
project(Consumer C)

if(ROUTE STREQUAL "package")
    find_package(jibarm 0.1 REQUIRED)
elseif(ROUTE STREQUAL "subdirectory")
    # FetchContent builds in this folder too, so the two routes compile the runtime once between them.
    add_subdirectory(${JIBARM_SOURCE} _deps/jibarm-build)
else()
    include(FetchContent)
    FetchContent_Declare(jibarm SOURCE_DIR ${JIBARM_SOURCE})
    FetchContent_MakeAvailable(jibarm)
endif()

foreach(library runtime runtime_shared)
    add_executable(${ROUTE}_${library} main.c)
    set_target_properties(${ROUTE}_${library} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    target_compile_options(${ROUTE}_${library} PRIVATE -Wall -Wextra -pedantic -Werror)
    target_link_libraries(${ROUTE}_${library} PRIVATE jibarm::${library})
endforeach()
