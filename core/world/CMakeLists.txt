find_package(assimp 5.2 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(bullet REQUIRED IMPORTED_TARGET bullet-float64)

jibarm_find_sources(sources)
jibarm_add_library(jibarm_world ${sources})
target_link_libraries(jibarm_world PUBLIC jibarm_runtime PRIVATE assimp::assimp PkgConfig::bullet)
target_precompile_headers(jibarm_world PRIVATE <filesystem> <glm/geometric.hpp> <algorithm> <memory> <vector>)
