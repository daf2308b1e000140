find_package(glm REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)

jibarm_add_library(jibarm_runtime
    curves/Curve.cpp
    math/Rotation.cpp
    view/View.cpp
)
target_include_directories(jibarm_runtime PUBLIC ${PROJECT_SOURCE_DIR}/core)
target_link_libraries(jibarm_runtime PUBLIC glm::glm nlohmann_json::nlohmann_json)
