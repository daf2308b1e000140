#pragma once

#include "runtime/camera/Startup.h"
#include "runtime/director/Director.h"
#include "runtime/director/NetworkReporter.h"
#include "runtime/input/InputMap.h"
#include "runtime/input/MoveBasis.h"
#include "runtime/modes/Rig.h"

#include <memory>

namespace jibarm {

struct CameraOptions
{
    Role role = Role::LocalHuman;
    /// Wait for supply() to announce the controller, the player's record and input. Otherwise they are taken as given.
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
/// the original would. Modes, parameters, shakes and actions are named by their indices in assets().symbols.
class Camera
{
public:
    explicit Camera(const CameraOptions &options = {});

    /// May be called again at any time: what is playing carries over by name.
    void setAssets(std::shared_ptr<const CameraSet> assets);
    const CameraSet &assets() const { return *m_assets; }
    /// Borrowed; null is an empty world.
    void setCollision(const Collision *collision) { m_collision = collision; }
    /// Objects that the camera passes through, up to Probe::maxIgnored.
    Status setIgnoredObjects(std::span<const ObjectId> objects);
    std::span<const ObjectId> ignoredObjects() const { return {m_ignored.begin(), m_ignored.size()}; }
    /// Whose zones, rails and placed cameras count: an index from CameraSet::findLevel(), or -1 for none.
    /// Until this is called it is the project's own level.
    Status setLevel(int level) { return m_rig.setLevel(level, m_pending); }
    Status setScreenAspect(double aspect);
    double screenAspect() const { return m_screenAspect; }
    void supply(Fact fact) { m_startup.supply(fact, m_pending); }
    const Startup &startup() const { return m_startup; }

    Status setSubject(const Subject &subject);
    /// Moves the subject in one jump. The aim turns with it.
    Status teleport(const Subject &subject, TeleportKind kind);
    /// The view stays where it is, and still turns with the aim.
    void loseSubject() { m_subject.reset(); }

    Status setControlRotation(const Rotation &control);
    /// Where the player aims, within the blended limits of the modes.
    Rotation controlRotation() const { return wrapped(m_control + m_blendedLimit); }
    /// Turns the aim by mouse counts, and by a stick that was held for `dt`.
    Status look(const Vec2 &mouse, const Vec2 &stick, double dt);
    /// The yaw that the move stick is relative to. Ask on every step, also with the stick at rest.
    double moveYaw(bool isMoving);
    /// input().controlDown() and controlUp() say which action a key stands for. False when it was already held.
    bool press(int action);
    void release(int action);

    Rig &rig() { return m_rig; }
    const Rig &rig() const { return m_rig; }
    Group &group() { return m_rig.group(); }
    const Group &group() const { return m_rig.group(); }
    Director &director() { return m_director; }
    const Director &director() const { return m_director; }
    InputMap &input() { return m_input; }
    const InputMap &input() const { return m_input; }
    void setStackEnabled(bool enabled) { m_rig.setEnabled(enabled, m_pending); }
    Status lookThrough(int target, const TargetBlend &blend = {})
    {
        return m_director.lookThrough(target, blend, m_pending);
    }
    void loseTarget(int target) { m_director.loseTarget(target, m_pending); }

    /// A step that is negative or not finite counts as 0.
    void update(double dt);
    const View &view() const { return m_director.view(); }
    /// The subject should not be drawn: the camera is not ready, or is too close to it.
    bool hidesSubject() const { return !m_startup.isReady() || m_director.tooClose(); }
    /// What happened in the last update, and between it and the one before.
    std::span<const Event> events() const { return {m_published.begin(), m_published.size()}; }
    const std::optional<NetworkReport> &networkReport() const { return m_network.last(); }

    /// Explaining costs nothing while it is off.
    void setExplaining(bool explaining) { m_explaining = explaining; }
    const Explanation &explanation() const { return m_explanation; }

private:
    void applyEffect(int action, bool pressed);
    void ridePlatform(const Subject &subject);
    Shot playerShot(const Subject &subject, double dt, Explanation *explanation);

    CameraOptions m_options;
    std::shared_ptr<const CameraSet> m_assets;
    Startup m_startup;
    Rig m_rig;
    Director m_director;
    InputMap m_input;
    MoveBasis m_moveBasis;
    NetworkReporter m_network;

    const Collision *m_collision = nullptr;
    BoundedList<ObjectId> m_ignored;
    double m_screenAspect = referenceAspect;
    std::optional<Subject> m_subject;
    std::optional<Platform> m_lastPlatform;
    Rotation m_control;
    /// What blending modes' limits take off the aim. Feeding it back would compound, faster at a higher frame rate.
    Rotation m_blendedLimit;
    double m_lookTime = 0; ///< How far look() has run ahead of the last update.
    bool m_hasAimed = false;
    bool m_controlForced = false;
    std::optional<Shot> m_lastShot;

    Events m_pending;
    Events m_published;
    bool m_explaining = false;
    Explanation m_explanation;
};

} // namespace jibarm
