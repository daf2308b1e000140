#pragma once

#include "editor/timeline/TimelineLanes.h"

class QPainter;
class QPalette;

namespace jibarm {

/// Of a mode or a state, by its number.
QColor tintOf(int number, const QPalette &palette);
/// These two stand above the axis's area.
void paintRuler(QPainter &painter, const Plot &axis, const QPalette &palette);
void paintTimeMark(QPainter &painter, const Plot &axis, const QPalette &palette, double time);

/// The ruler and the lanes, which change only with the replays and the zoom.
void paintLanes(QPainter &painter, const TimelineLanes &timeline, const QPalette &palette);
/// What moves with time: the playhead and the numbers beside the plots. What lies outside `range` is dimmed.
void paintPlayhead(QPainter &painter, const TimelineLanes &timeline, const QPalette &palette, double time,
                   const std::optional<TakeDeck::Range> &range);

} // namespace jibarm
