#pragma once

#include "editor/shots/MarkerModel.h"

#include <QTreeWidget>

namespace jibarm {

/// A level's markers by name, with each zone's mode, and the zones that the character is in lit up.
class MarkerList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit MarkerList(MarkerModel &model);

    void startRenaming();

signals:
    void renameRefused(const QString &why);

protected:
    void paintEvent(QPaintEvent *event) override;

private:
    void refill();
    void lightActiveZones();
    void rename(QTreeWidgetItem *row);
    const Marker *markerOf(QTreeWidgetItem *row) const;

    MarkerModel &m_model;
    std::vector<std::string> m_lit;
    bool m_isUpdating = false;
};

} // namespace jibarm
