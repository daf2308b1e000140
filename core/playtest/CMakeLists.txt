jibarm_find_sources(sources)
jibarm_add_library(jibarm_playtest ${sources})
target_link_libraries(jibarm_playtest PUBLIC jibarm_project jibarm_world)
