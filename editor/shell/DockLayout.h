#pragma once

#include <QMainWindow>

class QSettings;

namespace jibarm {

/// Arranges a window's docks, and remembers how the user has arranged them.
class DockLayout : public QObject
{
    Q_OBJECT

public:
    explicit DockLayout(QMainWindow &window) : m_window(window) {}

    /// Panels of one area become tabs, except that the first on the left stands alone above the others.
    QDockWidget *add(QWidget *panel, const QString &title, Qt::DockWidgetArea area);
    QList<QDockWidget *> docks() const;
    /// While this bottom tab is in front, the bottom area is tall.
    void giveRoom(QDockWidget *dock);
    /// Brings a tab to the front, or gives the front back to the tab that it was taken from.
    void setInFront(QDockWidget *dock, bool isWanted);
    /// Tabs need no title bar, except to be dragged or closed.
    void setArranging(bool isArranging);

    void reset();
    void restore(const QSettings &settings);
    void save(QSettings &settings);

private:
    QDockWidget *frontTabBeside(QDockWidget *dock) const;
    void updateTitleBars();
    void setTall(QDockWidget *dock, bool isTall);

    QMainWindow &m_window;
    std::vector<std::pair<QDockWidget *, Qt::DockWidgetArea>> m_homes;
    QDockWidget *m_covered = nullptr;
    bool m_isArranging = false;
    bool m_isTall = false;
    int m_otherHeight = 0; ///< The bottom area's usual height while it is tall, and the other way around.
};

} // namespace jibarm
