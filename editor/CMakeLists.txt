find_package(Qt6 REQUIRED COMPONENTS OpenGLWidgets Svg WebSockets)
find_package(SDL2 REQUIRED)

add_subdirectory(render)

jibarm_find_sources(sources)
list(FILTER sources EXCLUDE REGEX "^render/")
jibarm_add_library(jibarm_editor ${sources})
set_target_properties(jibarm_editor PROPERTIES AUTOMOC ON)
target_include_directories(jibarm_editor PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(jibarm_editor PUBLIC jibarm_analysis jibarm_render Qt6::Widgets Qt6::WebSockets
    PRIVATE Qt6::OpenGLWidgets Qt6::Svg)
# Qt 6.4 tells a key's label and the window's Wayland objects only through its private headers.
target_link_libraries(jibarm_editor PRIVATE Qt6::GuiPrivate)
if(LINUX)
    include(${PROJECT_SOURCE_DIR}/cmake/Wayland.cmake)
    target_link_libraries(jibarm_editor PRIVATE jibarm_wayland)
endif()
target_link_libraries(jibarm_editor PRIVATE $<LINK_ONLY:SDL2::SDL2>)
target_precompile_headers(jibarm_editor PRIVATE
    <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QListWidget> <QMenu> <QMouseEvent> <QPainter> <QWidget>
    <QComboBox> <QDockWidget> <QDoubleSpinBox> <QMainWindow> <QToolButton> <QTreeWidget> <QUndoStack>
    <filesystem> <glm/geometric.hpp> <nlohmann/json.hpp> <set> <variant>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(jibarm_editor icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})
