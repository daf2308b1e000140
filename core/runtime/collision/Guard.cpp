#include "runtime/collision/Guard.h"

namespace jibarm {

namespace {

/// Keeps a view clear after it has been rounded to single precision or to a few decimals.
constexpr double margin = 0.02;
constexpr double shortestNear = 1;
constexpr int maxStrides = 64;
constexpr double precision = 1e-4;

/// The edge between a `good` number and a `bad` one, on its good side.
template <typename Test>
double bisect(double good, double bad, Test isGood)
{
    for (int i = 0; i < 60 && std::abs(bad - good) > precision; ++i) {
        const double middle = (good + bad) / 2;
        (isGood(middle) ? good : bad) = middle;
    }
    return good;
}

class Search
{
public:
    Search(const View &view, const Vec3 &anchor, double screenAspect, Probe &probe)
        : m_view(view), m_anchor(anchor), m_length(glm::distance(anchor, view.position)), m_aspect(screenAspect),
          m_probe(probe)
    {}

    Vec3 eyeAt(double distance) const
    {
        return distance < m_length ? lerp(m_anchor, m_view.position, distance / m_length) : m_view.position;
    }

    bool fits(double distance, double nearDistance) const
    {
        View view = m_view;
        view.position = eyeAt(distance);
        view.nearDistance = nearDistance;
        return !m_probe.overlaps(nearPyramid(view, m_aspect, margin), solids);
    }

    double reach(bool needsSight) const
    {
        const auto hit = needsSight ? m_probe.sweep(m_anchor, m_view.position, 0, solids) : std::nullopt;
        return hit ? std::max(0.0, hit->fraction * m_length - 2 * margin) : m_length;
    }

    /// The greatest distance from the anchor, up to `limit`, at which the pyramid fits.
    std::optional<double> farthestFit(double limit, double nearDistance) const
    {
        if (fits(limit, nearDistance))
            return limit;
        const double stride = std::max(nearDistance / 4, limit / maxStrides);
        for (double bad = limit; bad > 0;) {
            const double next = std::max(0.0, bad - stride);
            if (fits(next, nearDistance))
                return bisect(next, bad, [&](double distance) { return fits(distance, nearDistance); });
            bad = next;
        }
        return std::nullopt;
    }

private:
    View m_view;
    Vec3 m_anchor;
    double m_length;
    double m_aspect;
    Probe &m_probe;
};

} // namespace

bool guardView(View &view, const Vec3 &anchor, bool needsSight, double screenAspect, Probe &probe, bool mayShorten)
{
    const Search search(view, anchor, screenAspect, probe);
    const double reach = search.reach(needsSight);
    if (const std::optional<double> distance = search.farthestFit(reach, view.nearDistance)) {
        view.position = search.eyeAt(*distance);
        return false;
    }

    if (!mayShorten)
        return true;

    // A short near plane from far back plays better than the full one from inside the subject.
    const double least = std::min(shortestNear, view.nearDistance);
    const std::optional<double> distance = search.farthestFit(reach, least);
    view.position = search.eyeAt(distance.value_or(0));
    view.nearDistance =
        distance ? bisect(least, view.nearDistance, [&](double tried) { return search.fits(*distance, tried); })
                 : least;
    return true;
}

} // namespace jibarm
