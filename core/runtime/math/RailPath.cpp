#include "runtime/math/RailPath.h"

#include <array>

namespace jibarm {

namespace {

constexpr int samplesPerSpan = 32;
constexpr double leastGap = 1e-6;

Vec3 directionOr(const Vec3 &vector, const Vec3 &fallback)
{
    return glm::length(vector) > leastGap ? glm::normalize(vector) : fallback;
}

/// Between the middle two of four points.
Vec3 splinePoint(const std::array<Vec3, 4> &p, double t)
{
    std::array<double, 3> gaps{};
    for (size_t i = 0; i < gaps.size(); ++i)
        gaps[i] = std::sqrt(glm::distance(p[i], p[i + 1]));
    const auto tangent = [&](size_t i) {
        return ((p[i] - p[i - 1]) / gaps[i - 1] - (p[i + 1] - p[i - 1]) / (gaps[i - 1] + gaps[i]) +
                (p[i + 1] - p[i]) / gaps[i]) *
               gaps[1];
    };
    return lerp(p[1], p[2], t * t * (3 - 2 * t)) + (tangent(1) * (1 - t) - tangent(2) * t) * (t * (1 - t));
}

std::vector<Vec3> withoutRepeats(std::span<const Vec3> points, bool closed)
{
    std::vector<Vec3> distinct;
    for (const Vec3 &point : points) {
        if (isSane(point) && (distinct.empty() || glm::distance(point, distinct.back()) > leastGap))
            distinct.push_back(point);
    }
    while (closed && distinct.size() > 1 && glm::distance(distinct.front(), distinct.back()) <= leastGap)
        distinct.pop_back();
    return distinct;
}

} // namespace

RailPath::RailPath(std::span<const Vec3> points, bool smooth, bool closed)
{
    std::vector<Vec3> p = withoutRepeats(points, closed);
    if (p.empty())
        return;
    m_samples.push_back({p.front()});
    if (p.size() == 1)
        return;
    m_closed = closed && p.size() > 2;
    const size_t count = p.size();
    p.insert(p.begin(), m_closed ? Vec3(p.back()) : 2.0 * p[0] - p[1]);
    if (m_closed)
        p.insert(p.end(), {Vec3(p[1]), Vec3(p[2])});
    else
        p.push_back(2.0 * p[count] - p[count - 1]);

    for (size_t span = 0; span + 3 < p.size(); ++span) {
        for (int step = 1; step <= samplesPerSpan; ++step) {
            const double t = double(step) / samplesPerSpan;
            const Vec3 position = smooth ? splinePoint({p[span], p[span + 1], p[span + 2], p[span + 3]}, t)
                                         : lerp(p[span + 1], p[span + 2], t);
            m_samples.push_back(
                {.position = position, .distance = length() + glm::distance(position, m_samples.back().position)});
        }
    }
    const size_t last = m_samples.size() - 1;
    for (size_t i = 0; i <= last; ++i) {
        const Vec3 &here = m_samples[i].position;
        const Vec3 in = directionOr(here - m_samples[i > 0 ? i - 1 : m_closed ? last - 1 : 0].position, Vec3(0));
        const Vec3 out = directionOr(m_samples[i < last ? i + 1 : m_closed ? 1 : last].position - here, Vec3(0));
        m_samples[i].direction = directionOr(in + out, Sample().direction);
    }
}

double RailPath::confine(double distance) const
{
    return m_closed ? distance - length() * std::floor(distance / length()) : std::clamp(distance, 0.0, length());
}

double RailPath::between(double from, double to) const
{
    return m_closed ? std::remainder(to - from, length()) : to - from;
}

RailPath::Sample RailPath::at(double distance) const
{
    if (m_samples.size() < 2)
        return m_samples.empty() ? Sample() : m_samples.front();
    distance = confine(distance);
    const auto to = std::partition_point(m_samples.begin() + 1, m_samples.end() - 1,
                                         [&](const Sample &sample) { return sample.distance < distance; });
    const Sample &from = *(to - 1);
    const double t = to->distance > from.distance ? (distance - from.distance) / (to->distance - from.distance) : 0;
    return {lerp(from.position, to->position, t), directionOr(lerp(from.direction, to->direction, t), to->direction),
            distance};
}

size_t RailPath::nearestSample(const Vec3 &point) const
{
    size_t best = 0;
    double least = HUGE_VAL;
    for (size_t i = 0; i < m_samples.size();) {
        const double away = glm::distance(point, m_samples[i].position);
        if (away < least) {
            least = away;
            best = i;
        }
        // No sample within this much rail can be nearer than the best one.
        const double skipTo = m_samples[i].distance + (away - least);
        i = std::partition_point(m_samples.begin() + i + 1, m_samples.end(),
                                 [&](const Sample &sample) { return sample.distance < skipTo; }) -
            m_samples.begin();
    }
    return best;
}

double RailPath::nearest(const Vec3 &point) const
{
    if (m_samples.size() < 2)
        return 0;
    // Projecting onto the nearest chord would stall and leap at each sample, so this finds where the point is abeam.
    const auto ahead = [&](size_t i) { return glm::dot(point - m_samples[i].position, m_samples[i].direction); };
    const size_t last = m_samples.size() - 1;
    size_t from = nearestSample(point);
    const bool forward = ahead(from) >= 0;
    for (size_t steps = 0; steps < last; ++steps) {
        if (from == (forward ? last : 0)) {
            if (!m_closed)
                break;
            from = last - from;
        }
        const size_t to = forward ? from + 1 : from - 1;
        if ((ahead(to) >= 0) != forward)
            return lerp(m_samples[from].distance, m_samples[to].distance, ahead(from) / (ahead(from) - ahead(to)));
        from = to;
    }
    return m_samples[from].distance;
}

} // namespace jibarm
