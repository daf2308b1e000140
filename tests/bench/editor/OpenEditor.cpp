#include "bench/editor/OpenEditor.h"

#include "project/templates/Templates.h"

#include <QWheelEvent>

#include <random>

namespace jibarm::bench {

OpenEditor::Turn::Turn(OpenEditor &editor) : m_editor(editor)
{
    editor.window().show();
    editor.window().activateWindow();
    if (!QTest::qWaitForWindowActive(&editor.window()))
        qFatal("The window did not come to the front");
    editor.preview().clock().setPaused(false);
    finishPainting();
}

OpenEditor::Turn::~Turn()
{
    m_editor.preview().clock().setPaused(true);
    m_editor.window().hide();
}

OpenEditor::OpenEditor(const ProjectMaker &makeProject)
{
    makeProject(m_folder);
    m_window = openWindow(m_folder);
    await([this] { return preview().isLevelSettled(); });
    if (const Diagnostics &problems = document().compiled().diagnostics; hasErrors(problems))
        qFatal("%s", toText(problems.front()).c_str());
}

void OpenEditor::turnWheel(QWidget &widget, int notches) const
{
    const QPointF middle = widget.rect().center();
    QWheelEvent event(middle, widget.mapToGlobal(middle), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase, false);
    QCoreApplication::sendEvent(&widget, &event);
}

void OpenEditor::play(double seconds) const
{
    std::mt19937 random(1);
    const auto isOneIn = [&](unsigned count) { return random() % count == 0; };
    const Vec3 home = preview().playtest()->scenery().level->spawn();
    Vec2 sweep{};
    preview().setControl("W", true);
    for (long frame = 0; frame < std::lround(seconds * 60); ++frame) {
        if (frame % 45 == 0) {
            // Far from the spawn it turns back, to stay among the obstacles.
            const Playtest &playtest = *preview().playtest();
            const Rotation aim = playtest.camera().controlRotation();
            const Vec3 way = home - playtest.characterState().feet;
            const double homeward = wrapAngle(degrees(std::atan2(way.y, way.x)) - aim.yaw);
            sweep = {glm::length(way) > 1800 ? homeward / 8 : double(random() % 25) - 12, double(random() % 5) - 2};
            for (const char *control : {"Shift", "Space", "MouseRight", "A"})
                preview().setControl(control, isOneIn(5));
        }
        preview().addMouse(sweep + Vec2(double(random() % 3) - 1, double(random() % 3) - 1));
        preview().advance(1.0 / 60);
    }
    for (const char *control : {"W", "Shift", "Space", "MouseRight", "A"})
        preview().setControl(control, false);
}

void makeShooter(const std::filesystem::path &folder)
{
    if (const std::optional<FileError> error = createProject(folder, "shooter"))
        qFatal("%s", error->text().c_str());
}

std::unique_ptr<MainWindow> openWindow(const std::filesystem::path &folder)
{
    FileError error;
    std::unique_ptr<Document> document = Document::open(folder, error);
    if (!document)
        qFatal("%s", error.text().c_str());
    auto window = std::make_unique<MainWindow>(std::move(document));
    window->resize(1600, 900);
    window->show();
    return window;
}

void finishPainting()
{
    test::Hands::settle();
    QCoreApplication::processEvents();
}

void await(const std::function<bool()> &isDone)
{
    if (!QTest::qWaitFor(isDone, 60'000))
        qFatal("The editor did not get there within a minute");
}

void runEventLoop(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

} // namespace jibarm::bench
