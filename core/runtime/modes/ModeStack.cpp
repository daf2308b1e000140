#include "runtime/modes/ModeStack.h"

#include "runtime/framing/ScreenSpace.h"
#include "runtime/math/Time.h"
#include "runtime/modes/ModeState.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

/// How long a straight blend takes to bend, when one that goes around interrupts it.
constexpr double bendTime = 0.25;

void setWeight(ModeStack::Layer &layer, double weight)
{
    layer.weight = weight;
    layer.progress = easeInverse(layer.blend.shape, layer.blend.exponent, weight);
}

double progressAfter(const ModeStack::Layer &layer, double dt)
{
    return rampFraction(layer.progress * layer.blend.time + dt, layer.blend.time);
}

double weightAfter(const ModeStack::Layer &layer, double dt)
{
    return dt > 0 ? ease(layer.blend.shape, layer.blend.exponent, progressAfter(layer, dt)) : layer.weight;
}

} // namespace

bool ModeStack::has(int mode) const
{
    return std::any_of(m_layers.begin(), m_layers.end(), [&](const Layer &layer) { return layer.mode == mode; });
}

double ModeStack::share(size_t layer, double ahead) const
{
    double result = weightAfter(m_layers[layer], ahead);
    for (size_t above = 0; above < layer; ++above)
        result *= 1 - weightAfter(m_layers[above], ahead);
    return result;
}

void ModeStack::push(int mode, const Blend &blend, Events &events)
{
    if (mode == top())
        return;
    if (m_layers.size() <= 1)
        m_around = blend.path == BlendPath::Around;
    Layer layer{.mode = mode};
    double ownShare = 0;
    if (Layer *found = m_layers.find([&](const Layer &candidate) { return candidate.mode == mode; })) {
        const size_t index = found - m_layers.begin();
        ownShare = share(index);
        // Each layer above now divides only what the layers that remain beneath it had.
        double beneath = index + 1 < m_layers.size() ? 1 - found->weight : 0;
        for (size_t above = 0; above < index; ++above)
            beneath *= 1 - m_layers[above].weight;
        for (size_t above = index; above-- > 0;) {
            const double oldShare = share(above);
            beneath += oldShare;
            setWeight(m_layers[above], beneath > 0 ? oldShare / beneath : 1);
        }
        layer = *found;
        m_layers.erase(found);
    } else {
        events.append({EventType::ModeActivated, mode});
    }
    layer.blend = blend;
    setWeight(layer, blend.time > 0 ? ownShare : 1);
    m_layers.insert(m_layers.begin(), layer);
    setWeight(m_layers.back(), 1);
}

void ModeStack::restart(int mode, double start, Events &events)
{
    push(mode, {.time = 0}, events);
    m_layers[0] = {.mode = mode, .blend = {.time = 0}, .start = start};
    dropCovered(events);
}

void ModeStack::advance(double dt, Events &events)
{
    if (m_around > 0 || (!m_layers.empty() && m_layers[0].blend.path == BlendPath::Around))
        m_around = std::min(1.0, m_around + dt / bendTime);
    for (size_t i = 0; i < m_layers.size(); ++i)
        m_layers[i].exposure += share(i, dt / 2) * dt;
    for (Layer &layer : m_layers) {
        layer.age += dt;
        layer.weight = weightAfter(layer, dt);
        layer.progress = progressAfter(layer, dt);
    }
    dropCovered(events);
}

void ModeStack::dropCovered(Events &events)
{
    Layer *opaque = m_layers.find([](const Layer &layer) { return layer.weight >= 1; });
    if (!opaque)
        return;
    for (const Layer *layer = opaque + 1; layer != m_layers.end(); ++layer)
        events.append({EventType::ModeDeactivated, layer->mode});
    m_layers.erase(opaque + 1, m_layers.end());
}

Shot ModeStack::evaluate(const Horizon &horizon, double screenAspect)
{
    if (m_layers.size() == 1) {
        Layer &only = m_layers[0];
        only.exposure = 0;
        only.swing.reset();
        only.unwound = only.shot.view.rotation;
        return only.shot;
    }
    Shot blended = m_layers.back().shot;
    Rotation unwound = blended.view.rotation;
    for (size_t i = m_layers.size(); i-- > 0;) {
        Layer &layer = m_layers[i];
        layer.exposure = 0;
        if (layer.unwound) {
            *layer.unwound = *layer.unwound + wrapped(layer.shot.view.rotation - *layer.unwound);
        } else {
            layer.swing.reset();
            layer.unwound = unwound + firstTurn(blended, layer.shot);
        }
        blended = blendShots(blended, layer.shot, *layer.unwound - unwound, layer.weight);
        unwound = lerp(unwound, *layer.unwound, layer.weight);
    }
    if (m_around > 0)
        blended.view.position =
            lerp(blended.view.position, positionAround(horizon), glm::smoothstep(0.0, 1.0, m_around));
    matchSizes(blended.view, horizon);
    if (std::all_of(m_layers.begin(), m_layers.end(), [](const Layer &layer) { return layer.shot.staged > 0; }))
        holdFraming(blended.view, horizon, screenAspect);
    return blended;
}

