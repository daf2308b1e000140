find_program(JIBARM_CCACHE ccache)
if(JIBARM_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Without this sloppiness ccache refuses every file that uses a precompiled header.
    set(CMAKE_CXX_COMPILER_LAUNCHER
        ${CMAKE_COMMAND} -E env CCACHE_SLOPPINESS=pch_defines,time_macros ${JIBARM_CCACHE})
endif()

# The compiler settings that every target of ours shares.
function(jibarm_configure target)
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /utf-8)
    else()
        # Fused multiply-adds would make results differ between machines. Settings structs have defaults,
        # so an initializer that names only some members is deliberate.
        target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off)
    endif()
    set_target_properties(${target} PROPERTIES COMPILE_WARNING_AS_ERROR ${JIBARM_WARNINGS_AS_ERRORS})
endfunction()

function(jibarm_add_library target)
    add_library(${target} STATIC ${ARGN})
    jibarm_configure(${target})
endfunction()

# Every source file in and below the present folder.
function(jibarm_find_sources result)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
    set(${result} ${sources} PARENT_SCOPE)
endfunction()
