#pragma once

#include "editor/preview/Preview.h"

#include <QMainWindow>

namespace jibarm {

/// The window of one open project. It only puts the panels together.
class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(std::unique_ptr<Document> document);
    ~MainWindow() override;

    Document &document() { return *m_document; }
    Preview &preview() { return m_preview; }

private:
    QDockWidget *addPanel(QWidget *panel, const QString &title, Qt::DockWidgetArea area);

    std::unique_ptr<Document> m_document;
    Preview m_preview;
};

} // namespace jibarm
