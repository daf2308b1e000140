#pragma once

#include "bench/harness/Seconds.h"
#include "editor/Hands.h"
#include "editor/shell/MainWindow.h"
#include "editor/viewport/Viewport.h"
#include "support/Files.h"

#include <QDockWidget>

namespace jibarm::bench {

/// The real window on a project in a temporary folder. It remembers nothing, so the user's settings are safe.
class OpenEditor
{
public:
    using ProjectMaker = std::function<void(const std::filesystem::path &)>;

    /// Benchmarks take turns, so a window is on show and playing only while one of these lasts.
    class Turn
    {
    public:
        explicit Turn(OpenEditor &editor);
        ~Turn();

    private:
        OpenEditor &m_editor;
    };

    explicit OpenEditor(const ProjectMaker &makeProject);

    MainWindow &window() const { return *m_window; }
    Document &document() const { return m_window->document(); }
    Preview &preview() const { return m_window->preview(); }
    GamePane &gamePane() const { return find<Viewport>().gamePane(); }
    const std::filesystem::path &folder() const { return m_folder; }
    test::Hands hands() const { return test::Hands(m_window.get()); }

    template <typename Widget>
    Widget &find() const
    {
        return *m_window->findChild<Widget *>();
    }
    template <typename Panel>
    QDockWidget &dockOf() const
    {
        return *qobject_cast<QDockWidget *>(find<Panel>().parentWidget());
    }

    void turnWheel(QWidget &widget, int notches) const;
    /// Walks, sprints, jumps, aims and looks around, at 60 frames a second and as fast as it can.
    void play(double seconds) const;

private:
    test::Scratch m_scratch;
    std::filesystem::path m_folder = m_scratch.path("game");
    std::unique_ptr<MainWindow> m_window;
};

void makeShooter(const std::filesystem::path &folder);
/// Shown, at the size that every benchmark uses.
std::unique_ptr<MainWindow> openWindow(const std::filesystem::path &folder);
/// Lays out and paints whatever is waiting to be.
void finishPainting();
/// Runs the event loop until then. It ends the program if that takes a minute.
void await(const std::function<bool()> &isDone);
void runEventLoop(std::chrono::milliseconds time);

} // namespace jibarm::bench
