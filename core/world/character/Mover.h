#pragma once

#include "runtime/settings/CharacterSettings.h"
#include "world/collision/Solids.h"

namespace jibarm {

struct Body
{
    Capsule capsule;
    Vec3 velocity{};
    bool grounded = false;
    double floorHeight = 0; ///< Of the last firm footing. Steps are measured from it.
};

/// Moves a body through a level by sweeping and sliding.
class Mover
{
public:
    Mover(const Solids &solids, const CharacterSettings &settings);

    const Solids &solids() const { return m_solids; }
    const CharacterSettings &settings() const { return m_settings; }

    /// Follows the ground, or falls.
    void move(Body &body, double dt) const;
    /// Follows the velocity in any direction, with no gravity.
    void glide(Body &body, double dt) const;
    /// Frees a body that is slightly inside geometry, and puts it on a floor within a step. False if it does not fit.
    bool settle(Body &body) const;
    /// Puts a body that is no more than a hair above a floor on it. Any other is left to fall.
    void land(Body &body) const;
    void accelerateDownward(Body &body, double dt) const;

    bool isWalkable(const Vec3 &normal) const { return normal.z >= m_leastFloorNormal; }
    /// Whether a surface that is too steep to walk on ends low enough to step onto.
    bool isStep(const Body &body, const Touch &touch) const;

private:
    bool hasTread(const Touch &touch) const;
    std::optional<Touch> travel(Capsule &capsule, const Vec3 &path) const;
    void walk(Body &body, double dt) const;
    void fall(Body &body, double dt) const;
    void advance(Body &body, double dt, bool mayClimb) const;
    bool climb(Body &body, const Touch &touch, const Vec3 &path) const;
    bool drop(Body &body, double distance) const;
    bool snapDown(Body &body, double distance, double sidewaysLimit) const;
    bool canPerchOn(const Body &body, const Touch &touch) const;
    bool pushOut(Capsule &capsule) const;

    Solids m_solids;
    const CharacterSettings &m_settings;
    double m_leastFloorNormal;
    double m_steepestRise; ///< Of a walkable slope, for each unit forward.
};

inline Vec3 horizontal(const Vec3 &v)
{
    return {v.x, v.y, 0};
}

/// The horizontal unit vector, or zero for a vertical one.
inline Vec3 bearingOf(const Vec3 &v)
{
    return glm::length(horizontal(v)) > 1e-9 ? glm::normalize(horizontal(v)) : Vec3(0);
}

} // namespace jibarm