/// Blended apart, place and rotation would lose the actors halfway. What is framed crosses the screen in a line
/// instead.
void ModeStack::holdFraming(View &view, const Horizon &horizon, double screenAspect) const
{
    Vec3 way{};
    Vec2 screen{};
    double distance = 0;
    for (size_t i = 0; i < m_layers.size(); ++i) {
        const Shot &shot = m_layers[i].shot;
        const Axes level = horizon.axesOf({shot.view.rotation.pitch, shot.view.rotation.yaw, 0});
        const Vec2 shown = ScreenSpace(shot.view, screenAspect).project(level.toLocal(shot.pivot - shot.view.position));
        if (glm::length(shown) > 2)
            return;
        way += (shot.pivot - view.position) * share(i);
        screen += shown * share(i);
        distance += glm::distance(shot.pivot, shot.view.position) * share(i);
    }
    // An eye that passes right by it would whip around.
    if (const double weight = glm::smoothstep(0.1, 0.4, glm::length(way) / std::max(distance, 1.0)); weight > 0) {
        Rotation showing = ScreenSpace(view, screenAspect).rotationShowing(horizon.axes.toLocal(way), screen);
        showing.roll = view.rotation.roll;
        view.rotation = wrapped(view.rotation + wrapped(showing - view.rotation) * weight);
    }
}

/// A projection cannot blend, but the picture's width at the subject can, so that it is the same when it switches.
void ModeStack::matchSizes(View &view, const Horizon &horizon) const
{
    const auto isAlike = [&](const Layer &layer) { return layer.shot.view.projection == view.projection; };
    if (std::all_of(m_layers.begin(), m_layers.end(), isAlike))
        return;
    const auto depthOf = [&](const Vec3 &pivot, const View &seen) {
        constexpr double nearest = 10;
        return std::max(nearest, glm::dot(pivot - seen.position, horizon.axesOf(seen.rotation).forward));
    };
    Vec3 pivot{};
    double width = 0;
    for (size_t i = 0; i < m_layers.size(); ++i) {
        const Shot &shot = m_layers[i].shot;
        pivot += shot.pivot * share(i);
        width += share(i) * (shot.view.projection == Projection::Orthographic
                                 ? shot.view.orthoWidth
                                 : 2 * depthOf(shot.pivot, shot.view) * std::tan(radians(shot.view.fov) / 2));
    }
    if (view.projection == Projection::Orthographic)
        view.orthoWidth = width;
    else
        view.fov = std::clamp(2 * degrees(std::atan(width / 2 / depthOf(pivot, view))), minFov, maxFov);
}

/// Blends the distance, elevation and bearing from the pivot, where a straight path blends the position.
Vec3 ModeStack::positionAround(const Horizon &horizon)
{
    Vec3 pivot{};
    double distance = 0;
    Rotation bearing;
    double swing = 180;
    for (size_t i = m_layers.size(); i-- > 0;) {
        Layer &layer = m_layers[i];
        const Vec3 arm = horizon.axes.toLocal(layer.shot.view.position - layer.shot.pivot);
        const Rotation heading = headingOf(arm);
        const double before = layer.swing.value_or(swing);
        const bool hasBearing = levelLength(arm) >= 1;
        layer.swing = before + (hasBearing ? wrapAngle(heading.yaw - layer.shot.view.rotation.yaw - before) : 0);
        pivot = lerp(pivot, layer.shot.pivot, layer.weight);
        distance = lerp(distance, glm::length(arm), layer.weight);
        bearing = lerp(bearing, {heading.pitch, layer.unwound->yaw + *layer.swing, 0}, layer.weight);
        swing = lerp(swing, *layer.swing, layer.weight);
    }
    return pivot + horizon.axesOf(bearing).forward * distance;
}

void ModeStack::keep(Archive &archive, std::vector<ModeState> &states)
{
    archive.keep("around", m_around);
    archive.keepEach("layers", m_layers, [&](Archive &item, Layer &layer) {
        item.keepName("mode", NameKind::Mode, layer.mode);
        const auto isSame = [&](const Layer &other) { return other.mode == layer.mode; };
        if (layer.mode < 0 || (item.isLoading() && m_layers.find(isSame)))
            return false;
        item.keep("blend", layer.blend);
        item.keep("progress", layer.progress, 0.0, 1.0);
        item.keep("weight", layer.weight, 0.0, 1.0);
        item.keep("age", layer.age, 0.0, 1e12);
        item.keep("start", layer.start, 0.0, 1e12);
        item.keep("fresh", layer.fresh);
        item.keep("unwound", layer.unwound);
        item.keep("swing", layer.swing);
        item.keep("state", states[layer.mode]);
        return true;
    });
    if (!m_layers.empty() && m_layers.back().weight < 1)
        setWeight(m_layers.back(), 1);
}

} // namespace jibarm
