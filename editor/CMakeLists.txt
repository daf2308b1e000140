find_package(Qt6 REQUIRED COMPONENTS Svg)
find_package(SDL2 REQUIRED)

add_subdirectory(render)

jibarm_add_library(jibarm_editor
    assets/AssetEdits.cpp
    assets/AssetList.cpp
    assets/AssetTree.cpp
    blends/BlendMatrix.cpp
    blends/BlendPanel.cpp
    curves/AssetCurves.cpp
    curves/CurveActions.cpp
    curves/CurveCanvas.cpp
    curves/CurveEditor.cpp
    curves/CurveLegend.cpp
    curves/CurveModel.cpp
    curves/CurvePainter.cpp
    curves/CurvePanel.cpp
    curves/Gestures.cpp
    curves/Grips.cpp
    curves/KeyClipboard.cpp
    curves/KeyEdits.cpp
    curves/KeyFields.cpp
    curves/ParameterAxis.cpp
    curves/Plot.cpp
    document/Document.cpp
    document/DocumentFiles.cpp
    document/Edit.cpp
    document/Rename.cpp
    graph/DiagramPainter.cpp
    graph/GraphCanvas.cpp
    graph/GraphEdits.cpp
    graph/GraphGestures.cpp
    graph/GraphModel.cpp
    graph/GraphPanel.cpp
    graph/LayerList.cpp
    graph/MachineDiagram.cpp
    graph/NameBox.cpp
    graph/OutputRow.cpp
    graph/OutputTable.cpp
    inspector/AssetForm.cpp
    inspector/AssetSource.cpp
    inspector/Attachments.cpp
    inspector/ConditionEdit.cpp
    inspector/ControlCapture.cpp
    inspector/FieldEditors.cpp
    inspector/FormRows.cpp
    inspector/FormSource.cpp
    inspector/InputBoxes.cpp
    inspector/InspectorPanel.cpp
    inspector/ItemsBody.cpp
    inspector/Pictures.cpp
    inspector/RecordBody.cpp
    inspector/RecordForm.cpp
    inspector/ValueEditor.cpp
    levels/ImportLevel.cpp
    levels/LevelPanel.cpp
    play/GameRequests.cpp
    play/GameplayPanel.cpp
    play/ParametersPanel.cpp
    preview/ControlNames.cpp
    preview/Gamepads.cpp
    preview/LevelLoader.cpp
    preview/Preview.cpp
    preview/PreviewClock.cpp
    problems/ProblemsPanel.cpp
    shell/Autosave.cpp
    shell/DockLayout.cpp
    shell/MainWindow.cpp
    shell/Menus.cpp
    shell/Preferences.cpp
    shell/Prompts.cpp
    shell/Safekeeper.cpp
    shell/Shortcuts.cpp
    shell/Transfers.cpp
    shell/WelcomePage.cpp
    shell/Workspace.cpp
    stack/StackPanel.cpp
    theme/Icons.cpp
    theme/Theme.cpp
    viewport/FreePane.cpp
    viewport/GamePane.cpp
    viewport/PitchArc.cpp
    viewport/RigOverlay.cpp
    viewport/ScenePane.cpp
    viewport/Viewport.cpp
)
set_target_properties(jibarm_editor PROPERTIES AUTOMOC ON)
target_include_directories(jibarm_editor PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(jibarm_editor PUBLIC jibarm_analysis jibarm_render Qt6::Widgets PRIVATE Qt6::Svg)
target_link_libraries(jibarm_editor PRIVATE $<LINK_ONLY:SDL2::SDL2>)
target_precompile_headers(jibarm_editor PRIVATE
    <QApplication> <QBoxLayout> <QLabel> <QLineEdit> <QListWidget> <QMenu> <QMouseEvent> <QPainter> <QWidget>
    <QComboBox> <QDockWidget> <QDoubleSpinBox> <QMainWindow> <QToolButton> <QTreeWidget> <QUndoStack>
    <filesystem> <glm/geometric.hpp> <nlohmann/json.hpp> <set> <variant>)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(jibarm_editor icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})
