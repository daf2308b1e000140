#pragma once

#include "editor/graph/GraphModel.h"

class QPainter;
class QPalette;

namespace jibarm {

class Camera;

/// What the running game is doing in one machine.
struct DiagramActivity
{
    std::map<int, double> weights; ///< Of the states that have any, or are current.
    int edge = -1;                 ///< The transition that is fading, or the value that a selector reads.
    double progress = 1;

    bool operator==(const DiagramActivity &) const = default;
};

/// Nothing while the machine that the model shows is not playing.
DiagramActivity activityOf(const GraphModel &model, const Camera &camera);

/// The color of whatever is playing.
QColor playingColor();

struct DiagramLook
{
    const DiagramSelection &selection;
    const DiagramActivity &activity;
    int ringed = -1; ///< The node whose border is under the pointer, or that an arrow would end on.
    double zoom = 1;
};

/// Paints what lies within `area`, in the diagram's own coordinates.
void paintDiagram(QPainter &painter, const QPalette &palette, const MachineDiagram &diagram, const DiagramLook &look,
                  const QRectF &area);
void paintArrow(QPainter &painter, const QPolygonF &line, const QPen &pen);

} // namespace jibarm
