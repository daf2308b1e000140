#pragma once

#include "bindings/c/EngineSpace.h"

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

    explicit HostCollision(const EngineSpace &space) : m_space(space) {}

    void setCallbacks(const Callbacks &callbacks) { m_callbacks = callbacks; }
    bool isEmpty() const { return !m_callbacks.sweep; }

    std::optional<Hit> sweep(const Vec3 &from, const Vec3 &to, double radius,
                             const CollisionFilter &filter) const override;
    std::optional<Contact> overlap(const Pyramid &pyramid, const CollisionFilter &filter) const override;

private:
    std::optional<Contact> overlapByRays(const Pyramid &pyramid, const CollisionFilter &filter) const;

    EngineSpace m_space;
    Callbacks m_callbacks;
};

} // namespace jibarm::capi
