#pragma once

#include "playtest/Script.h"
#include "runtime/camera/Camera.h"
#include "world/Movers.h"

namespace jibarm {

/// What moves beside the subject: the level's dummies, platforms and moving objects, and the take's targets.
class Cast
{
public:
    /// A weight that the take or the player has changed stays, unless the new layout changes that weight.
    void setUp(Camera &camera, std::shared_ptr<const LevelLayout> layout, std::shared_ptr<const Script> script,
               const std::shared_ptr<const Level> &level, double time);
    /// Tells the camera where they all are.
    void move(Camera &camera, double time, JumpSide side);
    /// One of the take's targets, by its place there.
    void moveTarget(Camera &camera, size_t target, double time, JumpSide side, bool jumps);
    /// Plays the tick that ends at this time. The level's objects react to the subject.
    void tick(const Pusher &subject, double gravity, double time);
    bool hasMovers() const { return !m_movers.isEmpty(); }
    void placePlatforms(double time);
    /// The take's target with this name stays away from now on.
    void lose(const Name &name) { m_lost.push_back(name); }

    /// Makes the dummy of this name a target too, so that it can play a role.
    void audition(Camera &camera, const Name &name, double time);
    /// Puts a dummy with the role's name where the role says, from someone with these feet.
    void standIn(const Entry<RoleSettings> &role, const Pose &feet);
    /// Sends away the stand-ins, but for those that the game has given a role.
    void dismiss(Camera &camera);

    /// The level and its props.
    const PropCollision &world() const { return m_world; }
    /// The level's dummy of this name, unless the take moves it.
    const Dummy *patrolling(const std::string &name) const;
    /// The name of one of the group's targets.
    std::string memberName(ObjectId member) const;

private:
    struct StandIn
    {
        Ref key;
        Dummy dummy;
        bool hasFigure = true;
    };

    void placeActor(Camera &camera, const std::string &name, const Dummy &dummy, double time);
    void placeMember(Camera &camera, const std::string &name, const Pose &pose, double radius, double halfHeight);

    std::shared_ptr<const LevelLayout> m_layout;
    std::shared_ptr<const Script> m_script;
    PropCollision m_world;
    std::vector<std::shared_ptr<const Level>> m_platformShapes;
    Movers m_movers;
    double m_tickEnd = 0;
    std::vector<Name> m_lost;
    std::vector<Name> m_actors; ///< The level's dummies that are targets too.
    std::vector<StandIn> m_standIns;
};

} // namespace jibarm
