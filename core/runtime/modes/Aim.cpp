#include "runtime/modes/Aim.h"

#include "runtime/state/Archive.h"

namespace jibarm {

YawArc arcOf(const LookSettings &look, double subjectYaw)
{
    const YawArc arc{look.yawMin, look.yawMax};
    const bool turns = arc.isLimited() && look.yawFrame == YawFrame::Subject;
    return turns ? YawArc{arc.low + subjectYaw, arc.high + subjectYaw} : arc;
}

Rotation limitControl(const LookSettings &look, const Rotation &control, double subjectYaw, const Rotation &turn)
{
    const YawArc arc = arcOf(look, subjectYaw);
    const double pitch = limitAngle(control.pitch, look.pitchMin, look.pitchMax);
    double yaw = control.yaw + turn.yaw;
    if (arc.isLimited() && turn.yaw != 0)
        yaw = arc.middle() + std::clamp(wrapAngle(control.yaw - arc.middle()) + turn.yaw, -179.999, 179.999);
    // The limit on roll is for input. A game that turns the aim over itself means it.
    const double roll =
        turn.roll != 0 ? limitAngle(control.roll + turn.roll, -steepestPitch, steepestPitch) : wrapAngle(control.roll);
    return {std::clamp(pitch + turn.pitch, look.pitchMin, look.pitchMax), arc.limit(yaw), roll};
}

void Aim::set(const Rotation &control, bool holdsInWorld)
{
    m_loose = wrapped(control);
    m_blendedLimit = {};
    m_hasStarted = m_isForced = true;
    m_holdsInWorld = holdsInWorld;
}

void Aim::changeHorizon(const Horizon &from, const Horizon &to)
{
    if (m_holdsInWorld && from != to)
        m_loose = to.toLocal(from.toWorld(m_loose));
}

void Aim::startFacing(double yaw)
{
    if (!std::exchange(m_hasStarted, true))
        m_loose.yaw += yaw;
}

void Aim::turn(const Rotation &by, const LookSettings &limits, double subjectYaw)
{
    m_loose = limitControl(limits, m_loose, subjectYaw, by);
}

void Aim::takeBack(std::span<const ModeStack::Layer> layers, const Rotation &blended)
{
    Rotation loosest = layers[0].shot.control;
    for (const ModeStack::Layer &layer : layers.subspan(1)) {
        for (double Rotation::*angle : {&Rotation::pitch, &Rotation::yaw}) {
            const auto cut = [&](const Rotation &limited) {
                return std::abs(wrapAngle(limited.*angle - m_loose.*angle));
            };
            if (cut(layer.shot.control) < cut(loosest))
                loosest.*angle = layer.shot.control.*angle;
        }
    }
    m_loose = loosest;
    m_blendedLimit = wrapped(blended - m_loose);
}

void Aim::endFrame()
{
    m_isForced = m_holdsInWorld = false;
    m_lookTime = 0;
}

void Aim::keep(Archive &archive)
{
    archive.keep("loose", m_loose);
    archive.keep("blendedLimit", m_blendedLimit);
    archive.keep("lookTime", m_lookTime);
    archive.keep("hasStarted", m_hasStarted);
    archive.keep("isForced", m_isForced);
    archive.keep("holdsInWorld", m_holdsInWorld);
}

} // namespace jibarm
