#pragma once

#include "editor/curves/Plot.h"
#include "editor/timeline/ReplaySide.h"

#include <QFontMetrics>

namespace jibarm {

/// A number of each frame that the timeline plots.
struct PlottedMeasure
{
    const char *name; ///< For its command.
    QString title;
    QString unit;
    double (*of)(const FrameSample &);
    bool startsAtZero;
    double leastSpan;
};

const std::vector<PlottedMeasure> &plottedMeasures();

/// One row of the timeline.
struct TimelineLane
{
    enum class Kind { Pops, Partings, Events, Modes, States, Measure };

    Kind kind = Kind::Pops;
    QString title;
    size_t side = 0; ///< Whose modes or states.
    size_t item = 0; ///< The graph's layer, or the measure.
    int top = 0;
    int height = 0;
    double low = 0; ///< A measure's range.
    double high = 0;
};

/// What the timeline shows, and where. The axis gives time its pixels.
struct TimelineLanes
{
    std::vector<ReplaySide> sides;
    std::vector<TimelineLane> lanes;
    Plot axis;

    /// Fills `lanes` and the axis's area, and returns the least height that they need.
    int arrange(const QSize &size, const QFontMetrics &metrics, const std::vector<bool> &shownMeasures);

    const TakeReplay &replay() const { return *sides.back().replay; }
    double xOf(double time) const { return axis.toPixel({time, 0}).x(); }
    double timeAt(double x) const { return axis.toPoint({x, 0}).x; }
    QRectF rectOf(const TimelineLane &lane) const;
    const TimelineLane *laneAt(double y) const;
    /// The time of the pop or the event under this point.
    std::optional<double> markAt(const QPointF &point) const;
    /// What is under this point, in words.
    QString explain(const QPointF &point) const;
};

/// Such as "override aim, owner weapon".
QString describeTakeEvent(const TakeEvent &event);
/// Such as "strafe/stand/run", without the layer.
QString stateTitle(const CameraSet &cameras, int state);

} // namespace jibarm
