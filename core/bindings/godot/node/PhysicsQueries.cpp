#include "bindings/godot/node/PhysicsQueries.h"

#include <span>

namespace jibarm::godot {

namespace {

constexpr size_t mostPassed = 64;
constexpr size_t mostSpheres = 24;
/// A sweep up to this long is first tried as one ball around all of it.
constexpr float longestInBall = 0.7F;

/// To a few sizes, so that their shapes are reused.
float roundedUp(float radius)
{
    constexpr float step = 0.04F;
    return std::ceil(radius / step) * step;
}

float distanceToSegment(const Vector3 &point, const Vector3 &from, const Vector3 &to)
{
    const Vector3 way = to - from;
    const float along = glm::dot(point - from, way) / std::max(glm::dot(way, way), 1e-12F);
    return glm::distance(point, from + way * std::clamp(along, 0.0F, 1.0F));
}

/// With physics on its own thread a change to a shape waits in a queue, until something is read back.
void finishChange(const Variant &shape)
{
    Variant::singleton("PhysicsServer3D"_n).call("shape_get_type"_n, shape.call("get_rid"_n));
}

} // namespace

PhysicsQueries::PhysicsQueries(MarkOf markOf)
    : m_markOf(std::move(markOf)), m_ray{Variant::create("PhysicsRayQueryParameters3D"_n)},
      m_shape{Variant::create("PhysicsShapeQueryParameters3D"_n)}
{
    m_ray.object.call("set_hit_from_inside"_n, true);
}

void PhysicsQueries::lendTo(jibarm_camera *camera)
{
    jibarm_camera_set_collision(
        camera,
        [](void *self, const jibarm_sweep *path, const jibarm_filter *filter, jibarm_hit *hit) -> jibarm_bool {
            return static_cast<PhysicsQueries *>(self)->sweep(*path, *filter, *hit);
        },
        [](void *self, const jibarm_pyramid *pyramid, const jibarm_filter *filter, jibarm_hit *hit) -> jibarm_bool {
            return static_cast<PhysicsQueries *>(self)->overlap(*pyramid, *filter, *hit);
        },
        this);
}

void PhysicsQueries::beginFrame(const Variant &space, uint32_t mask, Handle own)
{
    m_space = mask != 0 ? space : Variant();
    m_empties.clear();
    if (std::exchange(m_mask, mask) != mask) {
        m_ray.object.call("set_collision_mask"_n, mask);
        m_shape.object.call("set_collision_mask"_n, mask);
    }
    if (std::exchange(m_own, own) != own)
        forgetObjects();
    if (m_objects.empty() || m_passed.size() > mostPassed / 2) {
        m_passed.clear();
        m_ray.isStale = m_shape.isStale = true;
    }
}

bool PhysicsQueries::sweep(const jibarm_sweep &path, const jibarm_filter &filter, jibarm_hit &hit)
{
    const Vector3 from = toGodot(path.from);
    const Vector3 to = toGodot(path.to);
    const auto radius = float(path.radius);
    if (!m_space || isKnownEmpty(from, to, radius, filter))
        return false;
    if (radius == 0)
        return from != to && castRay(from, to, filter, hit);

    const float length = glm::distance(from, to);
    if (length < longestInBall && isBallEmpty((from + to) / 2.0F, roundedUp(radius + length / 2), filter, hit))
        return false;
    // cast_motion passes through the whole of any body that the sphere starts in.
    hit.fraction = 0;
    if (!isBallEmpty(from, radius, filter, hit))
        return true;
    return length > 0 && castSphere(from, to, radius, filter, hit);
}

bool PhysicsQueries::overlap(const jibarm_pyramid &pyramid, const jibarm_filter &filter, jibarm_hit &hit)
{
    const Vector3 apex = toGodot(pyramid.apex);
    float radius = 0;
    for (const jibarm_vec3 &corner : pyramid.base)
        radius = std::max(radius, glm::distance(apex, toGodot(corner)));
    if (!m_space || isKnownEmpty(apex, apex, radius, filter) || isBallEmpty(apex, roundedUp(radius), filter, hit))
        return false;

    // Godot Physics drops a contact with a one-sided face when most of the shape is behind it.
    for (const jibarm_vec3 &corner : pyramid.base) {
        if (castRay(apex, toGodot(corner), filter, hit))
            return true;
    }
    const Variant points = Variant::make(GDEXTENSION_VARIANT_TYPE_PACKED_VECTOR3_ARRAY);
    points.call("append"_n, Vector3());
    for (const jibarm_vec3 &corner : pyramid.base)
        points.call("append"_n, toGodot(corner) - apex);
    const Variant solid = Variant::create("ConvexPolygonShape3D"_n);
    solid.call("set_margin"_n, 0.0);
    solid.call("set_points"_n, points);
    finishChange(solid);
    m_shape.object.call("set_shape"_n, solid);
    m_radius = 0;
    return touches(apex, filter, hit);
}

bool PhysicsQueries::castRay(const Vector3 &from, const Vector3 &to, const jibarm_filter &filter, jibarm_hit &hit)
{
    m_ray.object.call("set_from"_n, from);
    m_ray.object.call("set_to"_n, to);
    while (true) {
        exclude(m_ray, filter);
        const Variant result = m_space.call("intersect_ray"_n, m_ray.object);
        if (!result)
            return false;
        if (accept(result, filter, hit)) {
            hit.fraction = glm::distance(from, result.at(m_positionKey).to<Vector3>()) / glm::distance(from, to);
            return true;
        }
    }
}

bool PhysicsQueries::castSphere(const Vector3 &from, const Vector3 &to, float radius, const jibarm_filter &filter,
                                jibarm_hit &hit)
{
    useSphere(radius);
    while (true) {
        exclude(m_shape, filter);
        m_shape.object.call("set_transform"_n, Transform3D{.origin = from});
        m_shape.object.call("set_motion"_n, m_motion = to - from);
        const Variant fractions = m_space.call("cast_motion"_n, m_shape.object);
        const auto safe = fractions[0].to<float>();
        if (safe >= 1) {
            noteEmpty(from, to, radius, filter);
            return false;
        }
        // It names no object, so ask what the sphere touches a little farther on.
        const size_t passed = m_passed.size();
        const Vector3 inside = from + (to - from) * fractions[1].to<float>() + glm::normalize(to - from) * 0.001F;
        const bool isNamed = touches(inside, filter, hit);
        if (isNamed || m_passed.size() == passed) {
            hit = isNamed ? hit : jibarm_hit{.size = hit.size};
            hit.fraction = std::max(safe, 1e-6F);
            return true;
        }
    }
}

bool PhysicsQueries::touches(const Vector3 &position, const jibarm_filter &filter, jibarm_hit &hit)
{
    m_shape.object.call("set_transform"_n, Transform3D{.origin = position});
    if (m_motion != Vector3(0))
        m_shape.object.call("set_motion"_n, m_motion = {});
    while (true) {
        exclude(m_shape, filter);
        const Variant result = m_space.call("get_rest_info"_n, m_shape.object);
        if (!result)
            return false;
        if (!accept(result, filter, hit))
            continue;
        // At an edge, Jolt gives the normal of one of its faces.
        const Vector3 away = position - result.at(m_pointKey).to<Vector3>();
        if (glm::length(away) > m_radius / 2 && glm::dot(away, toGodot(hit.normal)) > 0 && m_radius > 0)
            hit.normal = toJibarm(glm::normalize(away));
        return true;
    }
}

bool PhysicsQueries::isBallEmpty(const Vector3 &center, float radius, const jibarm_filter &filter, jibarm_hit &hit)
{
    if (isKnownEmpty(center, center, radius, filter))
        return true;
    useSphere(radius);
    if (touches(center, filter, hit))
        return false;
    noteEmpty(center, center, radius, filter);
    return true;
}

bool PhysicsQueries::isKnownEmpty(const Vector3 &from, const Vector3 &to, float radius,
                                  const jibarm_filter &filter) const
{
    return std::any_of(m_empties.begin(), m_empties.end(), [&](const Empty &empty) {
        const float room = empty.radius - radius + 1e-5F;
        return (empty.ofCharacters || !filter.characters) && distanceToSegment(from, empty.from, empty.to) <= room &&
               distanceToSegment(to, empty.from, empty.to) <= room;
    });
}

void PhysicsQueries::noteEmpty(const Vector3 &from, const Vector3 &to, float radius, const jibarm_filter &filter)
{
    const std::span skipped(filter.skipped, filter.skipped_count);
    if (filter.world && std::all_of(skipped.begin(), skipped.end(), [&](uint64_t id) { return id == m_own.id; }))
        m_empties.push_back({from, to, radius, filter.characters != 0});
}

void PhysicsQueries::useSphere(float radius)
{
    if (std::exchange(m_radius, radius) == radius)
        return;
    auto sphere = std::find_if(m_spheres.begin(), m_spheres.end(), [&](const auto &s) { return s.first == radius; });
    if (sphere == m_spheres.end()) {
        if (m_spheres.size() < mostSpheres)
            m_spheres.emplace_back(0, Variant::create("SphereShape3D"_n));
        sphere = m_spheres.end() - 1;
        sphere->first = radius;
        sphere->second.call("set_radius"_n, radius);
        finishChange(sphere->second);
    }
    std::rotate(m_spheres.begin(), sphere, sphere + 1);
    m_shape.object.call("set_shape"_n, m_spheres.front().second);
}

void PhysicsQueries::exclude(Parameters &parameters, const jibarm_filter &filter)
{
    size_t count = 0;
    for (size_t i = 0; i < m_passed.size(); ++i) {
        if (counts(m_passed[i].object, filter))
            continue;
        parameters.excluded.resize(std::max(parameters.excluded.size(), ++count), SIZE_MAX);
        parameters.isStale = std::exchange(parameters.excluded[count - 1], i) != i || parameters.isStale;
    }
    if (!std::exchange(parameters.isStale, false) && count == parameters.excluded.size())
        return;
    parameters.excluded.resize(count);
    const Variant rids = Variant::make(GDEXTENSION_VARIANT_TYPE_ARRAY);
    for (const size_t index : parameters.excluded)
        rids.call("append"_n, m_passed[index].rid);
    parameters.object.call("set_exclude"_n, rids);
}

bool PhysicsQueries::accept(const Variant &result, const jibarm_filter &filter, jibarm_hit &hit)
{
    const auto id = result.at(m_idKey).to<uint64_t>();
    if (!counts(id, filter) && m_passed.size() < mostPassed) {
        m_passed.push_back({id, result.at(m_ridKey)});
        return false;
    }
    const Object &object = objectFor(id);
    hit.object = id;
    hit.kind = object.kind;
    hit.name = object.name.c_str();
    hit.normal = toJibarm(result.at(m_normalKey).to<Vector3>());
    return true;
}

bool PhysicsQueries::counts(uint64_t object, const jibarm_filter &filter)
{
    const Object &known = objectFor(object);
    return !known.isOwn && (known.kind == JIBARM_OBJECT_CHARACTER ? filter.characters : filter.world) &&
           std::count(filter.skipped, filter.skipped + filter.skipped_count, object) == 0;
}

const PhysicsQueries::Object &PhysicsQueries::objectFor(uint64_t id)
{
    const auto [entry, isNew] = m_objects.try_emplace(id);
    Object &object = entry->second;
    const Variant node = isNew ? Variant(Handle{id}) : Variant();
    if (!isNew || !node.is("Node"))
        return object;
    const Variant own = m_own;
    object.isOwn = id == m_own.id || (own && own.call("is_ancestor_of"_n, node));
    // The importer hangs a mesh's body beneath it, with no name of its own.
    const Variant parent = node.call("get_parent"_n);
    const Variant &named = parent.is("MeshInstance3D") ? parent : node;
    object.name = named.call("get_name"_n).to<std::string>();
    const auto isIn = [&](const Name &group) {
        return node.call("is_in_group"_n, group) || named.call("is_in_group"_n, group);
    };
    const jibarm_mark mark = m_markOf(object.name);
    if (isIn("jibarm_ignored"_n) || mark == JIBARM_MARK_IGNORED || mark == JIBARM_MARK_VISUAL_ONLY ||
        mark == JIBARM_MARK_LEFT_OUT)
        object.kind = JIBARM_OBJECT_IGNORED;
    else if (isIn("jibarm_blocker"_n) || mark == JIBARM_MARK_CAMERA_ONLY)
        object.kind = JIBARM_OBJECT_BLOCKER;
    else if (isIn("jibarm_character"_n) || node.is("CharacterBody3D") || node.is("PhysicalBone3D"))
        object.kind = JIBARM_OBJECT_CHARACTER;
    return object;
}

} // namespace jibarm::godot
