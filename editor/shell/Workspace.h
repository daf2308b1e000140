#pragma once

#include "editor/shell/MainWindow.h"

namespace jibarm {

/// Shows one window at a time: the welcome page, or a project.
class Workspace : public QObject
{
    Q_OBJECT

public:
    /// Without a document it starts on the welcome page.
    Workspace(std::shared_ptr<Preferences> preferences, std::unique_ptr<Document> document);

    /// Switches Link on for the open project, and for each that is opened later. Says why it cannot.
    QString linkOn(quint16 port);

    QWidget *window() const { return m_window.get(); }

private:
    void show(std::unique_ptr<Document> document);
    template <typename Window>
    void adopt(Window *window);
    void create(const QString &templateName);
    void open(QString path);
    QString startFolder() const;

    std::shared_ptr<Preferences> m_preferences;
    std::unique_ptr<QWidget> m_window;
    std::optional<quint16> m_linkPort;
};

} // namespace jibarm
