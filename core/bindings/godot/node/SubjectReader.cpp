#include "bindings/godot/node/SubjectReader.h"

namespace jibarm::godot {

namespace {

constexpr float farthestStep = 5;
constexpr double crouchedBelow = 0.85;

Variant bodyOf(const Variant &node)
{
    if (node.is("PhysicsBody3D"))
        return node;
    // A floor that it has been put under is not its body.
    for (Variant above = node; above; above = above.call("get_parent"_n)) {
        if (above.is("CharacterBody3D") || above.is("RigidBody3D"))
            return above;
    }
    const Variant below = node.call("find_children"_n, "*", "PhysicsBody3D", true, false);
    return below ? below[0] : Variant();
}

} // namespace

SubjectReader::SubjectReader(Handle node) : m_node(node)
{
    const Variant body = Variant(node) ? bodyOf(node) : Variant();
    if (!body)
        return;
    m_body = body.to<Handle>();
    m_kind = body.is("CharacterBody3D") ? Kind::Character
             : body.is("VehicleBody3D") ? Kind::Vehicle
             : body.is("RigidBody3D")   ? Kind::Rigid
                                        : Kind::Moved;
    findShape();
}

void SubjectReader::findShape()
{
    m_shape = {};
    const Variant children = Variant(m_body).call("find_children"_n, "*", "CollisionShape3D", false, false);
    for (int64_t i = children.size(); i-- > 0;) {
        const Variant shape = children[i].call("get_shape"_n);
        const bool isBetter =
            !hasShape() || shape.is("CapsuleShape3D") || !Variant(m_shape).call("get_shape"_n).is("CapsuleShape3D");
        if (shape && isBetter && !children[i].call("is_disabled"_n))
            m_shape = children[i].to<Handle>();
    }
}

std::optional<jibarm_subject> SubjectReader::read(double dt, bool interpolates)
{
    const Variant node = m_node;
    if (!node || !node.call("is_inside_tree"_n)) {
        m_lastPosition.reset();
        return std::nullopt;
    }
    const Variant body = m_body;
    // A character may crouch by swapping its shapes.
    if (const Variant old = m_shape; body && (!old || old.call("is_disabled"_n)))
        findShape();
    const Variant shape = m_shape;
    const Name &getTransform = interpolates ? "get_global_transform_interpolated"_n : "get_global_transform"_n;
    const auto own = node.call(getTransform).to<Transform3D>();
    const Transform3D center = shape ? shape.call(getTransform).to<Transform3D>() : own;

    jibarm_subject subject = initialized(jibarm_subject_init);
    subject.position = toJibarm(center.origin);
    subject.rotation = rotationOf(own);
    subject.object = m_body.id;
    if (shape)
        readSize(shape.call("get_shape"_n), center, subject);

    const Vector3 move = center.origin - m_lastPosition.value_or(center.origin);
    m_lastPosition = center.origin;
    const Kind kind = body ? m_kind : Kind::Plain;
    const Vector3 told = kind == Kind::Character ? body.call("get_velocity"_n).to<Vector3>()
                         : kind >= Kind::Rigid   ? body.call("get_linear_velocity"_n).to<Vector3>()
                                                 : Vector3();
    m_hasJumped = glm::length(move) > farthestStep + glm::length(told) * dt;
    // A body may also be moved by an animation, or by setting its position.
    const bool isMeasured = told == Vector3(0) && !m_hasJumped && dt > 0;
    subject.velocity = toJibarm(isMeasured ? move / float(dt) : told);
    if (kind == Kind::Vehicle && m_node == m_body) {
        // It drives toward +Z.
        const jibarm_quat turn = subject.rotation;
        subject.rotation = {-turn.z, turn.w, turn.x, -turn.y};
    } else if (kind == Kind::Rigid && shape && shape.call("get_shape"_n).is("SphereShape3D")) {
        // A ball faces the way that it rolls.
        if (std::hypot(told.x, told.z) > 0.5F)
            m_heading = std::atan2(-told.x, -told.z);
        subject.rotation = {0, std::sin(m_heading / 2), 0, std::cos(m_heading / 2)};
    } else if (kind == Kind::Character) {
        constexpr int floating = 1;
        subject.up = toJibarm(body.call("get_up_direction"_n).to<Vector3>());
        subject.on_ground =
            body.call("is_on_floor"_n) || isMeasured || body.call("get_motion_mode"_n).to<int>() == floating;
        ridePlatform(body, dt, subject);
    }
    return subject;
}

void SubjectReader::readSize(const Variant &shape, const Transform3D &placement, jibarm_subject &subject)
{
    if (!shape)
        return;
    Vector3 half(shape.get("radius"_n).to<float>());
    if (half.x > 0)
        half.y = std::max(half.x, shape.get("height"_n).to<float>() / 2);
    else if (shape.is("BoxShape3D"))
        half = shape.get("size"_n).to<Vector3>() / 2.0F;
    const glm::mat3 basis = glm::transpose(placement.rows);
    half *= Vector3(glm::length(basis[0]), glm::length(basis[1]), glm::length(basis[2]));
    subject.half_height = half.y;
    subject.radius = std::min({half.x, half.y, half.z});
    m_tallest = std::max(m_tallest, subject.half_height);
    m_isCrouched = subject.half_height < crouchedBelow * m_tallest;
}

/// Godot tells how the floor moves, but not what it is.
void SubjectReader::ridePlatform(const Variant &body, double dt, jibarm_subject &subject)
{
    const glm::dvec3 move = glm::dvec3(body.call("get_platform_velocity"_n).to<Vector3>()) * dt;
    const glm::dvec3 spin = glm::dvec3(body.call("get_platform_angular_velocity"_n).to<Vector3>()) * dt;
    const glm::dvec3 position(subject.position.x, subject.position.y, subject.position.z);
    if (move == glm::dvec3(0) && spin == glm::dvec3(0)) {
        m_platformPosition = position;
        return;
    }
    const double angle = glm::length(spin);
    const glm::dquat turn = angle > 0 ? glm::angleAxis(angle, spin / angle) : glm::dquat(1, 0, 0, 0);
    m_platformPosition = position + turn * (m_platformPosition + move - position);
    m_platformRotation = glm::normalize(turn * m_platformRotation);
    subject.platform = 1;
    subject.platform_position = {m_platformPosition.x, m_platformPosition.y, m_platformPosition.z};
    subject.platform_rotation = {m_platformRotation.x, m_platformRotation.y, m_platformRotation.z,
                                 m_platformRotation.w};
}

} // namespace jibarm::godot
