#pragma once

#include "analysis/PreviewCharacter.h"
#include "analysis/Script.h"

namespace jibarm {

/// A level to play in, with its settings. With no level the character walks on a plane and the camera meets nothing.
struct Scenery
{
    std::shared_ptr<const Level> level;
    Vec3 colorScale{1, 1, 1};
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
    void addMouse(const Vec2 &counts) { m_liveMouse += counts; }
    /// Before their dead zones: (forward, right) and (right, up). They stay until they are set again.
    void holdSticks(const Vec2 &move, const Vec2 &look);
    /// Adds a target, numbered from 1, that the take does not have.
    void placeTarget(int target, const ViewTarget &placed);

    /// Plays one frame. With the present time, it shows what has changed without moving anything.
    void advanceTo(double time);
    double time() const { return m_time; }

    Camera &camera() { return m_camera; }
    const Camera &camera() const { return m_camera; }
    const Take &take() const { return m_script->take; }
    const Scenery &scenery() const { return m_scenery; }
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
    void runTo(double time);
    void lookTo(double time);
    void tickCharacter();
    void applyCue(const Cue &cue);
    void updateCamera(JumpSide side);
    void moveTargets(JumpSide side);
    void forceControl(JumpSide side);
    double tickFraction() const;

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
    std::optional<PreviewCharacter> m_character;

    double m_time = 0;
    double m_cameraTime = 0;
    std::int64_t m_ticks = 0;
    int m_falls = 0;
    size_t m_nextCue = 0;
    bool m_hasAssets = false;
    bool m_hasSubject = false;
    bool m_hasLiveRequests = false;
    Vec2 m_liveMouse{};
    Vec2 m_liveMove{};
    Vec2 m_liveLook{};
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
