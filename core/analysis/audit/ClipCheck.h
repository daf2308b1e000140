#pragma once

#include "analysis/audit/BoxTree.h"
#include "playtest/Playtest.h"

namespace jibarm {

/// Why a view is not clear.
struct Clip
{
    enum class Cause {
        NearPlane, ///< The object reaches into the pyramid from the eye to the near rectangle.
        Sight,     ///< It stands between the eye and its anchor.
    };

    Cause cause = Cause::NearPlane;
    ObjectId object = 0;
    Vec3 point{}; ///< On the object.
};

/// Whether a point shows, and no nearer to an edge of the picture than a twentieth of its size.
bool isWellInPicture(const View &view, double screenAspect, const Vec3 &point);

/// Judges whether a view is clear. It shares no hierarchy, triangle test or trigonometry with the guard, so that a
/// fault there cannot hide itself. It never changes, so threads may share it.
class ClipCheck
{
public:
    /// With no level, every view is clear.
    explicit ClipCheck(std::shared_ptr<const Level> level);

    /// The present frame, held to what the guard promises for it: always the pyramid, and sight of the anchor except
    /// during grace and while placed and following shots blend. None when it is clear.
    std::optional<Clip> clipOf(const Playtest &playtest) const;

    /// What does not count: these objects, and camera-only ones in front of the subject.
    struct Passable
    {
        std::span<const ObjectId> ignored;
        std::optional<Pose> subject;
    };

    std::optional<Clip> nearPlaneClip(const View &view, double screenAspect, const Passable &passable) const;
    /// The crossing that is nearest to the anchor.
    std::optional<Clip> sightClip(const Vec3 &anchor, const Vec3 &eye, const Passable &passable) const;

    /// True only when nothing that stops the camera reaches into the box.
    bool isEmpty(const AlignedBox &room) const;

private:
    struct Facet
    {
        std::uint32_t triangle = 0;
        std::uint32_t object = 0;
    };

    std::array<Vec3, 3> cornersOf(const Facet &facet, const Vec3 &origin) const;
    bool counts(const Facet &facet, const Passable &passable, const Vec3 &from, const Vec3 &to) const;

    std::shared_ptr<const Level> m_level;
    std::vector<Facet> m_facets;
    BoxTree m_tree;
};

} // namespace jibarm
