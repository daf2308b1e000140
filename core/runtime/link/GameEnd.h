#pragma once

#include "runtime/link/PlayLog.h"
#include "runtime/requests/Apply.h"

#include <functional>

namespace jibarm::link {

/// The game's end of one connection. It has no socket: the game carries its messages.
class GameEnd
{
public:
    /// Its calls must go through the log, as the game's own do.
    struct Host
    {
        const Camera &camera;
        std::function<Outcome(const Request &)> ask;
        std::function<void(const std::shared_ptr<const CameraSet> &)> setAssets;
    };

    GameEnd(std::string_view name, std::string_view code, std::string_view version);

    PlayLog &log() { return m_log; }
    /// The editor's latest, with its number; null until one has come.
    const std::shared_ptr<const CameraSet> &assets() const { return m_assets; }
    std::uint32_t bundle() const { return m_bundle; }

    /// It is Refused when the editor has ended the link, and a BadValue when that is no message of the editor's.
    Outcome receive(std::string_view message, const Host &host);
    /// Empty when there is nothing to send now. It lasts until the next call.
    std::string_view nextMessage(const Camera &camera);
    /// Ends all that the editor has asked for. Its settings stay.
    void withdraw(const Host &host);

private:
    void takeBundle(std::uint32_t number, std::string_view text, const Host &host);
    std::string obey(Request request, const Host &host);
    void reply(std::string message);

    PlayLog m_log;
    std::vector<std::string> m_replies;
    std::string m_sent;
    std::shared_ptr<const CameraSet> m_assets;
    std::uint32_t m_bundle = 0;
    /// What undoes each thing that the editor has asked for, by the JSON of what would end it.
    std::map<std::string, Request> m_undoings;
    Name m_sequence;
};

} // namespace jibarm::link
