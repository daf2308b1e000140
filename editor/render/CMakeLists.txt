find_package(Qt6 REQUIRED COMPONENTS 3DCore 3DRender)

jibarm_add_library(jibarm_render
    Batches.cpp
    Chunks.cpp
    Coverage.cpp
    Frustum.cpp
    LevelLook.cpp
    Mannequin.cpp
    MannequinMeshes.cpp
    MannequinPose.cpp
    Pipeline.cpp
    Renderer.cpp
    Visibility.cpp
)
target_include_directories(jibarm_render PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(jibarm_render PUBLIC jibarm_world Qt6::Gui PRIVATE Qt6::3DCore Qt6::3DRender)
target_precompile_headers(jibarm_render PRIVATE <QImage> <QMatrix4x4> <Qt3DCore/QEntity> <glm/geometric.hpp>)

set(shaders ${PROJECT_SOURCE_DIR}/resources/shaders)
qt_add_resources(jibarm_render shaders PREFIX /shaders BASE ${shaders}
    FILES ${shaders}/finish.frag ${shaders}/finish.vert ${shaders}/surface.frag ${shaders}/surface.vert)
