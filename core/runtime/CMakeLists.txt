find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

jibarm_add_library(jibarm_runtime
    Camera.cpp
    CameraSet.cpp
    assets/Asset.cpp
    assets/Compile.cpp
    assets/Diagnostic.cpp
    assets/FormCheck.cpp
    assets/GraphLink.cpp
    assets/Inheritance.cpp
    assets/JsonText.cpp
    assets/Reporter.cpp
    assets/Respell.cpp
    assets/Rules.cpp
    camera/Startup.cpp
    collision/ArmCollision.cpp
    collision/Guard.cpp
    collision/Probe.cpp
    curves/Curve.cpp
    director/Director.cpp
    director/ModifierChain.cpp
    director/NetworkReporter.cpp
    director/Offset.cpp
    director/Screen.cpp
    director/Shakes.cpp
    director/TargetBlender.cpp
    fields/Codec.cpp
    fields/CurveFields.cpp
    fields/EffectFields.cpp
    fields/GraphFields.cpp
    fields/InputFields.cpp
    fields/ModeFields.cpp
    fields/ProjectFields.cpp
    fields/Shape.cpp
    fields/TakeFields.cpp
    graph/Condition.cpp
    graph/ConditionTokens.cpp
    graph/GraphInstance.cpp
    graph/Machine.cpp
    graph/Parameters.cpp
    input/ActionEffects.cpp
    input/InputMap.cpp
    input/Sticks.cpp
    math/Easing.cpp
    math/Follow.cpp
    math/Rotation.cpp
    modes/ModeStack.cpp
    modes/ModeState.cpp
    modes/Rig.cpp
    modes/Shot.cpp
    settings/InputSettings.cpp
    settings/Mode.cpp
    settings/Parameter.cpp
    settings/Symbols.cpp
    support/Text.cpp
    view/View.cpp
)
target_include_directories(jibarm_runtime PUBLIC ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(jibarm_runtime PUBLIC glm::glm nlohmann_json::nlohmann_json)
target_precompile_headers(jibarm_runtime PRIVATE <nlohmann/json.hpp> <glm/geometric.hpp>)
if(NOT MSVC)
    # Many games are built without exceptions.
    target_compile_options(jibarm_runtime PRIVATE -fno-exceptions)
endif()
