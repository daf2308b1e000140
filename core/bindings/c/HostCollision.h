#pragma once

#include "bindings/c/EngineSpace.h"

#include <string>

namespace jibarm::capi {

/// The game's callbacks, asked in its own space. Whatever they answer, the camera gets a usable hit or none.
class HostCollision final : public Collision
{
public:
    struct Callbacks
    {
        jibarm_sweep_callback sweep = nullptr;
        jibarm_overlap_callback overlap = nullptr;
        void *user = nullptr;
    };

    /// `space` must outlive it.
    explicit HostCollision(const EngineSpace &space) : m_space(space) { m_hitName.reserve(1024); }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;
    /// It knows only that of the latest hit.
    std::string_view objectName(ObjectId) const override { return m_hitName; }

    Callbacks callbacks;

private:
    Contact contactIn(const jibarm_hit &hit) const;
    std::optional<Contact> overlapByRays(const Pyramid &pyramid, const CollisionFilter &filter) const;

    const EngineSpace &m_space;
    mutable std::string m_hitName;
};

} // namespace jibarm::capi
