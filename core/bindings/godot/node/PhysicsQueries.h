#pragma once

#include "bindings/godot/node/Conversions.h"

#include <functional>
#include <optional>
#include <unordered_map>

namespace jibarm::godot {

/// Answers the runtime from a world's physics. A sphere costs far more than a ray, so it remembers what has been
/// found empty during a frame, and asks nothing about what lies within that.
class PhysicsQueries
{
public:
    using MarkOf = std::function<jibarm_mark(const std::string &name)>;

    explicit PhysicsQueries(MarkOf markOf);

    void lendTo(jibarm_camera *camera);
    /// `own` is the subject's body, which never counts, nor does anything beneath it.
    void beginFrame(const Variant &space, uint32_t mask, Handle own);
    /// Their groups and names may have changed.
    void forgetObjects() { m_objects.clear(); }

private:
    struct Object
    {
        jibarm_object_kind kind = JIBARM_OBJECT_WORLD;
        bool isOwn = false;
        std::string name;
    };

    /// A body that a query met and had to look past. One object, such as a GridMap, may have many.
    struct Passed
    {
        uint64_t object = 0;
        Variant rid;
    };

    struct Parameters
    {
        Variant object;
        std::vector<size_t> excluded; ///< Indices into m_passed.
        bool isStale = true;
    };

    struct Empty
    {
        Vector3 from;
        Vector3 to;
        float radius;
        bool ofCharacters;
    };

    bool sweep(const jibarm_sweep &path, const jibarm_filter &filter, jibarm_hit &hit);
    bool overlap(const jibarm_pyramid &pyramid, const jibarm_filter &filter, jibarm_hit &hit);
    bool castRay(const Vector3 &from, const Vector3 &to, const jibarm_filter &filter, jibarm_hit &hit);
    bool castSphere(const Vector3 &from, const Vector3 &to, float radius, const jibarm_filter &filter, jibarm_hit &hit);
    /// Whether the shape that is in use touches something there.
    bool touches(const Vector3 &position, const jibarm_filter &filter, jibarm_hit &hit);
    bool isBallEmpty(const Vector3 &center, float radius, const jibarm_filter &filter, jibarm_hit &hit);
    bool isKnownEmpty(const Vector3 &from, const Vector3 &to, float radius, const jibarm_filter &filter) const;
    void noteEmpty(const Vector3 &from, const Vector3 &to, float radius, const jibarm_filter &filter);

    void useSphere(float radius);
    void exclude(Parameters &parameters, const jibarm_filter &filter);
    /// Fills in the hit from a query's result, or else notes the body as one to look past.
    bool accept(const Variant &result, const jibarm_filter &filter, jibarm_hit &hit);
    bool counts(uint64_t object, const jibarm_filter &filter);
    const Object &objectFor(uint64_t id);

    MarkOf m_markOf;
    Variant m_space;
    uint32_t m_mask = 0;
    Handle m_own;
    Parameters m_ray;
    Parameters m_shape;
    Variant m_ridKey = "rid";
    Variant m_idKey = "collider_id";
    Variant m_normalKey = "normal";
    Variant m_pointKey = "point";
    Variant m_positionKey = "position";
    std::vector<std::pair<float, Variant>> m_spheres; ///< The latest radii, since resizing a shape is slow.
    float m_radius = 0;
    Vector3 m_motion{};
    std::vector<Passed> m_passed;
    std::vector<Empty> m_empties;
    std::unordered_map<uint64_t, Object> m_objects;
};

} // namespace jibarm::godot
