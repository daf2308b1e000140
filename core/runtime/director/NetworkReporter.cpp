#include "runtime/director/NetworkReporter.h"

#include "runtime/math/Time.h"
#include "runtime/state/Archive.h"

namespace jibarm {

namespace {

constexpr double stepsPerDegree = 65536 / 360.0;
constexpr double farthest = 1'048'575;

std::uint32_t packAngle(double angle)
{
    return std::uint32_t(std::int32_t(std::floor(wrapAngle(angle) * stepsPerDegree + 0.5))) & 0xFFFFU;
}

} // namespace

NetworkReport packReport(const View &view)
{
    return {glm::clamp(view.position, -farthest, farthest),
            packAngle(view.rotation.yaw) << 16 | packAngle(view.rotation.pitch)};
}

Rotation unpackRotation(std::uint32_t word)
{
    return wrapped({(word & 0xFFFFU) / stepsPerDegree, (word >> 16) / stepsPerDegree, 0});
}

bool NetworkReporter::update(const View &view, const NetworkSettings &settings, double dt)
{
    const NetworkReport report = packReport(view);
    m_sinceLast += dt;
    if (m_last) {
        // Lag closes in on its goal forever, which is no reason to keep sending.
        constexpr double unseen = 0.01;
        const double moved = glm::distance(report.position, m_last->position);
        const bool considered = hasElapsed(m_sinceLast, settings.interval) || moved > settings.distance;
        const bool differs = moved > unseen || report.rotation != m_last->rotation;
        if (!considered || !(differs || hasElapsed(m_sinceLast, settings.keepAlive)))
            return false;
    }
    m_last = report;
    m_sinceLast = 0;
    return true;
}

void NetworkReport::keep(Archive &archive)
{
    archive.keep("position", position);
    archive.keep("rotation", rotation, 0U, UINT32_MAX);
}

void NetworkReporter::keep(Archive &archive)
{
    archive.keep("last", m_last);
    archive.keep("sinceLast", m_sinceLast);
}

} // namespace jibarm
