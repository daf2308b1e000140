#pragma once

#include "../Hands.h"
#include "../NewDocument.h"
#include "editor/shell/MainWindow.h"
#include "editor/shell/Preferences.h"
#include "editor/shots/Gizmo.h"
#include "editor/viewport/Viewport.h"
#include "support/Files.h"

#include <QTabBar>
#include <QTreeWidget>

namespace jibarm::test {

/// The editor's real window on a new project, with the Shots panel in front. Time passes only in run().
class ShotBench : public Hands
{
public:
    explicit ShotBench(const std::string &templateName = "empty")
        : Hands(&window), window(newDocument(scratch.path("game"), templateName),
                                 std::make_shared<Preferences>(scratch.path("config").c_str())),
          document(window.document()), game(window.findChild<Viewport *>()->gamePane()),
          free(window.findChild<Viewport *>()->freePane())
    {
        constexpr int patience = 30'000;
        window.preview().clock().setSpeed(0);
        window.resize(1366, 740);
        window.show();
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window, patience) ||
            !QTest::qWaitFor([this] { return window.preview().isLevelSettled(); }, patience))
            qFatal("The window did not become ready");
        trigger("window.resetLayout");
        for (QTabBar *bar : window.findChildren<QTabBar *>()) {
            for (int tab = 0; tab < bar->count(); ++tab) {
                if (bar->isVisible() && bar->tabText(tab) == "Shots")
                    mouse(QTest::MouseClick, bar, bar->tabRect(tab).center());
            }
        }
        run(0.5);
    }

    void trigger(const QString &command) const
    {
        window.findChild<QAction *>(command)->trigger();
        settle();
    }
    void run(double seconds)
    {
        for (int frame = 0; frame < int(seconds * 60); ++frame)
            window.preview().advance(1.0 / 60);
    }
    const Playtest &playtest() { return *window.preview().playtest(); }
    const Camera &camera() { return playtest().camera(); }
    std::string mode() { return camera().assets().modes[camera().rig().stack().top()].id; }
    const LevelLayout &layout() { return camera().rig().zones().layout(); }
    int steps() const { return document.undoStack().index(); }
    QString problems() const
    {
        QStringList messages;
        for (const Diagnostic &problem : document.compiled().diagnostics)
            messages << QString::fromStdString(problem.message);
        return messages.join("; ");
    }

    static QPoint pixelOf(const ScenePane &pane, const Vec3 &point)
    {
        settle();
        return pane.projection().toPixel(point).value_or(QPointF(-1, -1)).toPoint();
    }
    void dragInWorld(ScenePane &pane, const Vec3 &from, const Vec3 &to) const
    {
        drag(&pane, pixelOf(pane, from), pixelOf(pane, to) - pixelOf(pane, from));
    }
    void clickInWorld(const Vec3 &point) const { mouse(QTest::MouseClick, &free, pixelOf(free, point)); }

    /// Chooses from the Add menu, which works without a popup too, and draws on the floor.
    void draw(const QString &what, const Vec3 &from, const Vec3 &to) const
    {
        trigger("shots." + what);
        dragInWorld(free, from, to);
    }
    Marker marker(const std::string &name) const
    {
        for (const Marker &each : markersOf(document.value({document.find(AssetKind::Project), "/level"}))) {
            if (each.name == name)
                return each;
        }
        qFatal("There is no marker %s", name.c_str());
    }
    /// The handle of a role that is nearest to a place.
    GizmoHandle handle(const std::string &name, GizmoRole role, const Vec3 &place,
                       std::optional<size_t> point = {}) const
    {
        settle();
        std::vector<GizmoHandle> handles = Gizmo(marker(name), point, free.projection()).handles();
        std::erase_if(handles, [&](const GizmoHandle &each) { return each.role != role; });
        if (handles.empty())
            qFatal("%s has no such handle", name.c_str());
        return std::ranges::min(handles, {}, [&](const GizmoHandle &each) { return glm::distance(each.at, place); });
    }
    QTreeWidgetItem *row(const QString &name) const
    {
        return find<QTreeWidget>("shots.list")->findItems(name, Qt::MatchExactly).value(0);
    }
    void clickRow(const QString &name) const
    {
        QTreeWidget *list = row(name)->treeWidget();
        mouse(QTest::MouseClick, list->viewport(), list->visualItemRect(row(name)).topLeft() + QPoint(40, 8));
    }

    Scratch scratch;
    MainWindow window;
    Document &document;
    GamePane &game;
    FreePane &free;
};

} // namespace jibarm::test
