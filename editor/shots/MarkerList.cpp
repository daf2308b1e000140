#include "editor/shots/MarkerList.h"

#include "editor/shots/MarkerEdits.h"
#include "editor/shots/MarkerLook.h"
#include "editor/theme/Theme.h"

#include <QHeaderView>
#include <QPainter>
#include <QScopedValueRollback>

namespace jibarm {

MarkerList::MarkerList(MarkerModel &model) : m_model(model)
{
    setObjectName("shots.list");
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    setEditTriggers(NoEditTriggers);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(&model, &MarkerModel::changed, this, &MarkerList::refill);
    connect(&model.preview(), &Preview::advanced, this, [this] {
        if (m_lit != m_model.activeZones())
            lightActiveZones();
    });
    connect(this, &QTreeWidget::itemChanged, this, &MarkerList::rename);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const Marker *marker = m_isUpdating ? nullptr : markerOf(selectedItems().value(0)))
            m_model.select(marker->kind, marker->name);
    });
    refill();
}

const Marker *MarkerList::markerOf(QTreeWidgetItem *row) const
{
    const auto index = size_t(indexOfTopLevelItem(row));
    return index < m_model.markers().size() ? &m_model.markers()[index] : nullptr;
}

void MarkerList::refill()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    const std::vector<Marker> &markers = m_model.markers();
    while (topLevelItemCount() > int(markers.size()))
        delete topLevelItem(topLevelItemCount() - 1);
    for (int i = 0; i < int(markers.size()); ++i) {
        QTreeWidgetItem *row = i < topLevelItemCount() ? topLevelItem(i) : new QTreeWidgetItem(this);
        row->setFlags(row->flags() | Qt::ItemIsEditable);
        row->setText(0, QString::fromStdString(markers[i].name));
        row->setText(1, QString::fromStdString(markers[i].mode));
        row->setForeground(1, palette().placeholderText());
        row->setFirstColumnSpanned(markers[i].mode.empty());
    }
    const Marker *selected = m_model.selected();
    setCurrentItem(selected ? topLevelItem(int(selected - markers.data())) : nullptr);
    lightActiveZones();
}

void MarkerList::lightActiveZones()
{
    const QScopedValueRollback updating(m_isUpdating, true);
    m_lit = m_model.activeZones();
    for (int i = 0; i < std::min(topLevelItemCount(), int(m_model.markers().size())); ++i) {
        const Marker &marker = m_model.markers()[i];
        const bool isLit = marker.kind == MarkerKind::Zone && std::ranges::count(m_lit, marker.name) > 0;
        const QString tip = isLit ? tr("The character is in this zone") : infoOf(marker.kind).noun;
        QTreeWidgetItem *row = topLevelItem(i);
        if (row->toolTip(0) == tip)
            continue;
        QFont shown = font();
        shown.setBold(isLit);
        row->setToolTip(0, tip);
        row->setFont(0, shown);
        row->setIcon(0, icon(infoOf(marker.kind).noun, isLit ? activeZoneColor.darker(115) : QColor()));
    }
}

void MarkerList::startRenaming()
{
    setFocus();
    editItem(currentItem(), 0);
}

void MarkerList::rename(QTreeWidgetItem *row)
{
    const Marker *marker = m_isUpdating ? nullptr : markerOf(row);
    if (!marker)
        return;
    const auto apply = [this, old = *marker, name = row->text(0).trimmed().toStdString()] {
        const QString why = m_model.find(old.kind, old.name) ? renameMarker(m_model, old, name) : QString();
        refill();
        if (!why.isEmpty())
            emit renameRefused(why);
    };
    // The row's editor must close before the rows change under it.
    QMetaObject::invokeMethod(this, apply, Qt::QueuedConnection);
}

void MarkerList::paintEvent(QPaintEvent *event)
{
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), int(Qt::AlignCenter) | Qt::TextWordWrap,
                     m_model.level().asset == AssetId::None
                         ? tr("Zones and rails belong to a level. Import one first.")
                         : tr("A shot is a camera that takes over in one part of the level. Choose one above, and drag "
                              "across the floor."));
}

} // namespace jibarm
