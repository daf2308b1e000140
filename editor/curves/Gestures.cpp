#include "editor/curves/Gestures.h"

#include <QCoreApplication>

namespace jibarm {

namespace {

constexpr Qt::KeyboardModifier snapKey = Qt::ControlModifier;
constexpr Qt::KeyboardModifier lockKey = Qt::ShiftModifier;
constexpr Qt::KeyboardModifier toggleKey = Qt::ControlModifier;
constexpr Qt::KeyboardModifier extendKey = Qt::ShiftModifier;
constexpr double minTimeScale = 0.01;

struct Text
{
    Q_DECLARE_TR_FUNCTIONS(CurveEditor)
};

/// How far the pointer has taken `point`. An axis along which it has not moved is left exactly alone.
Vec2 shiftOf(const Press &press, const Vec2 &point, const QPointF &pixel, Qt::KeyboardModifiers modifiers)
{
    const QPointF pixels = pixel - press.pixel;
    const bool snap = modifiers.testFlag(snapKey);
    Vec2 shift = press.plot.rounded(point + press.plot.toPoint(pixel) - press.plot.toPoint(press.pixel), snap) - point;
    const bool sideways = std::abs(pixels.x()) > std::abs(pixels.y());
    const bool lock = modifiers.testFlag(lockKey);
    if ((lock && !sideways) || (pixels.x() == 0 && !snap))
        shift.x = 0;
    if ((lock && sideways) || (pixels.y() == 0 && !snap))
        shift.y = 0;
    return shift;
}

/// A drag that is one edit.
Gesture dragEdit(CurveModel &model, const QString &description, const decltype(Gesture::drag) &update)
{
    return {.drag =
                [&model, description, update, begun = std::make_shared<bool>()](auto pixel, auto modifiers) {
                    if (!std::exchange(*begun, true))
                        model.beginEdit(description);
                    update(pixel, modifiers);
                },
            .drop = [&model] { model.finishEdit(); },
            .cancel = [&model] { model.cancelEdit(); }};
}

void transformSelection(CurveModel &model, const KeyTransform &transform)
{
    model.updateEdit(
        [&](Track &track, size_t) { track.selected = transformKeys(track.curve, track.selected, transform); });
}

Gesture moveGesture(const Press &press, const KeyGrip &grip)
{
    CurveModel &model = press.model;
    const auto setSelected = [&model, grip](bool selected, bool keepOthers) {
        model.select([&](size_t track, size_t key) {
            const bool grabbed = track == grip.track && key == grip.key;
            return grabbed ? selected : keepOthers && model.tracks()[track].selected.contains(key);
        });
    };
    const bool wasSelected = model.tracks()[grip.track].selected.contains(grip.key);
    const bool modified = press.modifiers.testAnyFlags(toggleKey | extendKey);
    model.setActive(grip.track);
    setSelected(true, wasSelected || modified);

    const Vec2 start = pointOf(model, grip);
    Gesture gesture = dragEdit(model, Text::tr("Move Keys"), [=](auto pixel, auto modifiers) {
        transformSelection(press.model, {shiftOf(press, start, pixel, modifiers)});
    });
    // Narrowing the selection waits for the release, since the press may be the start of moving it all.
    gesture.click = [=] { setSelected(!(wasSelected && press.modifiers.testFlag(toggleKey)), modified); };
    return gesture;
}

Gesture scaleGesture(const Press &press, const ScaleGrip &grip)
{
    return dragEdit(press.model, Text::tr("Scale Keys"), [=](auto pixel, auto modifiers) {
        const double shift = shiftOf(press, Vec2(grip.edge), pixel, modifiers & snapKey)[grip.axis];
        KeyTransform transform{.pivot = Vec2(grip.oppositeEdge)};
        transform.scale[grip.axis] += shift / (grip.edge - grip.oppositeEdge);
        transform.scale.x = std::max(transform.scale.x, minTimeScale);
        transformSelection(press.model, transform);
    });
}

Gesture handleGesture(const Press &press, const HandleGrip &grip)
{
    const Vec2 key = pointOf(press.model, grip.owner);
    return dragEdit(press.model, Text::tr("Move Tangent"), [=](const QPointF &pixel, Qt::KeyboardModifiers modifiers) {
        Vec2 target = press.plot.toPoint(grip.position + pixel - press.pixel);
        if (modifiers.testFlag(snapKey))
            target = press.plot.rounded(target, true);
        if (modifiers.testFlag(lockKey))
            target.y = key.y;
        press.model.updateEdit([&](Track &track, size_t index) {
            if (index == grip.owner.track)
                moveHandle(track.curve, grip.owner.key, grip.side, target);
        });
    });
}

Gesture boxGesture(const Press &press, std::optional<QRectF> &rubberBand)
{
    const auto before = std::make_shared<const Tracks>(press.model.tracks());
    const auto wasSelected = [before](size_t track, size_t key) { return (*before)[track].selected.contains(key); };
    const bool toggle = press.modifiers.testFlag(toggleKey);
    const bool extend = press.modifiers.testFlag(extendKey);

    Gesture gesture;
    gesture.drag = [=, &rubberBand](const QPointF &pixel, Qt::KeyboardModifiers) {
        const QRectF box = QRectF(press.pixel, pixel).normalized();
        rubberBand = box;
        press.model.select([&](size_t track, size_t key) {
            const bool inside = box.contains(press.plot.toPixel(pointOf(press.model, {track, key})));
            return toggle ? inside != wasSelected(track, key) : inside || (extend && wasSelected(track, key));
        });
    };
    gesture.click = [=] {
        if (extend) {
            addKeyAt(press);
        } else if (!toggle) {
            press.model.select([](size_t, size_t) { return false; });
            press.model.setActive(trackAt(press.model, press.plot, press.pixel).value_or(press.model.active()));
        }
    };
    gesture.cancel = [=] { press.model.select(wasSelected); };
    return gesture;
}

} // namespace

Gesture editGesture(const Press &press, std::optional<QRectF> &rubberBand)
{
    const Grip grip = gripAt(press.model, press.plot, press.pixel);
    if (const auto *key = std::get_if<KeyGrip>(&grip))
        return moveGesture(press, *key);
    if (const auto *handle = std::get_if<HandleGrip>(&grip))
        return handleGesture(press, *handle);
    if (const auto *scale = std::get_if<ScaleGrip>(&grip))
        return scaleGesture(press, *scale);
    return boxGesture(press, rubberBand);
}

Gesture panGesture(const Press &press)
{
    const auto restore = [&plot = press.plot, before = press.plot] { plot = before; };
    return {.drag =
                [=](const QPointF &pixel, Qt::KeyboardModifiers) {
                    restore();
                    press.plot.pan(pixel - press.pixel);
                },
            .cancel = restore};
}

void addKeyAt(const Press &press)
{
    const std::optional<size_t> underPointer = trackAt(press.model, press.plot, press.pixel);
    const size_t target = underPointer.value_or(press.model.active());
    const bool snap = press.modifiers.testFlag(snapKey);
    Vec2 point = press.plot.rounded(press.plot.toPoint(press.pixel), snap);
    if (underPointer && !snap)
        point.y = tidy(press.model.tracks()[target].curve.evaluate(point.x));
    press.model.setActive(target);
    press.model.edit(Text::tr("Add Key"), [&](Track &track, size_t index) {
        track.selected = index == target ? insertKeys(track.curve, {keyFor(track.curve, point)}) : KeyIndices();
    });
}

} // namespace jibarm
