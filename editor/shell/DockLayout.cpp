#include "editor/shell/DockLayout.h"

#include <QDockWidget>
#include <QLabel>
#include <QScreen>
#include <QSettings>
#include <QTabBar>

namespace jibarm {

namespace {

/// Raise this when the set of panels changes, so that an older remembered layout is dropped.
constexpr int layoutVersion = 4;
/// Of the window's height, by WorkKind.
constexpr std::array bottomPercent{29, 52, 38};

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

void DockLayout::assign(QDockWidget *dock, WorkKind work)
{
    m_leads.try_emplace(work, dock);
    connect(
        dock, &QDockWidget::visibilityChanged, dock, [this, dock, work] { followFront(dock, work); },
        Qt::QueuedConnection);
}

void DockLayout::startWork(WorkKind work)
{
    setMaximized(false);
    m_leads.at(work)->show();
    m_leads.at(work)->raise();
}

void DockLayout::followFront(QDockWidget *dock, WorkKind work)
{
    if (work == m_work || !isInFront(dock) || dock->isFloating() ||
        m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
        return;
    // The height that is asked for includes the tabs, and the dock's own does not.
    const QList<QTabBar *> bars = m_window.findChildren<QTabBar *>(Qt::FindDirectChildrenOnly);
    const auto tabs = std::find_if(bars.begin(), bars.end(), [](const QTabBar *bar) { return bar->isVisible(); });
    m_heights[m_work] =
        dock->height() + (tabs == bars.end() || m_window.tabifiedDockWidgets(dock).isEmpty() ? 0 : (*tabs)->height());
    m_work = work;
    m_window.resizeDocks(
        {dock}, {m_heights[work] > 0 ? m_heights[work] : m_window.height() * bottomPercent[size_t(work)] / 100},
        Qt::Vertical);
    emit workChanged(work);
}

void DockLayout::setMaximized(bool isMaximized)
{
    if (isMaximized != m_beforeMaximized.isEmpty())
        return;
    if (isMaximized) {
        m_beforeMaximized = m_window.saveState(layoutVersion);
        for (QDockWidget *dock : docks())
            dock->hide();
    } else {
        m_window.restoreState(std::exchange(m_beforeMaximized, {}), layoutVersion);
    }
    emit maximizedChanged(isMaximized);
}

void DockLayout::reset()
{
    m_window.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    m_window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    m_window.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // There they stay under the pointer when a tab makes the area taller.
    m_window.setTabPosition(Qt::BottomDockWidgetArea, QTabWidget::South);
    setMaximized(false);
    m_heights.clear();
    emit workChanged(m_work = WorkKind::Tune);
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
            m_window.resizeDocks({docks.first()}, {size.height() * bottomPercent.front() / 100}, Qt::Vertical);
        else if (area == Qt::RightDockWidgetArea)
            m_window.resizeDocks({docks.first()}, {std::clamp(size.width() / 5, 340, 400)}, Qt::Horizontal);
        else
            m_window.resizeDocks({docks.first()}, {std::clamp(size.width() / 7, 280, 300)}, Qt::Horizontal);
        if (firstTab > 0)
            m_window.resizeDocks({docks[0], docks[1]}, {size.height() * 11 / 20, size.height() * 7 / 20}, Qt::Vertical);
    }
    updateTitleBars();
}

void DockLayout::restore(const QSettings &settings)
{
    if (!m_window.restoreGeometry(settings.value("window/geometry").toByteArray()))
        m_window.resize(m_window.screen()->availableSize());
    reset();
    if (m_window.restoreState(settings.value("window/docks").toByteArray(), layoutVersion)) {
        m_work = WorkKind(std::clamp(settings.value("window/work").toInt(), 0, int(WorkKind::Review)));
        for (const auto &[work, lead] : m_leads)
            m_heights[work] = settings.value(QString("window/height%1").arg(int(work))).toInt();
        emit workChanged(m_work);
    }
}

void DockLayout::save(QSettings &settings)
{
    settings.setValue("window/geometry", m_window.saveGeometry());
    settings.setValue("window/docks",
                      m_beforeMaximized.isEmpty() ? m_window.saveState(layoutVersion) : m_beforeMaximized);
    settings.setValue("window/work", int(m_work));
    for (const auto &[work, height] : m_heights)
        settings.setValue(QString("window/height%1").arg(int(work)), height);
}

} // namespace jibarm
