find_package(assimp 5.2 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
pkg_check_modules(draco REQUIRED IMPORTED_TARGET draco)
pkg_check_modules(pugixml REQUIRED IMPORTED_TARGET pugixml)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)

# What the import program shares with those that start it.
set(shared LevelMesh.cpp import/Fingerprint.cpp import/MeshStream.cpp import/Platform.cpp)
jibarm_add_library(jibarm_mesh ${shared})
target_link_libraries(jibarm_mesh PUBLIC jibarm_runtime PRIVATE PkgConfig::xxhash)

file(GLOB_RECURSE program CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} import/program/*.cpp)
add_executable(jibarm-import ${program})
jibarm_configure(jibarm-import)
target_link_libraries(jibarm-import PRIVATE
    jibarm_mesh assimp::assimp meshoptimizer::meshoptimizer PkgConfig::draco PkgConfig::pugixml Qt6::Core Threads::Threads)
set_target_properties(jibarm-import PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

jibarm_find_sources(sources)
list(FILTER sources EXCLUDE REGEX "^import/program/")
list(REMOVE_ITEM sources ${shared})
jibarm_add_library(jibarm_world ${sources})
target_link_libraries(jibarm_world PUBLIC jibarm_mesh PRIVATE PkgConfig::bullet Qt6::Core Threads::Threads)
target_precompile_headers(jibarm_world PRIVATE <filesystem> <glm/geometric.hpp> <algorithm> <memory> <vector>)
add_dependencies(jibarm_world jibarm-import)
