#pragma once

#include "editor/curves/CurveCanvas.h"

#include <QMenu>

namespace jibarm {

/// The curve editor's commands with their shortcuts and menus. Each is an action of the canvas, named "curves.*".
class CurveActions : public QObject
{
    Q_OBJECT

public:
    CurveActions(CurveModel &model, CurveCanvas &canvas);

    /// Its title names the style of the selected keys.
    QMenu *tangentMenu() const { return m_tangentMenu; }
    QMenu *extrapolationMenu() const { return m_extrapolationMenu; }
    QAction *frameAction() const { return m_frame; }

signals:
    void valueEntryRequested();

private:
    enum class Needs { Curve, Selection };
    using Predicate = std::function<bool()>;

    QAction *add(QMenu *menu, const QString &name, const QString &text, const QList<QKeySequence> &shortcuts,
                 Needs needs, const std::function<void()> &run);
    void checkWhen(QAction *action, const Predicate &checked);
    bool allSelectedKeys(const std::function<bool(const CurveKey &)> &test) const;
    void addKeyActions();
    void addTangentActions();
    void addExtrapolationActions(const QString &name, const QString &title, Extrapolation Curve::*end);
    void refresh();

    CurveModel &m_model;
    CurveCanvas &m_canvas;
    QMenu *m_menu;
    QMenu *m_tangentMenu;
    QMenu *m_extrapolationMenu;
    QAction *m_frame = nullptr;
    std::vector<std::pair<QAction *, Needs>> m_needs;
    std::vector<std::pair<QAction *, Predicate>> m_checks;
    QList<QAction *> m_styles;
};

} // namespace jibarm
