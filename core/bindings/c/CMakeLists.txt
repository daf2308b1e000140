set(header ${CMAKE_CURRENT_SOURCE_DIR}/include/jibarm/jibarm.h)

jibarm_find_sources(sources)
add_library(jibarm_c_objects OBJECT ${sources})
jibarm_configure(jibarm_c_objects)
target_include_directories(jibarm_c_objects PRIVATE include)
target_link_libraries(jibarm_c_objects PRIVATE jibarm_runtime)
target_compile_definitions(jibarm_c_objects PRIVATE JIBARM_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
    target_compile_options(jibarm_c_objects PRIVATE -fno-exceptions)
endif()

# Both libraries hold the whole runtime, so a game needs one file and none of our dependencies.
function(jibarm_add_c_library target type name)
    add_library(${target} ${type} ${ARGN})
    add_library(jibarm::${name} ALIAS ${target})
    target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
    set_target_properties(${target} PROPERTIES
        EXPORT_NAME ${name}
        OUTPUT_NAME jibarm
        LINKER_LANGUAGE CXX
        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

include(HideSymbols.cmake)
jibarm_hide_symbols(static_objects jibarm_c_objects jibarm_runtime)
jibarm_add_c_library(jibarm_static STATIC runtime ${static_objects})
add_dependencies(jibarm_static jibarm_c_objects jibarm_runtime)
# A C project links with the C compiler, which does not add the C++ library by itself.
set(cxx_libraries ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(REMOVE_ITEM cxx_libraries ${CMAKE_C_IMPLICIT_LINK_LIBRARIES} "")
list(REMOVE_DUPLICATES cxx_libraries)
foreach(library IN LISTS cxx_libraries)
    target_link_libraries(jibarm_static INTERFACE $<$<NOT:$<LINK_LANGUAGE:CXX>>:${library}>)
endforeach()

jibarm_add_c_library(jibarm_shared SHARED runtime_shared
    $<TARGET_OBJECTS:jibarm_c_objects> $<TARGET_OBJECTS:jibarm_runtime>)
# The C API only ever grows, so the number in the file's name stays.
set_target_properties(jibarm_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT JIBARM_INSTALL)
    set_target_properties(jibarm_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

# The shared library exports the C API and nothing else.
if(WIN32)
    file(STRINGS ${header} functions REGEX "^(jibarm_status |const char \\*)jibarm_")
    string(REGEX MATCHALL "jibarm_[a-z_]+\\(" functions "${functions}")
    string(REPLACE "(" "" functions "${functions}")
    list(JOIN functions "\n" functions)
    file(CONFIGURE OUTPUT jibarm.def CONTENT "EXPORTS\n${functions}\n")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
    target_sources(jibarm_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/jibarm.def)
    set_target_properties(jibarm_static PROPERTIES OUTPUT_NAME jibarm_static)
    # MinGW would call it libjibarm.dll, which C# does not look for.
    set_target_properties(jibarm_shared PROPERTIES PREFIX "")
elseif(APPLE)
    target_link_options(jibarm_shared PRIVATE "LINKER:-exported_symbol,_jibarm_*")
else()
    target_link_options(jibarm_shared PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
    set_target_properties(jibarm_shared PROPERTIES LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()
