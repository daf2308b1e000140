# A linker keeps one copy of each inline function, so a game's own glm or JSON could replace parts of ours. Linking our
# objects into one, and making all but the C API local to it, keeps the two apart.
option(JIBARM_HIDE_SYMBOLS "Where the toolchain can, let the static library define only the C API" ON)

# A group of sections would still give way to the game's group of the same name.
set(jibarm_merge_options -r --force-group-allocation)
# AddressSanitizer has one flag for a whole program. Merging leaves clang's table of significant addresses out of date.
set(jibarm_localize_options --wildcard --keep-global-symbol=jibarm_* --keep-global-symbol=___asan_globals_registered
    --remove-section=.llvm_addrsig)
# objcopy can change neither intermediate code nor GCC's "unique" symbols.
set(jibarm_hiding_flags -fno-lto)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND jibarm_hiding_flags -fno-gnu-unique)
endif()

# Gives the first linker with which a small sample ends up as it should, or nothing.
function(jibarm_find_merging_linker result)
    set(${result} "" PARENT_SCOPE)
    set(sample ${CMAKE_CURRENT_BINARY_DIR}/hiding-sample)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    # A game may choose its architecture or the like with add_compile_options.
    get_directory_property(options COMPILE_OPTIONS)
    string(GENEX_STRIP "${options}" options)
    list(TRANSFORM options REPLACE "^SHELL:" "")
    try_compile(compiles SOURCE_FROM_CONTENT sample.cpp
        "inline int &count() { static int value; return value; } extern \"C\" int jibarm_sample() { return ++count(); }"
        COMPILE_DEFINITIONS ${options} ${jibarm_hiding_flags} COPY_FILE ${sample}.a NO_CACHE)
    if(NOT compiles)
        return()
    endif()
    # CMake pairs clang with any lld that it finds, and those before 19 cannot dissolve groups.
    execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-prog-name=ld
        OUTPUT_VARIABLE default_linker OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
    foreach(linker IN ITEMS ${CMAKE_LINKER} ${default_linker})
        file(REMOVE ${sample}.o)
        execute_process(COMMAND ${linker} ${jibarm_merge_options} --whole-archive ${sample}.a -o ${sample}.o
            OUTPUT_QUIET ERROR_QUIET)
        execute_process(COMMAND ${CMAKE_OBJCOPY} ${jibarm_localize_options} ${sample}.o OUTPUT_QUIET ERROR_QUIET)
        execute_process(COMMAND ${CMAKE_NM} --extern-only --defined-only ${sample}.o
            OUTPUT_VARIABLE symbols ERROR_QUIET)
        if(symbols MATCHES "jibarm_sample" AND NOT symbols MATCHES "count")
            set(${result} ${linker} PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# Gives the object files for a static library of these targets.
function(jibarm_hide_symbols result)
    list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
    set(linker "")
    if(JIBARM_HIDE_SYMBOLS AND CMAKE_EXECUTABLE_FORMAT STREQUAL "ELF" AND CMAKE_OBJCOPY AND CMAKE_NM)
        jibarm_find_merging_linker(linker)
    endif()
    if(NOT linker)
        message(STATUS "Jibarm's static library will also define its C++ symbols")
        set(${result} ${objects} PARENT_SCOPE)
        return()
    endif()

    foreach(target IN LISTS ARGN)
        target_compile_options(${target} PRIVATE ${jibarm_hiding_flags})
    endforeach()
    # A precompiled header counts among a target's objects.
    list(TRANSFORM objects REPLACE ".+" "$<FILTER:\\0,EXCLUDE,[.][gp]ch$>")
    set(merged ${CMAKE_CURRENT_BINARY_DIR}/jibarm$<CONFIG>.o)
    add_custom_command(OUTPUT ${merged}
        COMMAND ${linker} ${jibarm_merge_options} ${objects} -o ${merged}.all
        COMMAND ${CMAKE_OBJCOPY} ${jibarm_localize_options} ${merged}.all ${merged}
        DEPENDS ${objects}
        COMMENT "Hiding all but the C API"
        COMMAND_EXPAND_LISTS VERBATIM)
    set(${result} ${merged} PARENT_SCOPE)
endfunction()
