#pragma once

#include "runtime/host/Collision.h"
#include "world/LevelMesh.h"

namespace jibarm::test {

/// A slow judge that looks at every triangle, and shares no geometry code with the product.
class BruteForce
{
public:
    /// Copies the triangles of the objects whose mark `counts`.
    explicit BruteForce(const LevelMesh &mesh, bool (*counts)(ObjectMark) = stopsCamera);

    bool crosses(const Vec3 &from, const Vec3 &to) const;
    bool reachesInto(const Pyramid &pyramid) const;
    /// From the segment to the nearest triangle, or `limit` if none is nearer. A small limit is much quicker.
    double distance(const Vec3 &from, const Vec3 &to, double limit = 1e300) const;

private:
    struct Facet
    {
        std::array<Vec3, 3> corners;
        Vec3 low;
        Vec3 high;

        bool meets(const Vec3 &boxLow, const Vec3 &boxHigh) const;
    };

    std::vector<Facet> m_facets;
};

} // namespace jibarm::test
