#pragma once

#include "bindings/godot/engine/Variant.h"

#include <jibarm/jibarm.h>

#include <glm/gtc/quaternion.hpp>

#include <vector>

namespace jibarm::godot {

inline Vector3 toGodot(const jibarm_vec3 &vector)
{
    return {vector.x, vector.y, vector.z};
}

inline jibarm_vec3 toJibarm(const Vector3 &vector)
{
    return {vector.x, vector.y, vector.z};
}

inline Transform3D toGodot(const jibarm_vec3 &position, const jibarm_quat &rotation)
{
    const glm::dquat turn(rotation.w, rotation.x, rotation.y, rotation.z);
    return {glm::transpose(glm::mat3_cast(turn)), toGodot(position)};
}

/// Without its scale.
inline jibarm_quat rotationOf(const Transform3D &transform)
{
    const glm::dmat3 basis = glm::transpose(transform.rows);
    const glm::dvec3 back = glm::normalize(basis[2]);
    const glm::dvec3 right = glm::normalize(glm::cross(basis[1], back));
    const glm::dquat turn = glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back));
    return std::isfinite(turn.w) ? jibarm_quat{turn.x, turn.y, turn.z, turn.w} : jibarm_quat{0, 0, 0, 1};
}

inline jibarm_target asTarget(const jibarm_subject &body, bool hasJumped)
{
    return {sizeof(jibarm_target), hasJumped,        body.position, body.rotation, 0,
            body.radius,           body.half_height, body.object,   body.up};
}

template <typename T>
T initialized(jibarm_status (*init)(T *, uint32_t))
{
    T value{};
    init(&value, sizeof value);
    return value;
}

/// Fills `items` from a call that ends in the C API's array, capacity and count.
template <typename Item, typename Call, typename... Arguments>
const std::vector<Item> &readList(std::vector<Item> &items, Call call, Arguments... arguments)
{
    uint32_t count = 0;
    call(arguments..., nullptr, 0, &count);
    items.resize(count);
    if (count > 0)
        call(arguments..., items.data(), count, &count);
    return items;
}

} // namespace jibarm::godot
