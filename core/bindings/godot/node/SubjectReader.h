#pragma once

#include "bindings/godot/node/Conversions.h"

#include <optional>

namespace jibarm::godot {

/// Describes a node as a capsule, from the physics body that it is, is in or holds.
class SubjectReader
{
public:
    explicit SubjectReader(Handle node = {});

    Handle node() const { return m_node; }
    /// None without one.
    Handle body() const { return m_body; }
    bool hasShape() const { return m_shape != Handle(); }
    /// It moves in physics steps.
    bool isPhysical() const { return m_kind != Kind::Plain; }

    /// None once the node is gone. `interpolates` gives it as it is drawn.
    std::optional<jibarm_subject> read(double dt, bool interpolates);
    /// In the last read, much farther than its speed explains.
    bool hasJumped() const { return m_hasJumped; }
    bool isCrouched() const { return m_isCrouched; }

private:
    enum class Kind { Plain, Moved, Character, Rigid, Vehicle };

    void findShape();
    void readSize(const Variant &shape, const Transform3D &placement, jibarm_subject &subject);
    void ridePlatform(const Variant &body, double dt, jibarm_subject &subject);

    Handle m_node;
    Handle m_body;
    Handle m_shape;
    Kind m_kind = Kind::Plain;
    std::optional<Vector3> m_lastPosition;
    double m_heading = 0; ///< In radians.
    double m_tallest = 0;
    bool m_isCrouched = false;
    bool m_hasJumped = false;
    glm::dvec3 m_platformPosition{};
    glm::dquat m_platformRotation{1, 0, 0, 0};
};

} // namespace jibarm::godot
