#include "playtest/EditorEnd.h"

#include "project/Export.h"
#include "runtime/assets/JsonText.h"
#include "runtime/assets/TakeText.h"
#include "runtime/requests/RequestFields.h"
#include "runtime/state/Archive.h"

namespace jibarm::link {

namespace {

/// What a game may send in a second, with room for two at once. Each message and each frame counts as at least this.
constexpr double bytesPerSecond = 4 << 20;
constexpr double leastCost = 2048;
constexpr size_t largestFrame = 16 << 20;
constexpr size_t mostNames = 8192;
/// Between two requests for the game's state.
constexpr double pleaInterval = 0.5;

std::shared_ptr<const Json> parsed(std::string_view text)
{
    Diagnostics unread;
    return parseJson(text, {}, unread).json;
}

} // namespace

std::string EditorEnd::receive(std::string_view message, double now)
{
    const double earned = (now - std::exchange(m_lastHeard, now)) * bytesPerSecond;
    m_allowance = std::min(m_allowance + earned, 2 * bytesPerSecond);
    const bool isWithinRate = m_allowance > 0;
    m_allowance -= isWithinRate ? std::max(double(message.size()), leastCost) : 0;

    Reader reader(message);
    reader.require(message.size() <= longestMessage);
    const auto type = reader.read<Message>();
    std::string refusal;
    if (m_name.empty())
        refusal = type == Message::Hello ? greet(reader.rest()) : "it did not begin with a hello";
    else if (type == Message::Taken)
        noteTaken(reader);
    else if (!isWithinRate)
        loseTrack();
    else if (type == Message::Play)
        readPlay(reader, now);
    else if (type == Message::Problem)
        m_host.tell(plainText(reader.rest(), 1000));
    else
        reader.require(false);

    if (refusal.empty() && reader.hasFailed())
        refusal = "it sent something that is not in version " + std::to_string(protocol) + " of the link";
    if (!refusal.empty())
        m_host.send(messageOf(Message::Refusal, refusal));
    else if (m_playing && !m_mirror && m_allowance > bytesPerSecond && now > m_lastPlea + pleaInterval) {
        m_lastPlea = now;
        m_host.send(messageOf(Message::Restart));
    }
    return refusal;
}

std::string EditorEnd::greet(std::string_view hello)
{
    constexpr size_t longestHello = 4096;
    const std::shared_ptr<const Json> json = hello.size() <= longestHello ? parsed(hello) : nullptr;
    const Json *theirs = json ? memberOf(*json, "protocol") : nullptr;
    if (!theirs || !theirs->is_number_integer())
        return "its hello names no version of the link";
    if (*theirs != protocol)
        return "the game has Jibarm " + plainText(textMember(*json, "version"), 20) + ", with version " +
               theirs->dump() + " of the link, and the editor has version " + std::to_string(protocol) +
               "; update the " + (*theirs < protocol ? "game's plug-in" : "editor");
    if (std::string refusal = m_host.admit(textMember(*json, "code")); !refusal.empty())
        return refusal;
    m_name = trimmed(plainText(textMember(*json, "name")));
    m_name = m_name.empty() ? "Game" : m_name;
    offerCameras();
    return {};
}

void EditorEnd::setCameras(std::shared_ptr<const CameraSet> cameras)
{
    m_latest = std::move(cameras);
    offerCameras();
}

void EditorEnd::offerCameras()
{
    if (m_name.empty() || !m_latest || m_offered.cameras || m_latest == m_taken.cameras)
        return;
    std::string message = messageOf(Message::Bundle);
    Writer(message).plain(m_offered.number + 1);
    message += bundleJson(*m_latest).dump(-1, ' ', false, Json::error_handler_t::replace);
    if (message.size() > longestMessage)
        return m_host.tell("the cameras are too large to send: the link takes " + std::to_string(longestMessage >> 20) +
                           " MB");
    m_offered = {m_offered.number + 1, m_latest};
    m_host.send(message);
}

void EditorEnd::noteTaken(Reader &reader)
{
    reader.require(reader.read<std::uint32_t>() == m_offered.number && m_offered.cameras);
    if (reader.hasFailed())
        return;
    const Numbered offered{m_offered.number, std::exchange(m_offered.cameras, nullptr)};
    if (reader.isAtEnd())
        m_taken = offered;
    else
        m_host.tell("it could not read the cameras: " + plainText(reader.rest(), 1000));
    if (m_latest != offered.cameras)
        offerCameras();
}

void EditorEnd::ask(const Request &request)
{
    if (!m_name.empty())
        m_host.send(
            messageOf(Message::Request, requestJson(request).dump(-1, ' ', false, Json::error_handler_t::replace)));
}

std::shared_ptr<const CameraSet> EditorEnd::camerasNumbered(std::uint32_t number) const
{
    return number == m_taken.number ? m_taken.cameras : number == m_offered.number ? m_offered.cameras : nullptr;
}

void EditorEnd::readPlay(Reader &reader, double now)
{
    // After a gap, only a message that starts anew makes sense.
    while (!reader.isAtEnd() && (m_mirror || reader.rest().front() == char(Record::Start))) {
        readRecord(reader, now);
        if (m_allowance < -2 * bytesPerSecond || m_frame.bytes > largestFrame)
            return loseTrack();
    }
}

std::optional<Request> EditorEnd::stateIn(Reader &reader)
{
    // Loading one takes as long as many frames do.
    m_allowance -= 16 * leastCost;
    const std::string_view text = reader.longText();
    const std::shared_ptr<const Json> state = parsed(text);
    reader.require(state && state->is_object() && isSaneState(*state));
    m_frame.bytes += 8 * text.size();
    return reader.hasFailed() ? std::nullopt : std::optional<Request>(requests::Restore{state});
}

void EditorEnd::readRecord(Reader &reader, double now)
{
    switch (const auto record = reader.read<Record>()) {
    case Record::Start: {
        loseTrack();
        m_playing = camerasNumbered(reader.read<std::uint32_t>());
        reader.require(m_playing != nullptr);
        m_names = std::make_shared<Echo::Names>();
        if (const std::optional<Request> state = stateIn(reader))
            m_mirror = Playtest::mirroring(m_playing, *state, Echo(m_names));
        return;
    }
    case Record::Correction:
        if (const std::optional<Request> state = stateIn(reader))
            addCall(LiveFrame::Correction{*state});
        return;
    case Record::Bundle: {
        m_allowance -= 16 * leastCost;
        m_playing = camerasNumbered(reader.read<std::uint32_t>());
        reader.require(m_playing != nullptr);
        // A stretch of play keeps the cameras that it was played with.
        m_frame.bytes += m_playing ? m_playing->modes.size() * sizeof(Mode) : 0;
        LiveFrame::Edit edit{m_playing};
        reader.number(edit.easeTime, 0, 10);
        return addCall(edit);
    }
    case Record::Event: {
        // One that is wrong did nothing in the game, or else the next view shows that the mirror has strayed.
        Diagnostics unread;
        const std::string_view text = reader.longText();
        m_frame.bytes += 8 * text.size();
        m_allowance -= leastCost;
        for (const Request &request : readEvent(text, m_playing->symbols, unread))
            addCall(request);
        return;
    }
    case Record::Miss:
    case Record::Hit:
    case Record::Contact:
        m_frame.bytes += sizeof(std::optional<Hit>);
        m_frame.answers.push_back(record == Record::Miss ? std::nullopt
                                                         : std::optional(unpackHit(reader, record == Record::Hit)));
        return;
    case Record::ObjectName: {
        if (m_names->size() >= mostNames)
            m_names->erase(m_names->begin());
        const auto object = reader.read<ObjectId>();
        (*m_names)[object] = plainText(reader.longText());
        return;
    }
    case Record::Update:
        m_frame.update = unpackUpdate(reader);
        if (!reader.hasFailed())
            endFrame(now);
        return;
    default:
        const std::optional<Request> request = unpackRequest(reader, char(record));
        reader.require(request.has_value());
        if (request)
            addCall(*request);
    }
}

void EditorEnd::addCall(LiveFrame::Call call)
{
    m_frame.bytes += sizeof call;
    m_frame.calls.push_back(std::move(call));
}

void EditorEnd::endFrame(double now)
{
    // A step of hours would take the editor as long to play as a take of hours.
    constexpr double longestStep = 60;
    if (!m_mirror || m_frame.update.step > longestStep)
        return loseTrack();
    m_allowance -= leastCost;
    const auto frame = std::make_shared<const LiveFrame>(std::exchange(m_frame, {}));
    const bool isInStep = m_mirror->mirror(*frame);
    m_host.show(*m_mirror, std::exchange(m_hasShown, true) ? frame : nullptr);
    if (!isInStep && now > m_lastPlea + pleaInterval) {
        m_lastPlea = now;
        m_host.send(messageOf(Message::Correct));
    }
}

void EditorEnd::loseTrack()
{
    m_mirror.reset();
    m_frame = {};
    m_hasShown = false;
}

} // namespace jibarm::link
