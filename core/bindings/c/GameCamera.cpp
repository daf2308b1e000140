#include "bindings/c/GameCamera.h"

#include "bindings/c/CollisionCheck.h"
#include "bindings/c/Errors.h"
#include "runtime/assets/Compile.h"
#include "runtime/assets/TakeText.h"
#include "runtime/requests/Apply.h"
#include "runtime/support/Text.h"

#include <nlohmann/json.hpp>

namespace jibarm::capi {

namespace {

jibarm_status statusOf(const Outcome &outcome)
{
    constexpr std::array<jibarm_status, 5> statuses{JIBARM_OK, JIBARM_ERROR_NAME, JIBARM_ERROR_ARGUMENT,
                                                    JIBARM_ERROR_FULL, JIBARM_ERROR_STATE};
    return outcome.status == Status::Ok ? JIBARM_OK : fail(statuses[size_t(outcome.status)], {outcome.problem});
}

jibarm_status checkId(const std::string &id)
{
    const std::string problem = idProblem(id);
    return problem.empty() ? JIBARM_OK : fail(JIBARM_ERROR_ARGUMENT, {problem});
}

} // namespace

std::unique_ptr<GameCamera> GameCamera::clone() const
{
    auto twin = std::make_unique<GameCamera>(m_camera, m_space);
    twin->setCollision(m_collision.callbacks);
    twin->setModifiers(m_modifiers.callbacks);
    twin->m_hasDebugLines = m_hasDebugLines;
    return twin;
}

void GameCamera::lendCallbacks()
{
    const Collision *world = m_collision.callbacks.sweep ? &m_collision : nullptr;
    if (m_link)
        m_link->log().setWorld(world);
    m_camera.setCollision(world && m_link ? &m_link->log() : world);
    m_camera.setOwnModifiers(&m_modifiers);
}

void GameCamera::setCollision(const HostCollision::Callbacks &callbacks)
{
    m_collision.callbacks = callbacks;
    lendCallbacks();
}

void GameCamera::setAssets(std::shared_ptr<const CameraSet> assets, double easeTime)
{
    if (m_link && m_link->assets())
        return;
    m_camera.setAssets(std::move(assets), easeTime);
    noteState();
}

void GameCamera::copy(const GameCamera &source)
{
    const bool explains = m_camera.isExplaining();
    m_camera = source.m_camera;
    m_camera.setExplaining(explains);
    m_hasDebugLines = source.m_hasDebugLines;
    lendCallbacks();
    // A camera that was saved before an edit has the settings from before it.
    if (m_link && m_link->assets() && &m_camera.assets() != m_link->assets().get())
        m_camera.setAssets(m_link->assets());
    if (m_link)
        m_link->log().beginCall();
    noteState();
}

Outcome GameCamera::carryOut(const Request &request)
{
    if (m_link)
        m_link->log().beginCall();
    Outcome outcome = apply(m_camera, request);
    const auto *look = std::get_if<requests::Look>(&request);
    if (outcome.matters && look)
        note(requests::Look{{look->input.mouse, look->input.stick, look->input.time, m_camera.extraTurn()}});
    else if (outcome.matters)
        note(request);
    else if (m_link)
        m_link->log().dropCall();
    return outcome;
}

jibarm_status GameCamera::ask(const Request &request)
{
    return statusOf(carryOut(request));
}

jibarm_status GameCamera::askAll(const Requests &requests)
{
    if (requests.size() > 1) {
        Camera trial = m_camera;
        for (const Request &request : requests)
            JIBARM_TRY(statusOf(apply(trial, request)));
    }
    for (const Request &request : requests)
        JIBARM_TRY(ask(request));
    return JIBARM_OK;
}

void GameCamera::note(const Request &request)
{
    if (m_recorder)
        m_recorder->note(request);
    if (m_recent)
        m_recent->note(request, m_camera);
    if (m_link)
        m_link->log().endRequest(request);
}

void GameCamera::noteState()
{
    if (m_recorder || m_recent || m_link)
        note(restoring(m_camera.state()));
}

void GameCamera::update(double dt)
{
    m_hasDebugLines = m_camera.isExplaining();
    if (m_link)
        m_link->log().beginCall();
    m_camera.update(dt);
    if (m_link)
        m_link->log().endUpdate(dt, m_camera);
    if (m_recent) {
        m_recent->endFrame(dt, m_camera);
        if (m_recent->isShortOfRoom() && !std::exchange(m_hasToldOfRoom, true))
            m_camera.warn("keep_recent keeps less time than asked: raise calls_per_second");
    }
    if (m_recorder) {
        m_recorder->endFrame(dt, m_camera);
        if (m_recorder->isFull() && !std::exchange(m_hasToldOfEnd, true))
            m_camera.warn("the recording " + inQuotes(m_takeId) + " is as large as a take can be, and ends here");
    }
}

double GameCamera::tagShare(std::string_view tag)
{
    const std::vector<Mode> &modes = m_camera.assets().modes;
    const auto hasIt = [&](const Mode &mode) { return isWithinTag(mode.tag, tag); };
    if (std::none_of(modes.begin(), modes.end(), hasIt) && m_camera.isNews("mode tag", tag)) {
        std::vector<std::string> tags(modes.size());
        std::transform(modes.begin(), modes.end(), tags.begin(), [](const Mode &mode) { return mode.tag; });
        m_camera.warn("no mode has the tag " + inQuotes(tag) + suggestion(tag, tags));
    }
    return m_camera.rig().tagShare(tag);
}

jibarm_status GameCamera::checkCollision(const char *&report)
{
    if (!m_camera.hasSubject())
        return fail(JIBARM_ERROR_STATE, {"the camera has no subject to check collision around"});
    m_collisionReport = collisionFaults(m_collision, m_camera.inFull(m_camera.subject()));
    report = m_collisionReport.c_str();
    return JIBARM_OK;
}

link::GameEnd::Host GameCamera::linkHost()
{
    return {m_camera, [this](const Request &request) { return carryOut(request); },
            [this](const std::shared_ptr<const CameraSet> &assets) {
                m_link->log().beginCall();
                m_camera.setAssets(assets, m_link->log().easeTime());
                m_link->log().endBundle(m_link->bundle());
                if (m_recorder || m_recent)
                    noteState();
            }};
}

void GameCamera::openLink(std::string_view name, std::string_view code)
{
    closeLink();
    m_link = std::make_unique<link::GameEnd>(name, code, JIBARM_VERSION);
    lendCallbacks();
}

void GameCamera::closeLink()
{
    if (m_link)
        m_link->withdraw(linkHost());
    m_link.reset();
    lendCallbacks();
}

jibarm_status GameCamera::receive(std::string_view message, std::shared_ptr<const CameraSet> &fresh)
{
    if (!m_link)
        return fail(JIBARM_ERROR_STATE, {"the camera is not linked; call link_open first"});
    const std::shared_ptr<const CameraSet> before = m_link->assets();
    const Outcome outcome = m_link->receive(message, linkHost());
    fresh = m_link->assets() == before ? nullptr : m_link->assets();
    return statusOf(outcome);
}

jibarm_status GameCamera::startRecording(const std::string &id)
{
    if (m_recorder)
        return fail(JIBARM_ERROR_STATE, {"the camera is recording already"});
    JIBARM_TRY(checkId(id));
    m_takeId = id;
    m_takeText = {};
    m_hasToldOfEnd = false;
    m_recorder.emplace(m_camera);
    return JIBARM_OK;
}

jibarm_status GameCamera::stopRecording(const char *&text)
{
    if (!m_recorder)
        return fail(JIBARM_ERROR_STATE, {"the camera is not recording"});
    m_takeText = recordingText(m_recorder->take(), m_takeId);
    m_recorder.reset();
    text = m_takeText.c_str();
    return JIBARM_OK;
}

void GameCamera::keepRecent(double seconds, size_t callsPerSecond)
{
    m_recent.reset();
    m_hasToldOfRoom = false;
    if (seconds > 0)
        m_recent.emplace(m_camera, seconds, callsPerSecond);
}

jibarm_status GameCamera::getRecent(const std::string &id, const char *&text)
{
    if (!m_recent)
        return fail(JIBARM_ERROR_STATE, {"the camera keeps nothing; call keep_recent first"});
    JIBARM_TRY(checkId(id));
    m_recentText = recordingText(m_recent->recording().take(), id);
    text = m_recentText.c_str();
    return JIBARM_OK;
}

} // namespace jibarm::capi
