# A game that builds Jibarm as part of itself may bring its own copies.
if(NOT TARGET glm::glm)
    find_package(glm REQUIRED)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json 3.11 REQUIRED)
endif()

jibarm_find_sources(sources)
jibarm_add_library(jibarm_runtime ${sources})
target_include_directories(jibarm_runtime PUBLIC ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(jibarm_runtime PUBLIC glm::glm nlohmann_json::nlohmann_json)
target_precompile_headers(jibarm_runtime PRIVATE <nlohmann/json.hpp> <glm/geometric.hpp>)
if(NOT MSVC)
    # Many games are built without exceptions.
    target_compile_options(jibarm_runtime PRIVATE -fno-exceptions)
endif()
