#pragma once

#include "editor/curves/NamedCurve.h"

#include <QWidget>

class QMenu;

namespace jibarm {

class CurveCanvas;
class CurveModel;

/// Edits several curves together. It keeps no history: its owner makes one undo step of each edit, which is
/// editStarted(), one curvesEdited() or more, and then editFinished() or editCanceled().
class CurveEditor : public QWidget
{
    Q_OBJECT

public:
    explicit CurveEditor(QWidget *parent = nullptr);
    ~CurveEditor() override;

    /// Curves with the names and ids of those shown keep the selection and framing; others are framed afresh.
    /// During an edit, the same curves with as many keys are taken for its echo and ignored. Any others end it,
    /// with editFinished(). This may be called from the signals below.
    void setCurves(const std::vector<NamedCurve> &curves);
    /// In the order in which they were given.
    std::vector<NamedCurve> curves() const;

    /// Shows the curve with this id, and has it take new keys.
    void activateCurve(const QString &id);

    /// Puts a widget of the owner's above the list of curves.
    void setLegendHeading(QWidget *heading);
    /// Puts a menu of the owner's at the end of the toolbar.
    void addToolMenu(QMenu *menu);
    /// Shown while there are no curves.
    void setEmptyText(const QString &text);
    /// Puts the cursor at the value that the curves' input has now, or hides it.
    void setLiveInput(std::optional<double> input);

    /// The child that takes the mouse and keys. Its actions() are the editor's commands.
    QWidget *canvas() const;
    /// In the canvas's coordinates.
    QPointF positionOf(double t, double v) const;

    QSize sizeHint() const override { return {700, 220}; }

signals:
    void editStarted(const QString &description);
    /// curves() has changed.
    void curvesEdited();
    void editFinished();
    /// The curves are as they were at the start, and curvesEdited() has already said so.
    void editCanceled();
    void liveInputDragged(double input);
    void liveInputReleased();

private:
    std::unique_ptr<CurveModel> m_model;
    CurveCanvas *m_canvas;
};

} // namespace jibarm
