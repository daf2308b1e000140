#pragma once

#include "runtime/camera/Startup.h"
#include "runtime/director/Director.h"
#include "runtime/director/NetworkReporter.h"
#include "runtime/fields/Shape.h"
#include "runtime/input/InputMap.h"
#include "runtime/input/MoveBasis.h"
#include "runtime/modes/Rig.h"

#include <memory>

namespace jibarm {

struct CameraOptions
{
    Role role = Role::LocalHuman;
    /// Wait for the controller, the player's record and input to be supplied. Otherwise they are taken as given.
    bool waitsForPlayer = false;

    size_t overrides = 16; ///< One more is Status::Full.
    size_t shakes = 16;    ///< One more drops the weakest.
    size_t fades = 8;      ///< For each state machine; one more merges the oldest two.
    size_t modifiers = 8;  ///< The game's own; one more is Status::Full.
    size_t events = 256;   ///< Between two updates; more are dropped.
    size_t feelerTraces = 64;
    size_t groupTargets = 64; ///< One more is Status::Full.
};

enum class TeleportKind {
    Reset, ///< The view arrives settled.
    Carry, ///< The view keeps its lag and its place behind the subject, as through a portal.
};

/// One player's camera. It reads no clock and no file, an update allocates nothing, and a copy goes on exactly as
/// the original would. Gameplay changes it through apply(), in requests/Apply.h.
class Camera
{
public:
    explicit Camera(const CameraOptions &options = {});

    /// May be called again at any time: what is playing carries over by name, and the view eases over any step.
    void setAssets(std::shared_ptr<const CameraSet> assets, double easeTime = 0);
    const CameraSet &assets() const { return *m_assets; }
    const CameraOptions &options() const { return m_options; }
    /// Borrowed; null is an empty world. See Surroundings for `isGames`.
    void setCollision(const Collision *collision, bool isGames = true);
    const Surroundings &surroundings() const { return m_surroundings; }
    /// Borrowed; with null they do nothing.
    void setOwnModifiers(OwnModifiers *modifiers) { m_ownModifiers = modifiers; }
    /// Explaining costs nothing while it is off.
    void setExplaining(bool explaining) { m_explaining = explaining; }
    bool isExplaining() const { return m_explaining; }

    /// All that it needs to go on, by name. The request Restore takes it.
    Json state() const;

    /// It counts from the next update on, so that the order of a frame's calls does not matter.
    Status setSubject(const Subject &subject);
    /// Moves the subject in one jump. The aim turns with it.
    Status teleport(const Subject &subject, TeleportKind kind);
    /// Measured from the horizon.
    Status setControlRotation(const Rotation &control);
    Status setWorldAim(const Rotation &aim);
    /// Turns the aim by mouse counts, and by a stick that was held for `dt`, and then by `extra`.
    Status look(const Vec2 &mouse, const Vec2 &stick, double dt, const Rotation &extra = {});
    /// The `extra` with which the last look would have turned as far without the game's own modifiers.
    const Rotation &extraTurn() const { return m_extraTurn; }
    /// (forward, right) from the move stick, before its dead zone, the held actions and any other `analog` movement.
    Vec2 move(const Vec2 &stick, const Vec2 &analog = {});
    /// The yaw that the move is relative to. Ask on every step, also with the stick at rest.
    double moveYaw(bool isMoving);
    /// A step that is negative or not finite counts as 0.
    void update(double dt);

    const View &view() const { return m_director.view(); }
    /// Where the player aims, within the blended limits of the modes.
    Rotation controlRotation() const { return m_rig.aim().rotation(); }
    Rotation worldAim() const { return horizon().toWorld(controlRotation()); }
    /// It follows the subject's up direction.
    const Horizon &horizon() const { return m_upright.horizon(); }
    /// The subject should not be drawn: the camera is not ready, or is too close to it.
    bool hidesSubject() const { return !m_startup.isReady() || m_director.tooClose(); }
    double subjectOpacity() const { return m_startup.isReady() ? m_director.fading().subjectOpacity() : 0; }
    /// The level direction in the world that the last Steer gave.
    const Vec3 &steering() const { return m_steering; }
    /// The latest that it was given, also once it is lost.
    const Subject &subject() const { return m_nextSubject; }
    bool hasSubject() const { return m_subject.has_value(); }
    /// With its capsule's size, and with the targets that it rides and protects.
    Subject inFull(Subject subject) const;
    double screenAspect() const { return m_screenAspect; }
    const PlayerOptions &playerOptions() const { return m_playerOptions; }

    const Startup &startup() const { return m_startup; }
    const Rig &rig() const { return m_rig; }
    const Group &group() const { return m_rig.group(); }
    const Director &director() const { return m_director; }
    const InputMap &input() const { return m_input; }
    const std::optional<NetworkReport> &networkReport() const { return m_network.last(); }
    const Explanation &explanation() const { return m_explanation; }

    /// What happened in the last update, and between it and the one before.
    std::span<const Event> events() const { return {m_published.begin(), m_published.size()}; }
    void warn(const Name &message) { m_pending.append({EventType::Warning, 0, message}); }
    /// True the first time that it is asked about these words, so that a mistake made on every frame is told once.
    bool isNews(std::string_view topic, std::string_view detail = {});

private:
    friend struct Applier;

    void load(const Json &state);
    void keep(Archive &archive);
    /// Makes the parts whose size depends on the assets anew.
    void fitAssets();
    double subjectYaw() const;
    void reportLosses(const CameraSet &next);
    void setLevel(int level);
    void followLevelTint();
    /// False when nothing changes.
    bool setAction(int action, bool held);
    /// Before any query, since the level or the assets may have changed.
    void findBlockers();
    void ridePlatform(const Subject &subject);
    Shot playerShot(const Subject &subject, double dt, Explanation *explanation, Cut &cut);
    void nameEvents();

    // CameraSequences.cpp
    /// Says why it cannot, or nothing.
    std::string playSequence(int sequence, LineSide side);
    void findActors(const Subject &subject);
    /// Hands the director the shakes and fades of the cues that have been passed.
    void playCues();

    CameraOptions m_options;
    std::shared_ptr<const CameraSet> m_assets;
    Surroundings m_surroundings;
    OwnModifiers *m_ownModifiers = nullptr;
    Startup m_startup;
    Rig m_rig;
    Director m_director;
    Upright m_upright;
    InputMap m_input;
    MoveBasis m_moveBasis;
    NetworkReporter m_network;

    double m_screenAspect = referenceAspect;
    PlayerOptions m_playerOptions;
    Vec3 m_levelTint{1, 1, 1};
    Vec3 m_steering{};
    Rotation m_extraTurn;
    std::optional<Subject> m_subject; ///< As of the last update; none while it is lost.
    Subject m_nextSubject;
    Name m_ridden;
    Name m_protected;
    std::optional<Platform> m_lastPlatform;
    std::optional<Shot> m_lastShot;

    Events m_pending;
    Events m_published;
    BoundedList<size_t> m_told;
    bool m_explaining = false;
    Explanation m_explanation;
};

} // namespace jibarm
