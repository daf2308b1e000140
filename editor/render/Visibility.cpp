#include "editor/render/Visibility.h"

#include "editor/render/Coverage.h"

#include <queue>

namespace jibarm {

namespace {

/// An occluder that cannot cover this many pixels costs more than it saves.
constexpr double fewestOccluderPixels = 100;
/// OpenGL snaps corners to a fraction of a pixel, and works in floats. Every test leaves room for both.
constexpr double snapPixels = 1.0 / 64;
constexpr double floatError = 4e-7;
/// Well above the bias by which back faces are pushed away.
constexpr double depthMargin = 1.001;

/// Goes through the chunks from near to far. Each is tested against the occluders that are wholly nearer than it,
/// so one bit for each pixel does the work of a depth buffer.
class OcclusionSweep
{
public:
    OcclusionSweep(const Frustum &frustum, QSize size)
        : m_frustum(frustum), m_middle(Vec2(size.width(), size.height()) / 2.0), m_scale(m_middle / frustum.halfExtent),
          m_coverage(size)
    {}

    double nearestDepthOf(const Chunk &chunk) const
    {
        const Vec3 &forward = m_frustum.axes.forward;
        return glm::dot((chunk.low + chunk.high) / 2.0 - m_frustum.eye, forward) -
               glm::dot((chunk.high - chunk.low) / 2.0, glm::abs(forward)) - roundingOf(chunk);
    }

    /// Chunks must come in the order of their nearest depth.
    bool maySee(const Chunk &chunk, double depth)
    {
        for (; !m_waiting.empty() && m_waiting.top().farthest * depthMargin < depth; m_waiting.pop())
            draw(m_waiting.top());
        if (depth > m_frustum.nearDistance && isCovered(chunk, depth))
            return false;
        const double pixels = pixelsPerCentimeter(std::max(depth, m_frustum.nearDistance));
        const double rounding = roundingOf(chunk);
        for (const Occluder &occluder : chunk.occluders) {
            if (occluder.area * pixels * pixels < fewestOccluderPixels)
                break;
            double farthest = -HUGE_VAL;
            for (const glm::vec3 &corner : occluder.corners)
                farthest = std::max(farthest, glm::dot(Vec3(corner) - m_frustum.eye, m_frustum.axes.forward));
            if (farthest > m_frustum.nearDistance)
                m_waiting.push({farthest + rounding, rounding, &occluder});
        }
        return true;
    }

private:
    struct Waiting
    {
        double farthest;
        double rounding;
        const Occluder *occluder;

        bool operator<(const Waiting &other) const { return farthest > other.farthest; }
    };

    /// How far OpenGL may misplace the chunk's corners, in centimeters.
    double roundingOf(const Chunk &chunk) const
    {
        const Vec3 reach = glm::max(glm::abs(chunk.low), glm::abs(chunk.high)) + glm::abs(m_frustum.eye);
        return floatError * std::max({reach.x, reach.y, reach.z});
    }

    double pixelsPerCentimeter(double depth) const { return m_frustum.perspective ? m_scale.x / depth : m_scale.x; }

    /// From (forward, right, up).
    Vec2 pixelOf(const Vec3 &local) const
    {
        return m_middle * (1.0 - m_frustum.offset) +
               Vec2(local.y, local.z) * m_scale * (m_frustum.perspective ? 1 / local.x : 1);
    }

    double marginAt(double depth, double rounding) const
    {
        // Away from the middle of the picture, an error in depth moves a point sideways too.
        const Vec2 reach = m_frustum.halfExtent * (1.0 + glm::abs(m_frustum.offset));
        const double slant = m_frustum.perspective ? 1 + std::max(reach.x, reach.y) : 1;
        return snapPixels + rounding * slant * pixelsPerCentimeter(depth);
    }

    bool isCovered(const Chunk &chunk, double depth) const
    {
        Vec2 low(HUGE_VAL);
        Vec2 high(-HUGE_VAL);
        for (int corner = 0; corner < 8; ++corner) {
            const Vec3 point((corner & 1 ? chunk.high : chunk.low).x, (corner & 2 ? chunk.high : chunk.low).y,
                             (corner & 4 ? chunk.high : chunk.low).z);
            const Vec2 pixel = pixelOf(m_frustum.axes.toLocal(point - m_frustum.eye));
            low = glm::min(low, pixel);
            high = glm::max(high, pixel);
        }
        const double margin = marginAt(depth, roundingOf(chunk));
        return m_coverage.covers(low - margin, high + margin);
    }

    void draw(const Waiting &waiting)
    {
        std::array<Vec3, 3> local{};
        for (size_t i = 0; i < local.size(); ++i)
            local[i] = m_frustum.axes.toLocal(Vec3(waiting.occluder->corners[i]) - m_frustum.eye);
        const double cut = m_frustum.nearDistance * depthMargin + waiting.rounding;
        std::array<Vec2, 4> pixels{};
        size_t count = 0;
        for (size_t i = 0; i < local.size(); ++i) {
            const Vec3 &from = local[i];
            const Vec3 &to = local[(i + 1) % local.size()];
            if (from.x >= cut)
                pixels[count++] = pixelOf(from);
            if ((from.x >= cut) != (to.x >= cut))
                pixels[count++] = pixelOf(lerp(from, to, (cut - from.x) / (to.x - from.x)));
        }
        const double nearest = std::max(cut, std::min({local[0].x, local[1].x, local[2].x}));
        if (count >= 3)
            m_coverage.cover(std::span(pixels).first(count), marginAt(nearest, waiting.rounding));
    }

    const Frustum &m_frustum;
    Vec2 m_middle;
    Vec2 m_scale;
    Coverage m_coverage;
    std::priority_queue<Waiting> m_waiting;
};

} // namespace

std::vector<bool> visibleChunks(std::span<const Chunk> chunks, const Frustum &frustum, QSize size)
{
    OcclusionSweep sweep(frustum, size);
    std::vector<bool> visible(chunks.size());
    std::vector<std::pair<double, size_t>> byDepth;
    for (size_t i = 0; i < chunks.size(); ++i) {
        const double depth = sweep.nearestDepthOf(chunks[i]);
        // A box that overflows a float has no depth to sort by.
        if (!std::isfinite(depth))
            visible[i] = true;
        else if (frustum.maySee(chunks[i].low, chunks[i].high))
            byDepth.emplace_back(depth, i);
    }
    std::ranges::sort(byDepth);
    for (const auto &[depth, i] : byDepth)
        visible[i] = sweep.maySee(chunks[i], depth);
    return visible;
}

} // namespace jibarm
