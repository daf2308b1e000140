#pragma once

#include "NewDocument.h"
#include "editor/levels/LevelPanel.h"
#include "editor/play/GameplayPanel.h"
#include "editor/play/ParametersPanel.h"
#include "editor/viewport/Viewport.h"
#include "support/Files.h"

#include <QAction>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QTest>

namespace jibarm::test {

inline constexpr int patience = 30'000;

/// A new project with the viewport and its panels in one window. Time passes only in run().
class ViewportBench
{
public:
    explicit ViewportBench(const std::string &templateName = "shooter")
        : document(newDocument(scratch.path("project"), templateName)), preview(*document)
    {
        auto *grid = new QGridLayout(&window);
        viewport = new Viewport(*document, preview);
        viewport->setFixedSize(800, 400);
        grid->addWidget(viewport, 0, 0);
        grid->addWidget(new GameplayPanel(preview), 1, 0);
        grid->addWidget(new LevelPanel(*document, preview), 0, 1);
        grid->addWidget(new ParametersPanel(preview), 1, 1);
        preview.clock().setSpeed(0);
        window.show();
        window.activateWindow();
        isReady = QTest::qWaitForWindowActive(&window, patience) && settle();
        run(0.5);
    }

    bool settle() const
    {
        return QTest::qWaitFor([this] { return preview.isLevelSettled(); }, patience);
    }
    void run(double seconds)
    {
        for (int frame = 0; frame < int(seconds * 60); ++frame)
            preview.advance(1.0 / 60);
    }

    const Playtest &playtest() const { return *preview.playtest(); }
    const Camera &camera() const { return playtest().camera(); }
    Vec3 feet() const { return playtest().characterState().feet; }
    std::string mode() const { return camera().assets().modes[camera().rig().stack().top()].id; }
    FieldRef field(const std::string &id, const std::string &pointer = {}) const
    {
        return {document->find(AssetKind::Mode, id), pointer};
    }
    GamePane &game() const { return viewport->gamePane(); }
    FreePane &free() const { return viewport->freePane(); }

    template <typename T>
    T *find(const QString &name = {}) const
    {
        return window.findChild<T *>(name);
    }
    void trigger(const QString &name) const
    {
        find<QAction>(name)->trigger();
        QCoreApplication::processEvents();
    }
    /// Events go through the window, as a user's do.
    void mouse(QTest::MouseAction what, QWidget &widget, QPointF at, Qt::MouseButton button = Qt::LeftButton,
               Qt::KeyboardModifiers modifiers = {}) const
    {
        QTest::mouseEvent(what, window.windowHandle(), what == QTest::MouseMove ? Qt::NoButton : button, modifiers,
                          widget.mapTo(&window, at.toPoint()));
    }
    void click(QWidget *widget) const { mouse(QTest::MouseClick, *widget, widget->rect().center()); }
    void key(QTest::KeyAction what, Qt::Key key) const { QTest::keyEvent(what, window.windowHandle(), key); }
    void type(const QString &name, const QString &text) const
    {
        auto *box = find<QLineEdit>(name);
        box->setFocus();
        box->selectAll();
        QTest::keyClicks(box, text);
        key(QTest::Click, Qt::Key_Return);
    }
    void choose(const QString &name, const QString &text) const
    {
        auto *box = find<QComboBox>(name);
        box->setCurrentText(text);
        emit box->activated(box->currentIndex());
    }
    void showRequest(const QString &title) const
    {
        auto *list = find<QListWidget>();
        list->setCurrentItem(list->findItems(title, Qt::MatchExactly).first());
        QCoreApplication::processEvents();
    }
    QString notice(const QString &name) const
    {
        const auto *frame = find<QWidget>("viewport." + name);
        return frame->isVisible() ? frame->findChild<QLabel *>()->text() : QString();
    }

    Scratch scratch;
    std::unique_ptr<Document> document;
    Preview preview;
    QWidget window;
    Viewport *viewport;
    bool isReady;
};

} // namespace jibarm::test
