jibarm_add_library(jibarm_analysis
    FrameReport.cpp
    LevelRequest.cpp
    Playtest.cpp
    PlaytestEvents.cpp
    PreviewCharacter.cpp
    Script.cpp
    Simulation.cpp
)
target_link_libraries(jibarm_analysis PUBLIC jibarm_project jibarm_world)
