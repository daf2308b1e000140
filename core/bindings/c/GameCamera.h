#pragma once

#include "bindings/c/HostCollision.h"
#include "bindings/c/HostModifiers.h"
#include "runtime/link/GameEnd.h"
#include "runtime/takes/Recorder.h"

namespace jibarm::capi {

/// What a jibarm_camera stands for: a camera, the game's space and callbacks, and whatever records it.
class GameCamera
{
public:
    static constexpr const char *noun = "camera";
    static constexpr bool isShared = false;

    GameCamera(Camera camera, const EngineSpace &space) : m_space(space), m_camera(std::move(camera))
    {
        lendCallbacks();
    }
    GameCamera(const GameCamera &) = delete;
    GameCamera &operator=(const GameCamera &) = delete;
    std::unique_ptr<GameCamera> clone() const;

    const Camera &camera() const { return m_camera; }
    const Symbols &symbols() const { return m_camera.assets().symbols; }
    EngineSpace &space() { return m_space; }
    const EngineSpace &space() const { return m_space; }
    /// Whether the last update explained itself.
    bool hasDebugLines() const { return m_hasDebugLines; }

    void setCollision(const HostCollision::Callbacks &callbacks);
    void setModifiers(const HostModifiers::Callbacks &callbacks) { m_modifiers.callbacks = callbacks; }
    void setDebug(bool on) { m_camera.setExplaining(on); }
    void setAssets(std::shared_ptr<const CameraSet> assets, double easeTime);
    void copy(const GameCamera &source);

    jibarm_status ask(const Request &request);
    /// All of them, or none.
    jibarm_status askAll(const Requests &requests);
    void update(double dt);
    /// Warns once if no mode could ever have a share in this tag.
    double tagShare(std::string_view tag);

    jibarm_status checkCollision(const char *&report);

    jibarm_status startRecording(const std::string &id);
    jibarm_status stopRecording(const char *&text);
    void keepRecent(double seconds, size_t callsPerSecond);
    jibarm_status getRecent(const std::string &id, const char *&text);

    void openLink(std::string_view name, std::string_view code);
    void closeLink();
    /// `fresh` is set when the message has brought new assets.
    jibarm_status receive(std::string_view message, std::shared_ptr<const CameraSet> &fresh);
    std::string_view nextMessage() { return m_link ? m_link->nextMessage(m_camera) : ""; }

private:
    Outcome carryOut(const Request &request);
    link::GameEnd::Host linkHost();
    void lendCallbacks();
    void note(const Request &request);
    /// After a change that no request makes.
    void noteState();

    EngineSpace m_space;
    Camera m_camera;
    HostCollision m_collision{m_space};
    HostModifiers m_modifiers{m_space, m_camera};
    bool m_hasDebugLines = false;
    std::string m_collisionReport;

    std::optional<Recorder> m_recorder;
    bool m_hasToldOfEnd = false;
    std::string m_takeId;
    std::string m_takeText;
    std::optional<RecentPlay> m_recent;
    bool m_hasToldOfRoom = false;
    std::string m_recentText;

    std::unique_ptr<link::GameEnd> m_link;
};

} // namespace jibarm::capi
