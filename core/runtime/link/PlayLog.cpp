#include "runtime/link/PlayLog.h"

#include "runtime/math/Time.h"
#include "runtime/requests/RequestFields.h"
#include "runtime/takes/Recorder.h"

namespace jibarm::link {

namespace {

constexpr size_t usualRoom = 64 << 10;
/// Some tens of seconds, for an editor that has stalled.
constexpr size_t mostUnsent = 1 << 20;

std::string compactText(const Json &json)
{
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

PlayLog::PlayLog()
{
    clear();
}

void PlayLog::clear()
{
    m_bytes.reserve(usualRoom);
    m_bytes.assign(1, char(Message::Play));
    m_unsentTime = 0;
    m_isUrgent = false;
}

std::optional<Hit> PlayLog::sweep(const Vec3 &from, const Vec3 &to, double radius, const CollisionFilter &filter) const
{
    const std::optional<Hit> hit = m_world->sweep(from, to, radius, filter);
    if (!m_isInCall)
        return hit;
    Writer writer(m_bytes);
    writer.plain(hit ? Record::Hit : Record::Miss);
    if (hit) {
        packHit(writer, *hit);
        writeName(hit->object);
    }
    return hit;
}

std::optional<Contact> PlayLog::overlap(const Pyramid &pyramid, const CollisionFilter &filter) const
{
    const std::optional<Contact> contact = m_world->overlap(pyramid, filter);
    if (!m_isInCall)
        return contact;
    Writer writer(m_bytes);
    writer.plain(contact ? Record::Contact : Record::Miss);
    if (contact) {
        packContact(writer, *contact);
        writeName(contact->object);
    }
    return contact;
}

void PlayLog::writeName(ObjectId object) const
{
    std::optional<ObjectId> &slot = m_named[(object * 0x9E3779B97F4A7C15) >> 56];
    const std::string_view name = slot == object ? "" : m_world->objectName(object);
    if (name.empty())
        return;
    slot = object;
    Writer writer(m_bytes);
    writer.plain(Record::ObjectName);
    writer.plain(object);
    writer.text(name.substr(0, longestName));
}

void PlayLog::start(std::uint32_t bundle, const Camera &camera)
{
    clear();
    m_named = {};
    m_isRunning = m_isUrgent = true;
    m_isFrameEmpty = false;
    Writer writer(m_bytes);
    writer.plain(Record::Start);
    writer.plain(bundle);
    writer.text(compactText(camera.state()));
}

void PlayLog::correct(const Camera &camera)
{
    beginCall();
    if (!m_isInCall)
        return;
    Writer writer(m_bytes);
    writer.plain(Record::Correction);
    writer.text(compactText(camera.state()));
    endCall();
}

void PlayLog::beginCall()
{
    m_isRunning = m_isRunning && m_bytes.size() < mostUnsent;
    m_isInCall = m_isRunning;
    m_callStart = m_bytes.size();
}

void PlayLog::dropCall()
{
    // Only a hit, which is longer than a miss, can have brought a name.
    if (std::exchange(m_isInCall, false) && m_bytes.find(char(Record::ObjectName), m_callStart) != std::string::npos)
        m_named = {};
    m_bytes.resize(m_callStart);
}

void PlayLog::endCall()
{
    m_isInCall = m_isFrameEmpty = false;
}

void PlayLog::writeRequest(const Request &request)
{
    if (Writer writer(m_bytes); !packRequest(writer, request)) {
        writer.plain(Record::Event);
        writer.text(compactText(requestJson(request)));
    }
}

void PlayLog::endRequest(const Request &request)
{
    if (m_isInCall)
        writeRequest(request);
    endCall();
}

void PlayLog::endBundle(std::uint32_t bundle)
{
    if (m_isInCall) {
        Writer writer(m_bytes);
        writer.plain(Record::Bundle);
        writer.plain(bundle);
        writer.number(easeTime());
        m_isUrgent = true;
    }
    endCall();
}

void PlayLog::endUpdate(double step, const Camera &camera)
{
    const View &view = camera.view();
    const SeenView seen{view.position, view.rotation, view.fov};
    m_isPaused = step == 0;
    // A game that is paused would push the play before it out of the editor's last minute.
    if (!m_isInCall || (std::exchange(m_lastSeen, seen) == seen && step == 0 && m_isFrameEmpty))
        return dropCall();
    tellOwnEffects(camera, [this](const Request &request) { writeRequest(request); });
    Writer writer(m_bytes);
    writer.plain(Record::Update);
    packUpdate(writer, {step, m_world != nullptr, seen});
    m_unsentTime += step;
    m_isUrgent = m_isUrgent || step == 0;
    endCall();
    m_isFrameEmpty = true;
}

bool PlayLog::isDue() const
{
    constexpr double interval = 0.03;
    return m_isRunning && (m_isUrgent || hasElapsed(m_unsentTime, interval) || m_bytes.size() > usualRoom / 2);
}

void PlayLog::takeMessage(std::string &sent)
{
    std::swap(m_bytes, sent);
    clear();
}

} // namespace jibarm::link
