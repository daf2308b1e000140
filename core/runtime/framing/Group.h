#pragma once

#include "runtime/collision/Probe.h"
#include "runtime/host/Events.h"
#include "runtime/settings/ProjectSettings.h"

namespace jibarm {

class Archive;

/// The things that can be locked on to and framed. Those with a weight are the group's members.
class Group
{
public:
    struct Target
    {
        ObjectId id = 0;
        Vec3 position{};
        double radius = 0;
        double weight = 0; ///< As it was asked for.
        bool removed = false;

        /// Its weight as it is now, and how far it has faded in.
        Vec2 faded() const { return lerp(from, to, glm::smoothstep(0.0, 1.0, progress)); }
        double share() const { return faded().x; }
        double presence() const { return faded().y; }

        Vec2 from{};
        Vec2 to{};
        double progress = 1;
    };

    explicit Group(size_t capacity = 0) : m_targets(capacity) {}

    /// Adds a target with no weight, or moves it. Its id is also the object that does not hide it.
    Status place(ObjectId id, const Vec3 &position, double radius);
    /// It fades out where it last was.
    Status remove(ObjectId id);
    Status setWeight(ObjectId id, double weight);
    /// While a target is locked it is the only member, whatever the weights.
    Status lock(std::optional<ObjectId> id);
    std::optional<ObjectId> locked() const { return m_locked; }
    /// Chooses among the targets that the subject can see, by where they are in the view.
    void pick(LockRequest request, const View &view, double range, Probe &probe);

    /// Null when there is none, or it has been removed.
    Target *find(ObjectId id);
    /// Removed ones stay until they have faded.
    std::span<const Target> targets() const { return {m_targets.begin(), m_targets.size()}; }
    /// Not counting those that are fading out.
    int memberCount() const;
    /// From 0 for an empty group to 1.
    double presence() const;
    double totalShare() const;
    /// None for an empty group.
    std::optional<Vec3> center() const;

    void advance(const TargetingSettings &settings, const Vec3 &subject, double dt, bool settle);
    /// Lets go of a target that the player picked, once it has been out of sight for too long.
    void watchLock(const TargetingSettings &settings, Probe &probe, double dt);
    void keep(Archive &archive);

private:
    double wantedWeight(const Target &target) const;

    BoundedList<Target> m_targets;
    std::optional<ObjectId> m_locked;
    double m_hidden = 0;
    bool m_wasPicked = false; ///< A lock that the game set holds at any distance.
};

} // namespace jibarm
