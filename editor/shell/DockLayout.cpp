#include "editor/shell/DockLayout.h"

#include <QDockWidget>
#include <QLabel>
#include <QScreen>
#include <QSettings>
#include <QTabBar>

namespace jibarm {

namespace {

/// Raise this when the set of panels changes, so that an older remembered layout is dropped.
constexpr int layoutVersion = 2;

/// A tab that is behind another is parked outside the window.
bool isInFront(const QDockWidget *dock)
{
    return dock->isVisible() && dock->geometry().right() > 0;
}

} // namespace

QDockWidget *DockLayout::add(QWidget *panel, const QString &title, Qt::DockWidgetArea area)
{
    auto *dock = new QDockWidget(title, &m_window);
    dock->setObjectName(panel->metaObject()->className());
    dock->setWidget(panel);
    m_homes.emplace_back(dock, area);
    connect(dock, &QDockWidget::visibilityChanged, this, &DockLayout::updateTitleBars, Qt::QueuedConnection);
    connect(dock, &QDockWidget::dockLocationChanged, this, &DockLayout::updateTitleBars, Qt::QueuedConnection);
    return dock;
}

QList<QDockWidget *> DockLayout::docks() const
{
    QList<QDockWidget *> docks;
    for (const auto &[dock, area] : m_homes)
        docks << dock;
    return docks;
}

void DockLayout::setArranging(bool isArranging)
{
    m_isArranging = isArranging;
    updateTitleBars();
}

void DockLayout::updateTitleBars()
{
    for (QDockWidget *dock : docks()) {
        const QList<QDockWidget *> siblings = m_window.tabifiedDockWidgets(dock);
        const bool isTab = std::any_of(siblings.begin(), siblings.end(), [](QWidget *tab) { return !tab->isHidden(); });
        const QString wanted = m_isArranging || dock->isFloating() ? "" : isTab ? "noTitle" : "dockTitle";
        QWidget *present = dock->titleBarWidget();
        if (wanted == (present ? present->objectName() : ""))
            continue;
        QWidget *bar = nullptr;
        if (!wanted.isEmpty()) {
            bar = isTab ? new QWidget : new QLabel(dock->windowTitle());
            bar->setObjectName(wanted);
        }
        dock->setTitleBarWidget(bar);
        delete present;
    }
}

QDockWidget *DockLayout::frontTabBeside(QDockWidget *dock) const
{
    const QList<QDockWidget *> tabs = m_window.tabifiedDockWidgets(dock);
    const auto front = std::find_if(tabs.begin(), tabs.end(), isInFront);
    return front == tabs.end() ? dock : *front;
}

void DockLayout::setInFront(QDockWidget *dock, bool isWanted)
{
    if (isWanted) {
        m_covered = frontTabBeside(dock);
        dock->show();
        dock->raise();
    } else if (QDockWidget *covered = std::exchange(m_covered, nullptr); covered && isInFront(dock)) {
        covered->raise();
    }
}

void DockLayout::giveRoom(QDockWidget *dock)
{
    const auto follow = [this, dock] { setTall(dock, isInFront(dock)); };
    connect(dock, &QDockWidget::visibilityChanged, dock, follow, Qt::QueuedConnection);
}

void DockLayout::setTall(QDockWidget *dock, bool isTall)
{
    if (isTall == m_isTall || dock->isFloating() || m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
        return;
    m_isTall = isTall;
    QDockWidget *front = frontTabBeside(dock);
    const int height = m_otherHeight > 0 ? m_otherHeight : m_window.height() * (isTall ? 55 : 34) / 100;
    // The height that is asked for includes the tabs, and the dock's own does not.
    const QList<QTabBar *> bars = m_window.findChildren<QTabBar *>(Qt::FindDirectChildrenOnly);
    const auto tabs = std::find_if(bars.begin(), bars.end(), [](const QTabBar *bar) { return bar->isVisible(); });
    m_otherHeight =
        front->height() + (tabs == bars.end() || m_window.tabifiedDockWidgets(front).isEmpty() ? 0 : (*tabs)->height());
    m_window.resizeDocks({front}, {isTall ? std::max(height, m_otherHeight) : height}, Qt::Vertical);
}

void DockLayout::reset()
{
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // There they stay under the pointer when a tab makes the area taller.
    m_window.setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::South);
    m_isTall = false;
    m_otherHeight = 0;
    std::map<Qt::DockWidgetArea, QList<QDockWidget *>> areas;
    for (const auto &[dock, area] : m_homes) {
        dock->setFloating(false);
        m_window.removeDockWidget(dock);
        areas[area] << dock;
    }
    const QSize size = m_window.size();
    for (const auto &[area, docks] : areas) {
        const int firstTab = area == Qt::LeftDockWidgetArea && docks.size() > 1 ? 1 : 0;
        for (int i = 0; i < docks.size(); ++i) {
            m_window.addDockWidget(area, docks[i]);
            if (i > firstTab)
                m_window.tabifyDockWidget(docks[i - 1], docks[i]);
            docks[i]->show();
        }
        docks[firstTab]->raise();
        if (area == Qt::BottomDockWidgetArea)
            m_window.resizeDocks({docks.first()}, {size.height() * 34 / 100}, Qt::Vertical);
        else if (area == Qt::RightDockWidgetArea)
            m_window.resizeDocks({docks.first()}, {std::clamp(size.width() / 4, 340, 430)}, Qt::Horizontal);
        else
            m_window.resizeDocks({docks.first()}, {std::clamp(size.width() / 6, 240, 310)}, Qt::Horizontal);
        if (firstTab > 0)
            m_window.resizeDocks({docks[0], docks[1]}, {size.height() * 2 / 5, size.height() / 2}, Qt::Vertical);
    }
    updateTitleBars();
}

void DockLayout::restore(const QSettings &settings)
{
    if (!m_window.restoreGeometry(settings.value("window/geometry").toByteArray()))
        m_window.resize(m_window.screen()->availableSize());
    reset();
    if (m_window.restoreState(settings.value("window/docks").toByteArray(), layoutVersion)) {
        m_isTall = settings.value("window/isTall").toBool();
        m_otherHeight = settings.value("window/otherHeight").toInt();
    }
}

void DockLayout::save(QSettings &settings)
{
    settings.setValue("window/geometry", m_window.saveGeometry());
    settings.setValue("window/docks", m_window.saveState(layoutVersion));
    settings.setValue("window/isTall", m_isTall);
    settings.setValue("window/otherHeight", m_otherHeight);
}

} // namespace jibarm
