jibarm_find_sources(sources)
jibarm_add_library(jibarm_analysis ${sources})
target_link_libraries(jibarm_analysis PUBLIC jibarm_playtest)
target_precompile_headers(jibarm_analysis PRIVATE <nlohmann/json.hpp> <filesystem> <glm/geometric.hpp>)
