#pragma once

#include "playtest/Cast.h"
#include "playtest/Controls.h"
#include "playtest/LiveFrame.h"
#include "playtest/PreviewCharacter.h"
#include "runtime/takes/Player.h"
#include "world/model/Model.h"

namespace jibarm {

/// A level to play in, with its settings. With no level the character walks on a plane and the camera meets nothing.
struct Scenery
{
    std::shared_ptr<const Level> level;
    std::string levelId; ///< Whose zones, rails, cameras and props these are; empty is the take's, or the project's.
    bool hasLayout = true;
    bool hasProps = true; ///< Dummies and platforms suit only the level's own mesh.
    /// By BodyKind. They are needed only for the sockets that modes follow.
    std::array<std::shared_ptr<const Model>, 3> models;
};

/// A small game around one camera: a subject, its input and the game's requests, from a take, live, or both.
/// The editor's preview and `jibarm simulate` are both this. A copy goes on exactly as the original would.
class Playtest
{
public:
    /// It is at frame 0 when made. The take must have been compiled with these cameras; an empty one is free play.
    /// With no aspect ratio it has the take's own, or else 16:9.
    Playtest(std::shared_ptr<const CameraSet> cameras, Scenery scenery, Take take = {},
             std::optional<double> screenAspect = {});

    /// One that repeats a linked game's camera from this state on, by mirror() alone.
    static Playtest mirroring(std::shared_ptr<const CameraSet> cameras, const Request &restore, Echo echo);
    /// False when it no longer does what the game's camera did.
    bool mirror(const LiveFrame &frame);
    /// Gives a copy of a mirror a level to be drawn in, and counts its time from `origin`.
    void showMirror(Scenery scenery, double origin);

    /// Goes on with edited assets. The take must be given again, compiled with them.
    void setCameras(std::shared_ptr<const CameraSet> cameras, Take take = {});
    /// Goes on in another level, with the preview character's feet at this point.
    void setScenery(Scenery scenery, const Vec3 &feet, double yaw);

    void setModels(const decltype(Scenery::models) &models);

    /// Live requests. They take effect from the present time on, and show after the next advanceTo().
    /// Returns why the first that failed did, or nothing.
    std::string fire(const Requests &requests);
    /// An Aspect, Force, Unforce or level that holds whatever state or aspect ratio the take gives the camera.
    void insist(const Request &request);
    void addMouse(const Vec2 &counts) { m_controls.addMouse(counts); }
    /// Before their dead zones: (forward, right) and (right, up).
    void holdSticks(const Vec2 &move, const Vec2 &look);

    /// Plays one frame. With the present time, it shows what has changed without moving anything.
    void advanceTo(double time);
    double time() const { return m_time; }
    /// The take's time is up, and a recording's every frame has been played.
    bool hasEnded() const;

    Camera &camera();
    const Camera &camera() const { return m_camera; }
    const Take &take() const { return m_script->take; }
    const Scenery &scenery() const { return m_scenery; }
    /// What the camera meets: the level and its props.
    const Collision &collision() const { return m_echo ? static_cast<const Collision &>(*m_echo) : m_cast.world(); }
    /// Dummies, platforms and moving objects, where they are now.
    std::span<const Prop> props() const { return m_cast.world().props; }
    /// The name of one of the group's targets.
    std::string memberName(ObjectId member) const { return m_cast.memberName(member); }
    /// The level's objects that the camera has been told to pass through.
    std::span<const ObjectId> ignoredObjects() const { return m_ignored; }
    /// How far the player's own input, or the take's control track, turned the aim in the last frame.
    Rotation looked() const { return m_looked; }
    /// How often the game has made the view jump on purpose.
    int jumps() const { return m_jumps; }
    /// All of the last frame's, however often it was split.
    const std::vector<Event> &events() const { return m_events; }
    Subject subject(JumpSide side = JumpSide::After) const;
    /// For drawing. Along a position track it is made up from the subject.
    CharacterState characterState() const;
    /// How it stands now. It depends only on the take and the time.
    FigurePose figure() const;
    /// That of a dummy among props().
    FigurePose figureOf(const Prop &dummy) const;
    BodyKind body() const { return take().body.value_or(m_cameras->project.character.body); }
    /// Null when a position track or a recording gives the subject.
    const PreviewCharacter *character() const { return m_character ? &*m_character : nullptr; }
    bool isAiming() const;
    /// How often the preview character has fallen out of the level.
    int falls() const { return m_falls; }

private:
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
    /// From the character or the take's tracks.
    Subject ownSubject(JumpSide side) const;
    void takeOverSubject();
    void makeCharacter(const Vec3 &feet, double yaw);

    // PlaytestFigure.cpp
    void followMotion(const CharacterState &state, double time);
    void placeSockets(JumpSide side);

    void setUpLevel();
    std::string ask(const Request &request);
    /// True for a request that is about this game's own subject, and so not for the camera.
    bool obey(const Request &request);
    /// Finds someone for each role that a request is about, as a game would have.
    void castFor(const Request &request);
    void stepFrame(double dt);

    std::shared_ptr<const CameraSet> m_cameras;
    Scenery m_scenery;
    std::shared_ptr<const Script> m_script;
    Camera m_camera;
    Cast m_cast;
    std::optional<Echo> m_echo;
    Controls m_controls;
    Player m_player;
    std::optional<PreviewCharacter> m_character;
    Motion m_motion;

    double m_time = 0;
    double m_cameraTime = 0;
    std::int64_t m_ticks = 0;
    int m_falls = 0;
    size_t m_nextCue = 0;
    bool m_hasAssets = false;
    bool m_hasSubject = false;
    bool m_isSubjectGiven = false; ///< By requests, as in a game.
    bool m_hasLiveRequests = false;
    bool m_isGrounded = true; ///< Along a position track.
    Rotation m_looked;
    int m_jumps = 0;
    double m_fovOffset = 0;
    /// How the subject of a saved state differs from the character, which begins at rest. It fades out.
    struct Handover
    {
        Vec3 position{};
        Vec3 velocity{};
        double halfHeight = 0;
        Rotation attitude; ///< As it was saved.
    };
    std::optional<Handover> m_handover;

    Requests m_insisted;
    std::vector<ObjectId> m_ignored;
    std::vector<Event> m_events;
};

} // namespace jibarm
