#pragma once

#include "bindings/c/EventLog.h"
#include "bindings/c/GameRecorder.h"
#include "bindings/c/HostCollision.h"
#include "bindings/c/SwapEase.h"

#include <map>

namespace jibarm::capi {

/// What a jibarm_camera stands for. It takes requests that have been checked and converted to our space, knows the
/// names that the game has made up, and notes each request in the recording.
class GameCamera
{
public:
    static constexpr const char *noun = "camera";
    static constexpr bool isShared = false;

    GameCamera(std::shared_ptr<const CameraSet> assets, const CameraOptions &options, const EngineSpace &space);
    GameCamera(const GameCamera &) = delete;
    GameCamera &operator=(const GameCamera &) = delete;

    const Camera &camera() const { return m_camera; }
    const Symbols &symbols() const { return m_assets->symbols; }
    const EngineSpace &space() const { return m_space; }
    const EventLog &events() const { return m_published; }
    /// Whether the last update explained itself.
    bool hasDebugLines() const { return m_hasDebugLines; }

    void setAssets(std::shared_ptr<const CameraSet> assets, double easeTime);
    void setLevel(int level);
    void setCollision(const HostCollision::Callbacks &callbacks);
    void setAspect(double aspect) { m_camera.setScreenAspect(aspect); }
    void setDebug(bool on) { m_camera.setExplaining(m_debugging = on); }
    void setReducedMotion(bool reduced);

    void setSubject(const Subject &subject);
    void teleport(const Subject &subject, TeleportKind kind);
    void clearSubject();

    void look(const Vec2 &mouse, const Vec2 &stick, double dt);
    void setAim(const Rotation &aim);
    /// From (forward, right) to a direction in the world.
    Vec3 steer(const Vec2 &stick);
    void setAction(int action, bool held);
    void setControl(std::string_view control, bool down);
    void setContext(int context, bool active) { m_camera.input().setContextActive(context, active); }

    void setParameter(int parameter, double value);
    void countTag(std::string_view tag, int change);
    jibarm_status setOverride(std::string_view owner, int mode);
    void clearOverride(std::string_view owner);
    void playShake(int shake, double scale, const std::optional<Vec3> &origin);
    void stopShake(int shake, bool atOnce);
    void setModifier(int modifier, bool enabled, bool atOnce);
    void startFade(const FadeRequest &fade);
    void stopFade();
    void setColorScale(const ColorScaleRequest &request);

    jibarm_status setFocus(ObjectId object, const Vec3 &position, double radius, double weight);
    jibarm_status removeFocus(ObjectId object);
    jibarm_status setLock(std::optional<ObjectId> object);

    /// -1 when there is no such target.
    int findTarget(std::string_view name) const;
    jibarm_status setTarget(std::string_view name, const ViewTarget &placed, bool teleported);
    void removeTarget(int target);
    void lookThrough(int target, const TargetBlend &blend);

    void update(double dt);

    jibarm_status startRecording(const std::string &id);
    jibarm_status stopRecording(const char *&text);

private:
    struct NamedTarget
    {
        std::string name; ///< Stays after its removal, for events that are still on their way.
        std::optional<ViewTarget> placed;
    };

    struct NamedOwner
    {
        OwnerId id = 0;
        std::string name;
    };

    /// A new event in the recording; null when there is none.
    TakeEvent *note() { return m_recorder ? &m_recorder->addEvent() : nullptr; }
    Ref refTo(NameKind kind, int index) const { return {symbols().name(kind, index), index}; }
    bool applyAction(int action, bool held);
    void step(double dt);
    void logEvent(const Event &event);

    void restart();
    void restoreParameters(const Camera &old);
    void restoreOverrides(const Camera &old);
    void restoreEffects(const Camera &old);
    void restoreTargets(const Camera &old);

    std::shared_ptr<const CameraSet> m_assets;
    CameraOptions m_options;
    EngineSpace m_space;
    HostCollision m_collision;
    Camera m_camera;
    SwapEase m_ease;
    bool m_debugging = false;
    bool m_hasDebugLines = false;

    /// The camera gets it at the next update, so that looking does not depend on the order of the game's calls.
    std::optional<Subject> m_subject;
    std::optional<bool> m_reducedMotion;
    std::map<std::string, int, std::less<>> m_tagCounts;
    std::vector<NamedOwner> m_owners;
    std::array<NamedTarget, maxTargets + 1> m_targets{{{playerTargetName}}};

    EventLog m_pending;
    EventLog m_published;
    std::optional<GameRecorder> m_recorder;
    std::string m_takeText;
};

} // namespace jibarm::capi
