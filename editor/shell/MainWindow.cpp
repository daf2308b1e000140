#include "editor/shell/MainWindow.h"

#include <QDockWidget>

namespace jibarm {

MainWindow::MainWindow(std::unique_ptr<Document> document) : m_document(std::move(document)), m_preview(*m_document)
{
    resize(1366, 768);
}

MainWindow::~MainWindow()
{
    // The panels refer to the document and the preview, so they must go first.
    delete takeCentralWidget();
    qDeleteAll(findChildren<QDockWidget *>(Qt::FindDirectChildrenOnly));
}

QDockWidget *MainWindow::addPanel(QWidget *panel, const QString &title, Qt::DockWidgetArea area)
{
    auto *dock = new QDockWidget(title, this);
    dock->setObjectName(panel->metaObject()->className());
    dock->setWidget(panel);
    addDockWidget(area, dock);
    return dock;
}

} // namespace jibarm
