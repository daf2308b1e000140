# The two protocols with which a program takes the mouse on Wayland.
find_package(PkgConfig REQUIRED)
pkg_check_modules(wayland REQUIRED IMPORTED_TARGET GLOBAL wayland-client)
pkg_get_variable(protocols wayland-protocols pkgdatadir)
find_program(JIBARM_WAYLAND_SCANNER wayland-scanner REQUIRED)

add_library(jibarm_wayland STATIC)
set(generated ${CMAKE_CURRENT_BINARY_DIR}/wayland)
file(MAKE_DIRECTORY ${generated})
foreach(protocol pointer-constraints relative-pointer)
    set(name ${protocol}-unstable-v1)
    set(description ${protocols}/unstable/${protocol}/${name}.xml)
    # Now rather than in the build, so that the linter finds the headers too.
    if(${description} IS_NEWER_THAN ${generated}/${name}.c)
        execute_process(COMMAND ${JIBARM_WAYLAND_SCANNER} client-header ${description} ${generated}/${name}.h
            COMMAND ${JIBARM_WAYLAND_SCANNER} private-code ${description} ${generated}/${name}.c
            COMMAND_ERROR_IS_FATAL ANY)
    endif()
    target_sources(jibarm_wayland PRIVATE ${generated}/${name}.c)
endforeach()
target_include_directories(jibarm_wayland SYSTEM PUBLIC ${generated})
target_compile_definitions(jibarm_wayland INTERFACE JIBARM_HAS_WAYLAND)
target_link_libraries(jibarm_wayland PUBLIC PkgConfig::wayland)
