#pragma once

#include "editor/graph/GraphModel.h"

#include <QPointer>
#include <QTreeWidget>

class QComboBox;

namespace jibarm {

class NameBox;

/// The graph's layers in the order that they apply.
class LayerList : public QTreeWidget
{
    Q_OBJECT

public:
    explicit LayerList(GraphModel &model);

    /// A new widget that holds the list between its buttons and its choice of how the layer combines.
    QWidget *withControls();

protected:
    void mousePressEvent(QMouseEvent *event) override;
    void mouseMoveEvent(QMouseEvent *event) override;
    void mouseReleaseEvent(QMouseEvent *event) override;
    void keyPressEvent(QKeyEvent *event) override;

private:
    void refresh();
    void rename();
    void moveTo(int row);

    enum class Drag { None, Held, Moving };

    GraphModel &m_model;
    QComboBox *m_combine;
    QAction *m_add;
    QAction *m_rename;
    QAction *m_remove;
    QAction *m_up;
    QAction *m_down;
    Drag m_drag = Drag::None;
    QPointer<NameBox> m_nameBox;
};

} // namespace jibarm
