# Builds the runtime and its C API as jibarm.wasm. This is a project of its own, for use with wasi.cmake.
cmake_minimum_required(VERSION 3.25)
file(READ ${CMAKE_CURRENT_SOURCE_DIR}/package.json package)
string(JSON version GET ${package} version)
project(JibarmWeb VERSION ${version} LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
cmake_path(SET core NORMALIZE ${CMAKE_CURRENT_SOURCE_DIR}/../..)
include(${core}/../cmake/Targets.cmake)

# These lie among the host's own C headers, which must stay off the include path.
set(libraries ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${libraries})
foreach(header glm/glm.hpp nlohmann/json.hpp)
    cmake_path(GET header PARENT_PATH library)
    find_path(JIBARM_${library}_INCLUDE_DIR ${header} PATHS /usr/include /usr/local/include REQUIRED)
    file(CREATE_LINK ${JIBARM_${library}_INCLUDE_DIR}/${library} ${libraries}/${library} SYMBOLIC)
endforeach()

set(header ${core}/bindings/c/include/jibarm/jibarm.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header} package.json)
file(STRINGS ${header} declarations REGEX "^(jibarm_status |const char \\*)jibarm_")
string(REGEX MATCHALL "jibarm_[a-z_]+\\(" exports "${declarations}")
list(TRANSFORM exports REPLACE "(.*)\\(" "LINKER:--export=\\1")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${core}/runtime/*.cpp ${core}/bindings/c/*.cpp)
add_executable(jibarm ${sources} Callbacks.cpp)
jibarm_configure(jibarm)
set_target_properties(jibarm PROPERTIES SUFFIX .wasm)
target_include_directories(jibarm PRIVATE ${core} ${core}/bindings/c/include)
target_include_directories(jibarm SYSTEM PRIVATE ${libraries})
target_compile_definitions(jibarm PRIVATE JIBARM_VERSION="${PROJECT_VERSION}")
target_compile_options(jibarm PRIVATE -fno-exceptions -fno-rtti -fpch-instantiate-templates
    "SHELL:-Xclang -fno-pch-timestamp")
target_precompile_headers(jibarm PRIVATE <nlohmann/json.hpp> <glm/geometric.hpp>)
# With the stack first, an overflow traps instead of overwriting data.
target_link_options(jibarm PRIVATE -mexec-model=reactor ${exports}
    LINKER:--export=malloc,--export=free,--import-undefined
    LINKER:--export=sweepAddress,--export=overlapAddress,--export=modifyViewAddress,--export=modifyLookAddress
    LINKER:--strip-all,--stack-first,-z,stack-size=1048576)
