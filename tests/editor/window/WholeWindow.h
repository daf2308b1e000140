#pragma once

#include "editor/NewDocument.h"
#include "editor/shell/MainWindow.h"
#include "editor/shell/Preferences.h"
#include "support/Files.h"

#include <QDockWidget>
#include <QTest>

namespace jibarm::test {

/// The main window on a project of its own.
struct WholeWindow
{
    void open(std::unique_ptr<Document> document)
    {
        window = std::make_unique<MainWindow>(std::move(document),
                                              std::make_shared<Preferences>(scratch.path("config").c_str()));
        window->resize(1280, 760);
        window->show();
        window->activateWindow();
    }

    bool isReady() const
    {
        return QTest::qWaitForWindowActive(window.get(), 30'000) &&
               QTest::qWaitFor([this] { return window->preview().isLevelSettled(); }, 30'000);
    }

    QList<QDockWidget *> docks() const { return window->findChildren<QDockWidget *>(); }

    static void front(QDockWidget &dock)
    {
        dock.show();
        dock.raise();
        QCoreApplication::processEvents();
    }

    Scratch scratch;
    std::unique_ptr<MainWindow> window;
};

} // namespace jibarm::test
