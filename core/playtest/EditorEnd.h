#pragma once

#include "playtest/Playtest.h"

#include <functional>

namespace jibarm::link {

/// The editor's end of one connection, with no socket. It keeps the game's cameras up to date, and mirrors its play.
/// What arrives is only ever played: nothing here reaches a file or the project.
class EditorEnd
{
public:
    struct Host
    {
        std::function<void(const std::string &message)> send;
        /// Says why a game with this pairing code may not link, or nothing.
        std::function<std::string(const std::string &code)> admit;
        std::function<void(const std::string &problem)> tell;
        /// With no frame, the play begins anew from this playtest.
        std::function<void(const Playtest &, std::shared_ptr<const LiveFrame>)> show;
    };

    explicit EditorEnd(Host host) : m_host(std::move(host)) {}

    /// Empty until the game has said hello.
    const std::string &name() const { return m_name; }

    /// Returns why the connection must end, or nothing. The game has then been told. `now` is in seconds.
    std::string receive(std::string_view message, double now);
    /// A game has one bundle on its way at most, and then gets the latest.
    void setCameras(std::shared_ptr<const CameraSet> cameras);
    bool isUpToDate() const { return m_latest == m_taken.cameras && !m_offered.cameras; }
    void ask(const Request &request);

private:
    struct Numbered
    {
        std::uint32_t number = 0;
        std::shared_ptr<const CameraSet> cameras;
    };

    std::string greet(std::string_view hello);
    void offerCameras();
    void noteTaken(Reader &reader);
    void readPlay(Reader &reader, double now);
    void readRecord(Reader &reader, double now);
    std::shared_ptr<const CameraSet> camerasNumbered(std::uint32_t number) const;
    std::optional<Request> stateIn(Reader &reader);
    void addCall(LiveFrame::Call call);
    void endFrame(double now);
    void loseTrack();

    Host m_host;
    std::string m_name;
    std::shared_ptr<const CameraSet> m_latest;
    Numbered m_offered;
    Numbered m_taken;
    std::shared_ptr<const CameraSet> m_playing; ///< As of the last record.
    std::optional<Playtest> m_mirror;           ///< None from a gap until the game starts anew.
    std::shared_ptr<Echo::Names> m_names;
    LiveFrame m_frame;
    bool m_hasShown = false;
    double m_allowance = HUGE_VAL; ///< In bytes.
    double m_lastHeard = 0;
    double m_lastPlea = -HUGE_VAL;
};

} // namespace jibarm::link
