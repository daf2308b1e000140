# The GDExtension. It needs only the header that Godot writes, and links the runtime as any game would.
if(NOT TARGET glm::glm)
    find_package(glm REQUIRED)
endif()
jibarm_find_sources(sources)
add_library(jibarm_godot MODULE ${sources})
jibarm_configure(jibarm_godot)
target_include_directories(jibarm_godot PRIVATE ${PROJECT_SOURCE_DIR}/core)
target_include_directories(jibarm_godot SYSTEM PRIVATE ${JIBARM_GODOT_HEADERS})
target_link_libraries(jibarm_godot PRIVATE jibarm::runtime glm::glm)
set_target_properties(jibarm_godot PROPERTIES
    PREFIX ""
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    # A player's system may have an older C++ library.
    target_link_options(jibarm_godot PRIVATE -static-libstdc++ -static-libgcc LINKER:--exclude-libs,ALL)
endif()
