#include "editor/curves/Grips.h"

#include <QLineF>

namespace jibarm {

namespace {

constexpr double reachPixels = 8;
constexpr double handlePixels = 42;
constexpr double boxMarginPixels = 12;
constexpr size_t maxKeysWithHandles = 24;

} // namespace

Vec2 pointOf(const CurveModel &model, const KeyGrip &grip)
{
    const CurveKey &key = model.tracks()[grip.track].curve.keys[grip.key];
    return {key.t, key.v};
}

std::vector<HandleGrip> handleGrips(const CurveModel &model, const Plot &plot)
{
    std::vector<HandleGrip> grips;
    if (model.selectedKeys().size() > maxKeysWithHandles)
        return grips;
    for (const size_t index : model.paintOrder()) {
        const Track &track = model.tracks()[index];
        for (const size_t key : track.selected) {
            for (const Side side : {Side::Arrive, Side::Leave}) {
                const std::optional<Vec2> handle = handleOf(track.curve, key, side);
                if (!handle)
                    continue;
                const CurveKey &owner = track.curve.keys[key];
                const bool weighted = (side == Side::Arrive ? owner.arriveWeight : owner.leaveWeight).has_value();
                QLineF arm(plot.toPixel({owner.t, owner.v}), plot.toPixel(*handle));
                if (!weighted)
                    arm.setLength(handlePixels);
                grips.push_back({{index, key}, side, arm.p2(), weighted});
            }
        }
    }
    return grips;
}

QRectF selectionBox(const CurveModel &model, const Plot &plot)
{
    const Extent extent = model.selectedExtent();
    const QRectF tight = QRectF(plot.toPixel(extent.low), plot.toPixel(extent.high)).normalized();
    return tight + (QMarginsF() + boxMarginPixels);
}

std::vector<ScaleGrip> scaleGrips(const CurveModel &model, const Plot &plot)
{
    const Extent extent = model.selectedExtent();
    const QRectF box = selectionBox(model, plot);
    std::vector<ScaleGrip> grips;
    if (extent.size().x > 0) {
        grips.push_back({0, extent.low.x, extent.high.x, {box.left(), box.center().y()}});
        grips.push_back({0, extent.high.x, extent.low.x, {box.right(), box.center().y()}});
    }
    if (extent.size().y > 0) {
        grips.push_back({1, extent.low.y, extent.high.y, {box.center().x(), box.bottom()}});
        grips.push_back({1, extent.high.y, extent.low.y, {box.center().x(), box.top()}});
    }
    return grips;
}

Grip gripAt(const CurveModel &model, const Plot &plot, const QPointF &pixel)
{
    Grip best;
    double nearest = reachPixels;
    // Later offers win ties, as they are painted on top.
    const auto offer = [&](const Grip &grip, const QPointF &position) {
        const double distance = QLineF(pixel, position).length();
        if (distance <= nearest) {
            nearest = distance;
            best = grip;
        }
    };
    for (const ScaleGrip &grip : scaleGrips(model, plot))
        offer(grip, grip.position);
    for (const HandleGrip &grip : handleGrips(model, plot))
        offer(grip, grip.position);
    for (const size_t track : model.paintOrder()) {
        for (size_t key = 0; key < model.tracks()[track].curve.keys.size(); ++key)
            offer(KeyGrip{track, key}, plot.toPixel(pointOf(model, {track, key})));
    }
    return best;
}

std::optional<size_t> trackAt(const CurveModel &model, const Plot &plot, const QPointF &pixel)
{
    std::optional<size_t> best;
    double nearest = reachPixels;
    for (const size_t track : model.paintOrder()) {
        // Looking to both sides makes steep parts as easy to hit as flat ones.
        for (int offset = -int(reachPixels); offset <= int(reachPixels); ++offset) {
            const double t = plot.toPoint(pixel + QPointF(offset, 0)).x;
            const double distance = QLineF(pixel, plot.toPixel({t, model.tracks()[track].curve.evaluate(t)})).length();
            if (distance <= nearest) {
                nearest = distance;
                best = track;
            }
        }
    }
    return best;
}

} // namespace jibarm
