#pragma once

#include "editor/curves/AssetCurves.h"
#include "editor/curves/Plot.h"
#include "editor/sequence/OpenSequence.h"

#include <QImage>

class QPainter;
class QPalette;

namespace jibarm {

/// What the pointer can take hold of on the track.
struct TrackPart
{
    enum class Kind { Nothing, Shot, End, Cut, Blend, Cue, Curves };

    Kind kind = Kind::Nothing;
    size_t shot = 0; ///< For a blend, one past the last is the way back to play.
    size_t cue = 0;
};

/// Where the shots, their cues and their curves are on the track. The sequence must be open.
struct TrackLayout
{
    explicit TrackLayout(const OpenSequence &open) : sequence(open) {}

    void arrange(const QSize &size, const QFontMetrics &metrics);
    double xOf(double time) const { return axis.toPixel({time, 0}).x(); }
    double timeAt(double x) const { return axis.toPoint({x, 0}).x; }
    /// The part of a lane between two times.
    QRectF within(const QRectF &lane, double from, double to) const;
    QRectF rectOf(size_t shot) const { return within(shots, sequence.times()[shot], sequence.times()[shot + 1]); }
    double blendOf(size_t shot) const;
    QPointF blendGrip(size_t shot) const;
    /// Those of the shot's mode that run over its time.
    std::vector<AssetCurve> curvesOf(size_t shot) const;
    TrackPart partAt(const QPointF &point) const;

    /// `thumbnails` may be fewer than the shots.
    void paint(QPainter &painter, const QPalette &palette, const std::vector<QImage> &thumbnails) const;

    const OpenSequence &sequence;
    Plot axis;
    QRectF shots;
    QRectF cues;
    QRectF curves;
};

} // namespace jibarm
