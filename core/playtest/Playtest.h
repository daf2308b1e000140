#pragma once

#include "playtest/PreviewCharacter.h"
#include "playtest/Script.h"

namespace jibarm {

/// A level to play in, with its settings. With no level the character walks on a plane and the camera meets nothing.
struct Scenery
{
    std::shared_ptr<const Level> level;
    Vec3 colorScale{1, 1, 1};
    std::string levelId; ///< Whose zones, rails, cameras and props these are; empty is the take's, or the project's.
    bool hasLayout = true;
    bool hasProps = true; ///< Dummies and platforms suit only the level's own mesh.
};

/// A small game around one camera: a subject, its input and the game's requests, from a take, live, or both.
/// The editor's preview and `jibarm simulate` are both this. A copy goes on exactly as the original would.
class Playtest
{
public:
    /// It is at frame 0 when made. The take must have been compiled with these cameras; an empty one is free play.
    Playtest(std::shared_ptr<const CameraSet> cameras, Scenery scenery, Take take = {},
             double screenAspect = referenceAspect);

    /// Goes on with edited assets. The take must be given again, compiled with them.
    void setCameras(std::shared_ptr<const CameraSet> cameras, Take take = {});
    /// Goes on in another level, with the preview character's feet at this point.
    void setScenery(Scenery scenery, const Vec3 &feet, double yaw);

    /// Live input and requests. They take effect from the present time on, and show after the next advanceTo().
    void fire(const TakeEvent &event);
    /// The mouse and the sticks change evenly through the next frame, as a take's tracks do between two keys.
    void addMouse(const Vec2 &counts) { m_liveTo.mouse += counts; }
    /// Before their dead zones: (forward, right) and (right, up). They stay until they are set again.
    void holdSticks(const Vec2 &move, const Vec2 &look);
    /// Adds a target, numbered from 1, that the take does not have.
    void placeTarget(int target, const ViewTarget &placed);

    /// Plays one frame. With the present time, it shows what has changed without moving anything.
    void advanceTo(double time);
    double time() const { return m_time; }

    Camera &camera();
    const Camera &camera() const { return m_camera; }
    const Take &take() const { return m_script->take; }
    const Scenery &scenery() const { return m_scenery; }
    /// What the camera meets: the level and its props.
    const Collision &collision() const { return m_world; }
    /// Dummies and platforms, where they are now.
    std::span<const Prop> props() const { return m_world.props; }
    /// The name of one of the group's targets.
    std::string memberName(ObjectId member) const;
    /// How far the player's own input, or the take's control track, turned the aim in the last frame.
    Rotation looked() const { return m_looked; }
    /// How often the game has made the view jump on purpose.
    int jumps() const { return m_jumps; }
    /// All of the last frame's, however often it was split.
    const std::vector<Event> &events() const { return m_events; }
    Subject subject(JumpSide side = JumpSide::After) const;
    /// For drawing. Along a position track it is made up from the subject.
    CharacterState characterState() const;
    bool isAiming() const;
    /// How often the preview character has fallen out of the level.
    int falls() const { return m_falls; }
    const std::optional<ViewTarget> &target(int target) const { return m_targets.at(target); }

private:
    struct LiveInput
    {
        double t = 0;
        Vec2 mouse{}; ///< Cumulative.
        Vec2 move{};
        Vec2 look{};
    };

    LiveInput liveAt(double time) const;
    void advanceSplitting(double time);
    bool isCueDue(double by) const;
    void runTo(double time);
    void lookTo(double time);
    void tickCharacter();
    void applyCue(const Cue &cue);
    void updateCamera(JumpSide side);
    void stepCamera(JumpSide side);
    void teleportCamera(bool carry);
    void forceControl(JumpSide side);
    double tickFraction() const;

    void chooseLevel();
    const LevelLayout &propLayout() const;
    void setUpProps(const LevelLayout &before);
    void placePlatforms(double time);
    void placeMember(const std::string &name, const Pose &pose, double radius, double halfHeight);
    void moveTargets(JumpSide side);
    void fireTargeting(const TakeEvent &event);

    void fireModeRequests(const TakeEvent &event);
    void fireEffects(const TakeEvent &event);
    void fireDirection(const TakeEvent &event);
    void fireInput(const TakeEvent &event);
    void fireSubjectChanges(const TakeEvent &event);
    void press(int action);
    OwnerId ownerNamed(const std::string &name);

    std::shared_ptr<const CameraSet> m_cameras;
    Scenery m_scenery;
    std::shared_ptr<const Script> m_script;
    Camera m_camera;
    PropCollision m_world;
    int m_level = -1;
    std::optional<PreviewCharacter> m_character;

    double m_time = 0;
    double m_cameraTime = 0;
    std::int64_t m_ticks = 0;
    int m_falls = 0;
    size_t m_nextCue = 0;
    bool m_hasAssets = false;
    bool m_hasSubject = false;
    bool m_hasLiveRequests = false;
    bool m_isGrounded = true; ///< Along a position track.
    LiveInput m_liveFrom;
    LiveInput m_liveTo;
    Rotation m_looked;
    int m_jumps = 0;
    Vec2 m_takeMouse{};
    double m_fovOffset = 0;

    std::array<std::optional<ViewTarget>, maxTargets + 1> m_targets;
    std::array<bool, maxTargets + 1> m_lost{};
    int m_interface = playerTarget;
    int m_platform = playerTarget;
    int m_protected = playerTarget;
    std::vector<std::string> m_owners;
    std::vector<Event> m_events;
};

} // namespace jibarm
